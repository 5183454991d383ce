import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { explainFileError } from './file-error.ts';
import type { InputFile } from './read.ts';

/** Equal for equal bytes read in the same way, so that a file named twice is imported once. */
export async function fingerprint(files: InputFile[]): Promise<string | null> {
  const hash = createHash('sha256');
  for (const file of files) {
    try {
      // A pipe can be read only once.
      if (!statSync(file.path).isFile()) return null;
      for await (const chunk of createReadStream(file.path)) hash.update(chunk);
    } catch (error) {
      throw explainFileError(file.name, error);
    }
    hash.update(`\0${JSON.stringify(Object.entries(file.answers ?? {}).sort())}\0`);
  }
  return hash.digest('hex');
}
