import { randomUUID } from 'node:crypto';
import { accessSync, constants, createWriteStream, statSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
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
export async function writeText(path: string, text: AsyncIterable<string> | Iterable<string>) {
  const temporary = join(dirname(path), `.coppice-${randomUUID()}.tmp`);
  try {
    const pieces = inLargePieces(text);
    const file = createWriteStream(temporary, { flush: true });
    await (isCompressed(path) ? pipeline(pieces, createGzip(), file) : pipeline(pieces, file));
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw explainFileError(path, error);
  }
}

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
  if (inputs.map(identify).some((input) => input?.ino === target.ino && input.dev === target.dev)) {
    throw new UserError(`${path}: this file is also an input. Write to another name.`);
  }
}
