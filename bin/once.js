import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

const POLL_MS = 200;

/** @param {string} path */
function readIfPresent(path) {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

/** @param {string} lock */
function isAbandoned(lock) {
  try {
    process.kill(Number(readFileSync(lock, 'utf8')), 0);
    return false;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === 'ESRCH';
  }
}

/**
 * Runs `work` unless the file `stamp` says that it has succeeded for `version`. A second launcher
 * waits for the first. This runs before any package is installed, so it can use no library.
 * @param {{ stamp: string, lock: string, version: string }} task
 * @param {() => boolean} work
 */
export function once({ stamp, lock, version }, work) {
  while (readIfPresent(stamp) !== version) {
    mkdirSync(dirname(lock), { recursive: true });
    try {
      writeFileSync(lock, String(process.pid), { flag: 'wx' });
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
      if (isAbandoned(lock)) rmSync(lock, { force: true });
      else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
      continue;
    }
    try {
      if (readIfPresent(stamp) === version) break;
      if (!work()) return false;
      writeFileSync(stamp, version);
    } finally {
      rmSync(lock, { force: true });
    }
  }
  return true;
}
