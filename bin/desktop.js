import { spawnSync } from 'node:child_process';
import { root } from './checkout.js';
import { runForeground } from './programs.js';

/** An exit sooner than this is a failure to start (a refused sandbox, say), not the user's quit. */
const STARTUP_MS = 5000;
/** The exit codes of a quit, and of SIGHUP, SIGINT and SIGTERM. */
const ASKED_TO_END = [0, 129, 130, 143];
const DOWNLOAD_MS = 300_000;

function hasDisplay() {
  return (
    process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
  );
}

/** The first `require('electron')` downloads the binary and prints as it does, hence the child. */
function findElectron(/** @type {string} */ node) {
  const options = { cwd: root, timeout: DOWNLOAD_MS };
  const lookup = spawnSync(node, ['-p', 'require("electron")'], options);
  return lookup.status === 0 ? `${lookup.stdout}`.trim().split('\n').at(-1) : undefined;
}

/**
 * Opens the window, and resolves to its exit code or to the reason why there is no window.
 * @param {{ node: string, env: NodeJS.ProcessEnv }} runtime @param {string[]} args
 * @returns {Promise<number | string>}
 */
export async function openWindow({ node, env }, args) {
  if (!hasDisplay()) return 'There is no display';
  const electron = findElectron(node);
  if (!electron) return 'Electron is not installed, or could not be downloaded';
  const started = Date.now();
  const code = await runForeground(electron, [root, ...args], { env });
  const hasFailed = !ASKED_TO_END.includes(code) && Date.now() - started < STARTUP_MS;
  return hasFailed ? 'Electron could not start' : code;
}
