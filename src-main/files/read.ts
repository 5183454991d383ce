import { createReadStream, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { UserError } from '../../src-shared/errors.ts';
import { Choices, type Answers } from '../../src-shared/formats/choices.ts';
import { ENCODINGS } from '../../src-shared/formats/encodings.ts';
import { corpusFilesAmong } from '../../src-shared/formats/file-names.ts';
import { peek } from '../../src-shared/formats/lines.ts';
import { readSentences } from '../../src-shared/formats/readers.ts';
import type { Sentence } from '../../src-shared/treebank/sentence.ts';
import { quoted } from '../../src-shared/wording.ts';
import { explainFileError } from './file-error.ts';

export interface InputFile {
  path: string;
  /** What the user calls it. An upload lies under another path. */
  name: string;
  /** How to read it. */
  answers?: Answers;
}

/** What CoNLL-U's writer would not bring back by itself. */
export interface TextStyle {
  hasByteOrderMark: boolean;
  hasCrlf: boolean;
}

export const isCompressed = (name: string): boolean => /\.gz$/i.test(name);

function decoderFor(encoding: string) {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  } catch {
    throw new UserError(
      `There is no encoding ${quoted(encoding)}. Try ${Object.keys(ENCODINGS).slice(0, 6).join(', ')}…`,
    );
  }
}

export async function* readText(file: InputFile, onProgress?: (fraction: number) => void) {
  const decoder = decoderFor(file.answers?.encoding ?? 'utf-8');
  const size = statSync(file.path).size;
  const source = createReadStream(file.path);
  // An error destroys the last stream, so it surfaces in the loop and the callback has no work.
  const bytes: Readable = isCompressed(file.name)
    ? pipeline(source, createGunzip({ chunkSize: 1 << 16 }), () => {})
    : source;
  try {
    for await (const chunk of bytes) {
      yield decoder.decode(chunk, { stream: true });
      onProgress?.(Math.min(1, source.bytesRead / size));
    }
    yield decoder.decode();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new UserError(
      `Its encoding is not ${decoder.encoding.toUpperCase()}. Save it as UTF-8, or choose its encoding (--encoding).`,
    );
  }
}

const SHOWN_CHARACTERS = 300;

/** None if the file cannot be decoded. */
export async function openingLines(file: InputFile, count: number): Promise<string[]> {
  const source = readText(file);
  const { opening } = await peek(source).catch(() => ({ opening: [] }));
  await source.return();
  return opening.slice(0, count).map((line) => line.slice(0, SHOWN_CHARACTERS));
}

interface Reading {
  onProgress?: (fraction: number) => void;
  /** Pass your own to learn what the file asked. */
  choices?: Choices;
  /** Is filled in from the file's start. */
  style?: Partial<TextStyle>;
  mayBeEmpty?: boolean;
  /** A parser's output, whose failed parses come as sentences without words. */
  isPrediction?: boolean;
}

/** Streams a file's sentences. Whatever is wrong with it becomes a UserError that names it. */
export async function* readFileSentences(
  file: InputFile,
  {
    onProgress,
    choices = new Choices(file.answers),
    style = {},
    mayBeEmpty,
    isPrediction,
  }: Reading = {},
): AsyncGenerator<Sentence> {
  const source = readText(file, onProgress);
  async function* text() {
    for await (const chunk of source) {
      style.hasByteOrderMark ??= chunk.startsWith('\uFEFF');
      style.hasCrlf ??= /^[^\n]*\r\n/.test(chunk);
      yield chunk;
    }
  }
  let isEmpty = true;
  try {
    for await (const sentence of readSentences(text(), file.name, choices, isPrediction)) {
      isEmpty = false;
      yield sentence;
    }
    if (isEmpty && !mayBeEmpty) throw new UserError('It holds no sentences. Choose another file.');
  } catch (error) {
    throw explainFileError(file.name, error);
  } finally {
    await source.return();
  }
}

/** The files that a path stands for: itself or, for a folder, the corpus files in it. */
export function filesAt(path: string, answers?: Answers): InputFile[] {
  try {
    if (!statSync(path).isDirectory()) return [{ path, name: path, answers }];
    const names = corpusFilesAmong(readdirSync(path));
    if (names.length === 0)
      throw new UserError('This folder holds no corpus files. Name the files themselves.');
    return names.map((name) => ({ path: join(path, name), name: join(path, name), answers }));
  } catch (error) {
    throw explainFileError(path, error);
  }
}
