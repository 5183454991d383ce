import { constants, existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { WORKSPACE_EXTENSION, type workspaceCalls } from '../../src-shared/contract/workspaces.ts';
import { UserError } from '../../src-shared/errors.ts';
import { explainFileError } from '../files/file-error.ts';
import { VERSION } from '../files/package-paths.ts';
import { safeFileName } from '../files/write.ts';
import type { Job } from '../jobs/queue.ts';
import { freeName } from '../store/names.ts';
import { Workspace } from '../store/workspace.ts';
import type { Backend } from './backend.ts';
import { saveWithJob } from './files.ts';
import type { Handlers } from './handler.ts';
import { otherWorkspaces } from './workspace-paths.ts';

export function createWorkspace(path: string): void {
  if (existsSync(path)) throw new UserError(`${path} exists already. Choose another name.`);
  new Workspace(path).close();
}

export function startBackUp({ jobs }: Backend, path: string): Job<void> {
  return jobs.start({ task: 'backUp', title: 'Backing up', input: () => ({ path }) });
}

const stemOf = (name: string) => safeFileName(basename(name, WORKSPACE_EXTENSION));
const beside = ({ workspace }: Backend, stem: string) =>
  join(dirname(workspace.path), stem + WORKSPACE_EXTENSION);

function assertIdle({ jobs }: Backend): void {
  const job = jobs.list().find(({ id }) => !jobs.isChore(id));
  if (job) throw new UserError(`${job.title} is still running. Wait for it, or cancel it.`);
}

async function open(backend: Backend, path: string): Promise<null> {
  await backend.host.openWorkspace?.(path);
  return null;
}

export const workspaceHandlers: Handlers<typeof workspaceCalls> = {
  'workspace.info': ({ workspace: { path } }) => ({
    path,
    version: VERSION,
    others: otherWorkspaces(path),
  }),
  'workspace.open'(backend, { path }) {
    assertIdle(backend);
    if (otherWorkspaces(backend.workspace.path).includes(path)) return open(backend, path);
    throw new UserError('That workspace is no longer there.');
  },
  async 'workspace.openFile'(backend, { ticket }) {
    assertIdle(backend);
    const { path, name } = backend.tickets.redeem(ticket);
    if (!backend.tickets.isTemporary(path)) return open(backend, path);
    new Workspace(path, { name }).close();
    const copy = beside(
      backend,
      freeName(stemOf(name), (stem) => existsSync(beside(backend, stem))),
    );
    await copyFile(path, copy, constants.COPYFILE_EXCL).catch((error) =>
      Promise.reject(explainFileError(copy, error)),
    );
    return open(backend, copy);
  },
  'workspace.create'(backend, { name }) {
    assertIdle(backend);
    const path = beside(backend, stemOf(safeFileName(name)));
    createWorkspace(path);
    return open(backend, path);
  },
  'workspace.backUp'(backend) {
    const day = new Date().toISOString().slice(0, 10);
    const name = `${stemOf(backend.workspace.path)}-${day}${WORKSPACE_EXTENSION}`;
    return saveWithJob(backend, name, (path) => startBackUp(backend, path));
  },
};
