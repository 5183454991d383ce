import { join } from 'node:path';
import { prepareCheckout, root } from './checkout.js';
import { fail, findChromium, findOnPath, runForeground, runQuietly } from './programs.js';
import { chooseRuntime } from './runtime.js';

const PLAYWRIGHT = '@playwright/test/cli.js';

/** The checks of one row run side by side. Each is a script in node_modules and its arguments. */
const STAGES = [
  [
    ['eslint/bin/eslint.js', '--max-warnings=0'],
    ['prettier/bin/prettier.cjs', '--check', '.'],
    ['typescript/bin/tsc'],
    ['svelte-check/bin/svelte-check', '--workspace', 'src-renderer', '--fail-on-warnings'],
  ],
  [['vitest/vitest.mjs', 'run']],
  [[PLAYWRIGHT, 'test']],
];

prepareCheckout();
const { node, env } = chooseRuntime();

/** @param {string} script */
const installed = (script) => join(root, 'node_modules', script);

function installBrowser() {
  console.error('Installing Chromium for the browser tests…');
  if (runQuietly(node, [installed(PLAYWRIGHT), 'install', '--only-shell', 'chromium'], { env })) {
    return true;
  }
  return (
    process.getuid?.() === 0 &&
    findOnPath('apt-get') !== undefined &&
    runQuietly('apt-get', ['update', '-qq']) &&
    runQuietly('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'])
  );
}

if (!findChromium() && !installBrowser()) env.COPPICE_NO_BROWSER = '1';

for (const stage of STAGES) {
  const codes = await Promise.all(
    stage.map(([script, ...args]) =>
      runForeground(node, [installed(script), ...args], { cwd: root, env }),
    ),
  );
  const failed = stage.filter((_, index) => codes[index] !== 0).map(([script]) => script);
  if (failed.length > 0) fail(`these checks failed: ${failed.join(', ')}`);
}
