import { treeProblem } from '../treebank/dependency-tree.ts';
import { contentHead } from '../treebank/punctuation.ts';
import { NO_HEAD, ROOT } from '../treebank/sentence.ts';

/** `reversed` joins the same two words as an arc of the reference, but points the other way. */
export type Verdict = 'unscored' | 'correct' | 'reversed' | 'wrong';

/** Of one word's arc, once the words in `mask` are gone. Neither tree may be broken. */
export function verdictOf(
  heads: readonly number[],
  reference: readonly number[],
  mask: readonly boolean[],
  word: number,
): Verdict {
  const wanted = mask[word - 1] ? NO_HEAD : contentHead(reference, mask, word);
  if (wanted === NO_HEAD) return 'unscored';
  const head = contentHead(heads, mask, word);
  if (head === wanted) return 'correct';
  return head > ROOT && contentHead(reference, mask, head) === word ? 'reversed' : 'wrong';
}

/** Undefined if either tree is broken. */
export function verdictsOf(
  heads: readonly number[],
  reference: readonly number[],
  mask: readonly boolean[],
): Verdict[] | undefined {
  if (heads.length !== reference.length || treeProblem(heads) || treeProblem(reference))
    return undefined;
  return heads.map((_, index) => verdictOf(heads, reference, mask, index + 1));
}

export const isError = (verdict: Verdict): boolean => verdict === 'wrong' || verdict === 'reversed';
