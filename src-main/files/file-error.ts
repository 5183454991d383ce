import { LineError, UserError } from '../../src-shared/errors.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path.',
  ENOTDIR: 'a part of this path is a file, not a folder. Check the path.',
  EEXIST: 'this is a file, not a folder. Choose another name.',
  EISDIR: 'this is a folder. Name a file.',
  EACCES: 'permission was denied. Check who may read and write it.',
  EPERM: 'permission was denied. Check who may read and write it.',
  EROFS: 'this place is read-only. Choose another.',
  ENOSPC: 'the disk is full. Free some space and try again.',
  EDQUOT: 'your share of the disk is full. Free some space and try again.',
  EFBIG: 'it would be larger than this disk allows. Choose another place.',
  ENAMETOOLONG: 'this name is too long. Choose a shorter one.',
  EBUSY: 'another program holds it open. Close it there.',
  Z_DATA_ERROR: 'its name ends in .gz, but it is damaged or not compressed. Copy or rename it.',
  Z_BUF_ERROR: 'the compressed file is cut short. Copy it again.',
};

/** What went wrong with a file, as a message that starts with its name. Faults pass through. */
export function explainFileError(name: string, error: unknown): unknown {
  if (error instanceof LineError) return new UserError(`${name}, ${error.message}`);
  if (error instanceof UserError)
    return new UserError(`${name}: ${error.message}`, { cause: error });
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
  return cause ? new UserError(`${name}: ${cause}`) : error;
}
