import { LineError, UserError } from '../../src-shared/errors.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path.',
  ENOTDIR: 'a part of this path is a file, not a folder. Check the path.',
  EISDIR: 'this is a folder. Name a file.',
  EACCES: 'permission was denied. Check who may read and write it.',
  EPERM: 'permission was denied. Check who may read and write it.',
  EROFS: 'this place is read-only. Choose another.',
  ENOSPC: 'the disk is full. Free some space and try again.',
  Z_DATA_ERROR: 'its name ends in .gz, but it is damaged or not compressed. Copy or rename it.',
  Z_BUF_ERROR: 'the compressed file is cut short. Copy it again.',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'its encoding is not UTF-8. Save it as UTF-8.',
};

/** What went wrong with a file, as a message that starts with its name. Faults pass through. */
export function explainFileError(name: string, error: unknown): unknown {
  if (error instanceof LineError) return new UserError(`${name}, ${error.message}`);
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
  return cause ? new UserError(`${name}: ${cause}`) : error;
}
