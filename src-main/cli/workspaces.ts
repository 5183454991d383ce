import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../../src-shared/errors.ts';
import { createWorkspace, startBackUp, workspaceHandlers } from '../api/workspaces.ts';
import { checkTarget } from '../files/write.ts';
import type { CommandSet } from './session.ts';

export const workspaceCommands: CommandSet = (program, session) => {
  const workspace = program.command('workspace').description('show, create or back up a workspace');

  workspace
    .command('show', { isDefault: true })
    .description('print the path of the workspace')
    .action(async () => {
      const info = await workspaceHandlers['workspace.info'](session.open(), {});
      session.print(info, info.path);
    });

  workspace
    .command('create')
    .description('create an empty workspace')
    .argument('<file>')
    .action((file: string) => {
      createWorkspace(resolve(file));
      session.print({ path: resolve(file) }, `Created ${file}. Open it with --workspace.`);
    });

  workspace
    .command('backup')
    .description('copy the workspace to one file, even while it is in use')
    .argument('<file>')
    .action(async (file: string) => {
      // The file may be another workspace, and so weeks of work.
      if (existsSync(file)) throw new UserError(`${file} exists already. Choose another name.`);
      checkTarget(file, []);
      await startBackUp(session.open(), resolve(file)).result;
      session.print({ output: resolve(file) }, `Wrote ${file}. Open it with --workspace.`);
    });
};
