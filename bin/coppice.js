#!/usr/bin/env node
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { prepareCheckout, root } from './checkout.js';
import { openWindow } from './desktop.js';
import { runForeground } from './programs.js';
import { chooseRuntime } from './runtime.js';

prepareCheckout();
const runtime = chooseRuntime();
const args = process.argv.slice(2);

// `npm start` moves to the package's folder; the user's paths are relative to where they typed it.
if (process.env.npm_lifecycle_event === 'start' && process.env.npm_package_name === 'coppice') {
  process.chdir(process.env.INIT_CWD ?? '.');
}

const namesNoCommand = args.every(
  (arg, index) => arg.startsWith('--workspace') || args[index - 1] === '--workspace',
);
if (namesNoCommand) {
  const outcome = await openWindow(runtime, args);
  if (typeof outcome === 'number') process.exit(outcome);
  console.error(`${outcome}, so Coppice runs in your browser instead.`);
  args.unshift('serve');
}

const cli = join(root, 'out/main/cli.js');
if (runtime.node === process.execPath) {
  // Starting a second Node would be a quarter of a short command's time.
  Object.assign(process.env, runtime.env);
  process.argv = [process.execPath, cli, ...args];
  await import(pathToFileURL(cli).href);
} else process.exit(await runForeground(runtime.node, [cli, ...args], { env: runtime.env }));
