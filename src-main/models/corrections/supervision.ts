import { arcCount, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import { UNLABELLED } from '../../../src-shared/treebank/dependency-tree.ts';
import { contentHead, contentPositions } from '../../../src-shared/treebank/punctuation.ts';
import { BLANK, NO_HEAD, ROOT } from '../../../src-shared/treebank/sentence.ts';
import type { Token, TokenizedSentence } from '../../../src-shared/treebank/tokens.ts';

/** A whole or partial tree that a model may learn from. It is the only way for one to reach it. */
export interface Supervision {
  tokens: Token[];
  /** Over the tokens; NO_HEAD where the user has not decided. */
  heads: number[];
  /** Where the user has named the relation. */
  labels: (string | undefined)[];
}

export const isNamed = (label: string): boolean => label !== BLANK && label !== UNLABELLED;

/** Takes punctuation out of a tree without cycles. Undefined if no arc is left. */
export function toSupervision(
  { tokens, mask }: TokenizedSentence,
  tree: { heads: number[]; labels?: string[] },
): Supervision | undefined {
  const positions = contentPositions(mask);
  const heads = positions.map((word) => {
    const head = contentHead(tree.heads, mask, word);
    return head > ROOT ? positions.indexOf(head) + 1 : head;
  });
  const labels = positions.map((word) => {
    const label = tree.labels?.[word - 1];
    return label !== undefined && isNamed(label) ? label : undefined;
  });
  return heads.some((head) => head !== NO_HEAD) ? { tokens, heads, labels } : undefined;
}

/** Finite, so that of arcs that cross, as many are kept as a projective tree can hold. */
const INSISTENCE = 60;

/** Added to arc scores, it leaves only the trees that agree with these heads. */
export function insistOn(heads: readonly number[]): ArcMatrix {
  const bonus = new Float64Array(arcCount(heads.length));
  heads.forEach((head, index) => {
    if (head !== NO_HEAD) bonus[head * (heads.length + 1) + index + 1] = INSISTENCE;
  });
  return bonus;
}
