import { statSync } from 'node:fs';
import type { Handed } from '../../src-shared/contract/files.ts';
import { MODEL_EXTENSION } from '../../src-shared/contract/runs.ts';
import { WORKSPACE_EXTENSION } from '../../src-shared/contract/workspaces.ts';
import { messageOf } from '../../src-shared/errors.ts';
import type { Tickets } from './tickets.ts';

export interface HandedFile {
  path: string;
  kind: 'workspace' | 'model' | 'corpus' | 'folder';
}

export function handedFile(path: string): HandedFile {
  const name = path.toLowerCase();
  if (name.endsWith(WORKSPACE_EXTENSION)) return { path, kind: 'workspace' };
  if (name.endsWith(MODEL_EXTENSION)) return { path, kind: 'model' };
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  return { path, kind: isFolder ? 'folder' : 'corpus' };
}

function corpusIn(folder: string, tickets: Tickets): Handed {
  try {
    return { kind: 'corpus', ...tickets.issueForFolder(folder) };
  } catch (error) {
    // An answer rather than a failure, so that the page goes on to what waits behind it.
    return { kind: 'refusal', message: messageOf(error) };
  }
}

/**
 * The files that the system has handed over, until the page collects them. They get their tickets
 * only then, since a ticket does not outlive its workspace.
 */
export class HandedFiles {
  #waiting: HandedFile[] = [];

  add(files: HandedFile[]): void {
    for (const file of files) {
      if (!this.#waiting.some(({ path }) => path === file.path)) this.#waiting.push(file);
    }
  }

  /** Takes out the workspace that was named last, and drops any others. */
  takeWorkspace(): string | undefined {
    return this.#take(({ kind }) => kind === 'workspace').at(-1);
  }

  /** A workspace comes first, so that the rest goes into it. Corpus files make one corpus. */
  takeNext(tickets: Tickets, openWorkspace: string): Handed | null {
    const workspace = this.takeWorkspace();
    if (workspace && workspace !== openWorkspace) {
      return { kind: 'workspace', file: tickets.issueFor(workspace) };
    }
    const [first] = this.#waiting;
    if (!first) return null;
    const paths = this.#take((file) =>
      first.kind === 'corpus' ? file.kind === 'corpus' : file === first,
    );
    if (first.kind === 'model') return { kind: 'model', file: tickets.issueFor(first.path) };
    if (first.kind === 'folder') return corpusIn(first.path, tickets);
    return { kind: 'corpus', files: paths.map((path) => tickets.issueFor(path)) };
  }

  #take(isWanted: (file: HandedFile) => boolean): string[] {
    const taken = this.#waiting.filter(isWanted);
    this.#waiting = this.#waiting.filter((file) => !taken.includes(file));
    return taken.map(({ path }) => path);
  }
}
