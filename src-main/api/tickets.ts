import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import type { CorpusFiles, FileTicket } from '../../src-shared/contract/files.ts';
import { UserError } from '../../src-shared/errors.ts';
import { filesAt, type InputFile } from '../files/read.ts';

/** The files that the window may use: those that the user chose, and those made for download. */
export class Tickets {
  readonly #files = new Map<string, InputFile>();
  #folder?: string;

  issue(file: InputFile): FileTicket {
    const ticket = randomUUID();
    this.#files.set(ticket, file);
    return { ticket, name: file.name };
  }

  issueFor(path: string): FileTicket {
    return this.issue({ path, name: basename(path) });
  }

  issueForFolder(folder: string): CorpusFiles {
    const files = filesAt(folder).map(({ path }) => this.issueFor(path));
    return { files, folder: basename(folder) };
  }

  redeem(ticket: string): InputFile {
    const file = this.#files.get(ticket);
    if (!file) throw new UserError('That file is no longer at hand. Choose it again.');
    return file;
  }

  /** A private place for an upload or a download, kept until `clear`. */
  temporaryPath(): string {
    this.#folder ??= mkdtempSync(join(tmpdir(), 'coppice-'));
    return join(this.#folder, randomUUID());
  }

  isTemporary(path: string): boolean {
    return dirname(path) === this.#folder;
  }

  clear(): void {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }
}
