// Runs a script, such as a benchmark or one test runner, under the runtime that Coppice uses.
import { prepareCheckout } from './checkout.js';
import { runForeground } from './programs.js';
import { chooseRuntime } from './runtime.js';

prepareCheckout();
const { node, env } = chooseRuntime();
process.exit(await runForeground(node, process.argv.slice(2), { env }));
