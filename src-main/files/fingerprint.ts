import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { explainFileError } from './file-error.ts';
import type { InputFile } from './read.ts';

/** Equal for equal bytes, so that a file named twice is imported once. */
export async function fingerprint(files: InputFile[]): Promise<string> {
  const hash = createHash('sha256');
  for (const file of files) {
    try {
      for await (const chunk of createReadStream(file.path)) hash.update(chunk);
    } catch (error) {
      throw explainFileError(file.name, error);
    }
    hash.update('\0');
  }
  return hash.digest('hex');
}
