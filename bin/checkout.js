import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { once } from './once.js';
import { fail, runQuietly } from './programs.js';

export const root = fileURLToPath(new URL('..', import.meta.url));

const SOURCE_FOLDERS = ['src-shared', 'src-main', 'src-renderer'];
const BUILD_FILES = ['package.json', 'package-lock.json', 'electron.vite.config.ts'];

/** @param {string | Buffer} data */
const digest = (data) => createHash('sha256').update(data).digest('hex');

function sourceVersion() {
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, `${file}`)),
  );
  const stamps = [...BUILD_FILES, ...sources].map(
    (file) => `${file} ${statSync(join(root, file)).mtimeMs}`,
  );
  return digest(stamps.join('\n'));
}

/** @param {string} name @param {string[]} npmArgs @param {string} stamp @param {string} version */
function step(name, npmArgs, stamp, version) {
  // Each step has its own lock, because `npm ci` ends by building.
  const task = { stamp: join(root, stamp), lock: join(root, `.${npmArgs[0]}.lock`), version };
  const succeeded = once(task, () => {
    console.error(`${name}…`);
    return runQuietly('npm', npmArgs, { cwd: root });
  });
  if (!succeeded) fail(`"npm ${npmArgs.join(' ')}" failed; its output is above.`);
}

/** @param {string[]} flags */
export function install(...flags) {
  const lockfile = digest(readFileSync(join(root, 'package-lock.json')));
  step(
    'Installing packages',
    ['ci', '--include=dev', ...flags],
    'node_modules/.installed',
    lockfile,
  );
}

export function build() {
  step('Building', ['run', 'build'], 'out/.built', sourceVersion());
}

/** In a checkout, installs and builds whatever has changed. An installed package is ready as is. */
export function prepareCheckout() {
  if (!existsSync(join(root, SOURCE_FOLDERS[0]))) return;
  install();
  build();
}
