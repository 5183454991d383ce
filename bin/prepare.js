// npm runs this before it packs, after it installs a checkout, and when it installs from git.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build, install, root } from './checkout.js';
import { fail } from './programs.js';

// Under `npm install --global GIT_URL`, npm's own install of the build tools inherits --global. It
// installs none of them and, unless told to copy, links the command to a clone that it then deletes.
if (!existsSync(join(root, 'node_modules/electron-vite'))) {
  if (basename(root).startsWith('git-clone') && process.env.npm_config_install_links !== 'true') {
    fail('a global install from git needs --install-links. Add that flag, and install again.');
  }
  install('--global=false', '--ignore-scripts');
}
build();
