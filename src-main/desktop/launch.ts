import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

/** What a command line asks of the desktop app. Its paths are absolute, so another process can use it. */
export interface Launch {
  /** Named by the flag or the variable. */
  workspace?: string;
  paths: string[];
}

/** Under `electron FOLDER`, which Electron calls its default app, the first name is Coppice itself. */
export function readLaunch(argv: string[], isDefaultApp: boolean): Launch {
  const { values, positionals } = parseArgs({
    args: argv.slice(1),
    options: { workspace: { type: 'string' } },
    // Chromium has flags of its own.
    strict: false,
  });
  const workspace =
    typeof values.workspace === 'string' ? values.workspace : process.env.COPPICE_WORKSPACE;
  return {
    workspace: workspace ? resolve(workspace) : undefined,
    // A Linux file manager may pass URLs.
    paths: positionals
      .slice(isDefaultApp ? 1 : 0)
      .map((name) => (name.startsWith('file:///') ? fileURLToPath(name) : resolve(name))),
  };
}
