import type { InputOf } from '../../src-shared/api.ts';
import type { FileTicket, SavedFile } from '../../src-shared/contract/files.ts';
import type { Started } from '../../src-shared/contract/jobs.ts';
import { call, finished, post } from './api.ts';
import { notices } from './notices.svelte.ts';

export function upload(files: Iterable<File>): Promise<FileTicket[]> {
  const send = (file: File) =>
    post<FileTicket>(`/api/upload?name=${encodeURIComponent(file.name)}`, file);
  return Promise.all([...files].map(send));
}

/** Asks the user for files. The list is empty if they dismiss the dialog. */
export async function pickFiles({ multiple = true } = {}): Promise<FileTicket[]> {
  const picked = await call('files.pick', {});
  if (picked) return picked;
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple });
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  return upload(input.files ?? []);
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
