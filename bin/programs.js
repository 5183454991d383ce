import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { delimiter, join } from 'node:path';

/** @param {string} name */
export function findOnPath(name) {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, file))
    .find((path) => existsSync(path));
}

export function findChromium() {
  return ['chromium', 'chromium-browser', 'google-chrome'].map(findOnPath).find(Boolean);
}

/** @param {string} message @returns {never} */
export function fail(message) {
  console.error(`coppice: ${message}`);
  process.exit(1);
}

/**
 * Runs a set-up step. Its output is shown only if it fails, and never on stdout.
 * @param {string} command @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} options
 */
export function runQuietly(command, args, options = {}) {
  const shell = process.platform === 'win32' && command === 'npm';
  const result = spawnSync(command, args, { encoding: 'utf8', shell, ...options });
  if (result.status !== 0)
    console.error(result.error?.message ?? `${result.stdout}${result.stderr}`);
  return result.status === 0;
}

/**
 * Runs a program in the foreground and resolves to its exit code. No shell stands between, so a
 * signal to the launcher reaches it.
 * @param {string} command @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} options
 * @returns {Promise<number>}
 */
export function runForeground(command, args, options = {}) {
  const child = spawn(command, args, { stdio: 'inherit', ...options });
  /** @type {NodeJS.Signals[]} */
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  const forward = (/** @type {NodeJS.Signals} */ signal) => child.kill(signal);
  for (const signal of signals) process.on(signal, forward);
  return new Promise((resolve) => {
    child.on('error', (error) => console.error(error.message));
    child.on('close', (code, signal) => {
      for (const name of signals) process.off(name, forward);
      resolve(signal ? 128 + constants.signals[signal] : Math.abs(code ?? 1));
    });
  });
}
