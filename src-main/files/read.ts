import { createReadStream, statSync } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { UserError } from '../../src-shared/errors.ts';
import { readSentences } from '../../src-shared/formats/readers.ts';
import type { Sentence } from '../../src-shared/treebank/sentence.ts';
import { explainFileError } from './file-error.ts';

export interface InputFile {
  path: string;
  /** What the user calls it. An upload lies under another path. */
  name: string;
}

export const isCompressed = (name: string): boolean => /\.gz$/i.test(name);

async function* readText(file: InputFile, onProgress?: (fraction: number) => void) {
  const size = statSync(file.path).size;
  const source = createReadStream(file.path);
  // An error destroys the last stream, so it surfaces in the loop and the callback has no work.
  const bytes: Readable = isCompressed(file.name)
    ? pipeline(source, createGunzip({ chunkSize: 1 << 16 }), () => {})
    : source;
  const decoder = new TextDecoder('utf-8', { fatal: true });
  for await (const chunk of bytes) {
    yield decoder.decode(chunk, { stream: true });
    onProgress?.(source.bytesRead / size);
  }
  yield decoder.decode();
}

/** Streams a file's sentences. Whatever is wrong with it becomes a UserError that names it. */
export async function* readFileSentences(
  file: InputFile,
  onProgress?: (fraction: number) => void,
): AsyncGenerator<Sentence> {
  let isEmpty = true;
  try {
    for await (const sentence of readSentences(readText(file, onProgress))) {
      isEmpty = false;
      yield sentence;
    }
  } catch (error) {
    throw explainFileError(file.name, error);
  }
  if (isEmpty) throw new UserError(`${file.name}: it holds no sentences. Choose another file.`);
}
