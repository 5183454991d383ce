import { z } from 'zod';
import { call } from './call.ts';

/** A file that the user chose or dropped. The window never learns or names a path. */
export interface FileTicket {
  ticket: string;
  name: string;
}

export const ticket = z.uuid();

/** The files of one corpus, and the name of the folder that they were found in. */
export interface CorpusFiles {
  files: FileTicket[];
  folder?: string;
}

/** What the user opened with Coppice from outside it, such as by a double click. */
export type Handed =
  | ({ kind: 'corpus' } & CorpusFiles)
  | { kind: 'workspace' | 'model'; file: FileTicket }
  | { kind: 'refusal'; message: string };

/** Where a saved file went: the user's own place or, in a browser, a URL to download. */
export interface SavedFile {
  name: string;
  downloadUrl?: string;
}

export const fileCalls = {
  /** The host's own dialog. Null in a browser, where the page uploads to `/api/upload?name=`. */
  'files.pick': call<FileTicket[] | null>()({ multiple: z.boolean().default(true) }),
  'files.pickFolder': call<CorpusFiles | null>()({}),
  /** The next thing that waits to be opened, if any. Each is given once. */
  'files.handed': call<Handed | null>()({}),
  'files.sample': call<FileTicket>()({}),
};
