import { z } from 'zod';
import { call } from './call.ts';

/** A file that the user chose or dropped. The window never learns or names a path. */
export interface FileTicket {
  ticket: string;
  name: string;
}

export const ticket = z.uuid();

/** Where a saved file went: the user's own place or, in a browser, a URL to download. */
export interface SavedFile {
  name: string;
  downloadUrl?: string;
}

export const fileCalls = {
  /** The host's own dialog. Null in a browser, where the page uploads to `/api/upload?name=`. */
  'files.pick': call<FileTicket[] | null>()({}),
  'files.sample': call<FileTicket>()({}),
};
