// What a workspace knows of a sentence beyond its cells, as comments that a file can carry.
import { comment, metadata, type Sentence } from './sentence.ts';

const TAUGHT = 'coppice_taught';
const TAUGHT_COMMENT = comment(TAUGHT, 'yes');

/** See `LayerTree.isTaught`. The mark describes a tree, so it goes when another tree comes. */
export function withTaughtMark(sentence: Sentence, isTaught: boolean): Sentence {
  const comments = sentence.comments.filter((line) => line !== TAUGHT_COMMENT);
  return { ...sentence, comments: isTaught ? [...comments, TAUGHT_COMMENT] : comments };
}

export const hasTaughtMark = (sentence: Sentence): boolean => metadata(sentence, TAUGHT) === 'yes';

export function withRemark(sentence: Sentence, flagged: boolean, note: string): Sentence {
  const comments = new Set(sentence.comments);
  const added = [flagged && comment('flagged', 'yes'), note && comment('note', note)];
  const fresh = added.flatMap((line) => (line && !comments.has(line) ? line : []));
  return { ...sentence, comments: [...sentence.comments, ...fresh] };
}
