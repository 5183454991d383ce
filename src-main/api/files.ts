import { createWriteStream } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { fileCalls, FileTicket, SavedFile } from '../../src-shared/contract/files.ts';
import type { Started } from '../../src-shared/contract/jobs.ts';
import { explainFileError } from '../files/file-error.ts';
import { SAMPLE_CORPUS } from '../files/package-paths.ts';
import { checkTarget, safeFileName } from '../files/write.ts';
import type { Job } from '../jobs/queue.ts';
import type { Backend } from './backend.ts';
import type { Handlers } from './handler.ts';
import { started } from './jobs.ts';

export async function receiveUpload(
  { tickets }: Backend,
  name: string,
  body: AsyncIterable<Uint8Array> | null,
): Promise<FileTicket> {
  const path = tickets.temporaryPath();
  try {
    await pipeline(body ?? [], createWriteStream(path));
  } catch (error) {
    throw explainFileError(name, error);
  }
  return tickets.issue({ path, name });
}

/** Where to write a file for the user; undefined if they dismiss the dialog. */
export async function chooseSaveTarget(
  { host, tickets, workspace }: Backend,
  suggestedName: string,
): Promise<{ path: string; saved: SavedFile } | undefined> {
  const name = safeFileName(suggestedName);
  if (host.dialogs) {
    const path = await host.dialogs.save(name);
    if (!path) return undefined;
    checkTarget(path, [workspace.path]);
    return { path, saved: { name: basename(path) } };
  }
  const path = tickets.temporaryPath();
  const { ticket } = tickets.issue({ path, name });
  return { path, saved: { name, downloadUrl: `/api/download/${ticket}` } };
}

/** Asks where to save, and has a job write there. Null if the user dismisses the dialog. */
export async function saveWithJob(
  backend: Backend,
  suggestedName: string,
  start: (path: string) => Job<unknown>,
): Promise<Started<SavedFile> | null> {
  const target = await chooseSaveTarget(backend, suggestedName);
  if (!target) return null;
  const job = start(target.path);
  return started(backend, { id: job.id, result: job.result.then(() => target.saved) });
}

export const fileHandlers: Handlers<typeof fileCalls> = {
  'files.pick': async ({ host, tickets }, { multiple }) =>
    (await host.dialogs?.open(multiple ? 'files' : 'file'))?.map((path) =>
      tickets.issueFor(path),
    ) ?? null,
  async 'files.pickFolder'({ host, tickets }) {
    if (!host.dialogs) return null;
    const [folder] = await host.dialogs.open('folder');
    return folder ? tickets.issueForFolder(folder) : { files: [] };
  },
  'files.handed': ({ host, tickets, workspace }) =>
    host.handed?.takeNext(tickets, workspace.path) ?? null,
  'files.sample': ({ tickets }) => tickets.issueFor(SAMPLE_CORPUS),
};
