import { randomUUID } from 'node:crypto';
import {
  accessSync,
  constants,
  createWriteStream,
  openSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { chmod, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { UserError } from '../../src-shared/errors.ts';
import { explainFileError } from './file-error.ts';
import { isCompressed } from './read.ts';

const WRITE_CHARACTERS = 1 << 16;

async function* inLargePieces(text: AsyncIterable<string> | Iterable<string>) {
  let piece = '';
  for await (const part of text) {
    piece += part;
    if (piece.length >= WRITE_CHARACTERS) {
      yield piece;
      piece = '';
    }
  }
  yield piece;
}

/** Writes beside the target and renames, so the target is the old file or the whole new one. */
export async function writeWhole(
  path: string,
  write: (temporary: string) => unknown,
): Promise<void> {
  try {
    // A link stays a link, and a private file stays private.
    const earlier = statSync(path, { throwIfNoEntry: false });
    const target = earlier ? realpathSync(path) : path;
    const temporary = join(dirname(target), `.coppice-${randomUUID()}.tmp`);
    try {
      await write(temporary);
      if (earlier) await chmod(temporary, earlier.mode);
      await rename(temporary, target);
    } finally {
      await rm(temporary, { force: true });
    }
  } catch (error) {
    // A mistake in what is being written names its own source.
    throw error instanceof UserError ? error : explainFileError(path, error);
  }
}

export function writeText(path: string, text: AsyncIterable<string> | Iterable<string>) {
  return writeWhole(path, (temporary) => {
    const pieces = inLargePieces(text);
    const file = createWriteStream(temporary, { fd: openSync(temporary, 'w'), flush: true });
    return isCompressed(path) ? pipeline(pieces, createGzip(), file) : pipeline(pieces, file);
  });
}

export const safeFileName = (name: string): string => name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '-');

/** Refuses, before any long work, a target that cannot be written or that is one of the inputs. */
export function checkTarget(path: string, inputs: string[]): void {
  try {
    accessSync(dirname(path), constants.W_OK);
  } catch (error) {
    throw explainFileError(dirname(path), error);
  }
  const identify = (file: string) => statSync(file, { bigint: true, throwIfNoEntry: false });
  const target = identify(path);
  if (!target) return;
  if (target.isDirectory()) throw explainFileError(path, { code: 'EISDIR' });
  // The rename would replace a device or a pipe instead of writing to it.
  if (!target.isFile()) throw new UserError(`${path}: this is not an ordinary file. Name one.`);
  if (inputs.map(identify).some((input) => input?.ino === target.ino && input.dev === target.dev)) {
    throw new UserError(`${path}: this file is also an input. Write to another name.`);
  }
}
