import type { InputOf } from '../../src-shared/api.ts';
import type { CorpusFiles, FileTicket, SavedFile } from '../../src-shared/contract/files.ts';
import type { Started } from '../../src-shared/contract/jobs.ts';
import { UserError } from '../../src-shared/errors.ts';
import { corpusFilesAmong } from '../../src-shared/formats/file-names.ts';
import { call, finished, post } from './api.ts';
import { notices } from './notices.svelte.ts';

export function upload(files: Iterable<File>): Promise<FileTicket[]> {
  const send = (file: File) =>
    post<FileTicket>(`/api/upload?name=${encodeURIComponent(file.name)}`, file);
  return Promise.all([...files].map(send));
}

async function askBrowser(
  kind: { multiple: boolean } | { webkitdirectory: true },
): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...kind });
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  return [...(input.files ?? [])];
}

/** Asks the user for files. The list is empty if they dismiss the dialog. */
export async function pickFiles({ multiple = true } = {}): Promise<FileTicket[]> {
  return (await call('files.pick', { multiple })) ?? upload(await askBrowser({ multiple }));
}

/** Asks the user for a folder, such as a UD treebank's, and takes the files that make its corpus. */
export async function pickFolder(): Promise<CorpusFiles> {
  const picked = await call('files.pickFolder', {});
  if (picked) return picked;
  const all = await askBrowser({ webkitdirectory: true });
  if (all.length === 0) return { files: [] };
  const [folder] = all[0].webkitRelativePath.split('/');
  // A browser lists the folders within it too.
  const own = all.filter((file) => file.webkitRelativePath === `${folder}/${file.name}`);
  const names = corpusFilesAmong(own.map(({ name }) => name));
  if (names.length === 0)
    throw new UserError(`${folder} holds no corpus files. Choose the files themselves.`);
  return { files: await upload(own.filter(({ name }) => names.includes(name))), folder };
}

/** Hands a written file to the user. Null stands for a dismissed dialog. */
export function deliver(saved: SavedFile | null): void {
  if (!saved) return;
  if (saved.downloadUrl) {
    const link = { href: saved.downloadUrl, download: saved.name };
    Object.assign(document.createElement('a'), link).click();
  }
  notices.tell(`Exported ${saved.name}`);
}

/** Waits for a job that writes a file, and hands that file to the user. */
export async function deliverWhenDone(job: Started<SavedFile> | null): Promise<void> {
  deliver(job && (await finished(job)));
}

/** Saves something that the window itself has made, such as a picture. */
export async function saveFile(name: string, content: BlobPart): Promise<void> {
  const [{ ticket }] = await upload([new File([content], name)]);
  deliver(await call('exports.upload', { ticket }));
}

/** Saves rows as CSV, with the keys of the first as its header. */
export async function saveTable(
  name: string,
  rows: InputOf<'exports.table'>['rows'],
): Promise<void> {
  deliver(await call('exports.table', { name, rows }));
}
