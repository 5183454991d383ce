import type { BracketTree, Distances } from './bracket-tree.ts';
import { withTaughtMark } from './export-comments.ts';
import { bracketsOf, withBrackets } from './sentence-brackets.ts';
import { BLANK, isEmptyNode, NO_HEAD, ROOT, type Sentence, type Word } from './sentence.ts';

/** Each array has one entry a word. Word `d`, counted from 1, is at index `d - 1`. */
export interface DependencyTree {
  /** A position from 1, ROOT, or NO_HEAD in a partial tree. */
  heads: number[];
  labels?: string[];
  /** The model's probability of each arc; null where no model chose it, as for punctuation. */
  confidences?: (number | null)[];
}

/** A tree as a layer holds it. The further arrays are the user's work. */
export interface LayerTree extends DependencyTree {
  /** The arcs that the user set or accepted. No others may supervise a model. */
  confirmed?: boolean[];
  /** The labels that the user gave. No others may supervise a model. */
  named?: boolean[];
  overrides?: Partial<Pick<Word, 'upos' | 'xpos' | 'lemma' | 'feats'>>[];
  /** The run that made this tree had been told arcs of the sentence, so no score may count it. */
  isTaught?: true;
  /** In a layer of brackets. Every head is then NO_HEAD, and `heads` only counts the words. */
  brackets?: BracketTree;
  /** Those from which a model made these brackets. An edit makes a new tree, which has none. */
  distances?: Distances;
}

export type Structure = 'dependency' | 'bracket';

export function bracketLayerTree(
  { distances, ...brackets }: BracketTree,
  words: number,
): LayerTree {
  const tree = { heads: new Array<number>(words).fill(NO_HEAD), brackets };
  return distances ? { ...tree, distances } : tree;
}

/** A tree that is being edited. */
export type Draft = Required<Omit<LayerTree, 'isTaught' | 'brackets' | 'distances'>>;

/** Null where the arc is not the model's guess, as when the user has fixed it. */
export const confidenceAt = (tree: LayerTree | undefined, index: number): number | null =>
  tree?.confirmed?.[index] ? null : (tree?.confidences?.[index] ?? null);

/** The label of an arc that nobody has labelled. */
export const UNLABELLED = 'dep';

/** The tree that the sentence's own HEAD and DEPREL cells hold, if any. */
export function treeOf({ words }: Sentence): DependencyTree | undefined {
  if (words.every((word) => word.head === NO_HEAD)) return undefined;
  return { heads: words.map((word) => word.head), labels: words.map((word) => word.deprel) };
}

/** The sentence's own arcs or, without any, its brackets. */
export function layerTreeOf(sentence: Sentence): LayerTree | undefined {
  const arcs = treeOf(sentence);
  const brackets = arcs ? undefined : bracketsOf(sentence);
  return brackets ? bracketLayerTree(brackets, sentence.words.length) : arcs;
}

/** Why these heads are neither a tree nor part of one. */
export function treeProblem(heads: readonly number[]): string | undefined {
  const outside = heads.findIndex((head) => head > heads.length);
  if (outside >= 0) {
    return `the head of word ${outside + 1} is ${heads[outside]}, past the end of the sentence`;
  }
  if (heads.indexOf(ROOT) !== heads.lastIndexOf(ROOT)) return 'it has several roots';
  // Each climb marks the words that it passes with its start, and stops at an earlier climb's.
  const climbedFrom = new Array<number>(heads.length + 1).fill(0);
  for (let start = 1; start <= heads.length; start++) {
    let word = start;
    for (; word > ROOT && climbedFrom[word] === 0; word = heads[word - 1]) {
      climbedFrom[word] = start;
    }
    if (word > ROOT && climbedFrom[word] === start) return `word ${word} is in a cycle`;
  }
  return undefined;
}

/** Whether `word` is `top` or lies below it. The heads may be broken. */
export function isUnder(heads: ArrayLike<number>, word: number, top: number): boolean {
  for (let steps = 0; word !== top && word > ROOT && steps < heads.length; steps++) {
    word = heads[word - 1];
  }
  return word === top;
}

/** The first and last position under each word, indexed like `heads`. There must be no cycle. */
export function subtreeSpans(heads: readonly number[]): { first: number[]; last: number[] } {
  const first = heads.map((_, index) => index + 1);
  const last = [...first];
  for (let word = 1; word <= heads.length; word++) {
    for (let above = heads[word - 1]; above > ROOT; above = heads[above - 1]) {
      first[above - 1] = Math.min(first[above - 1], word);
      last[above - 1] = Math.max(last[above - 1], word);
    }
  }
  return { first, last };
}

/** The sentence with the tags, lemmas and features that the user has corrected. */
export function withOverrides(sentence: Sentence, tree: LayerTree | undefined): Sentence {
  const overrides = tree?.overrides;
  if (!overrides) return sentence;
  return {
    ...sentence,
    words: sentence.words.map((word, index) => ({ ...word, ...overrides[index] })),
  };
}

/** The sentence with a correction of its own tree. No other cell changes. */
export function withCorrection(sentence: Sentence, tree: LayerTree | undefined): Sentence {
  return {
    ...(tree?.brackets ? withBrackets(sentence, tree.brackets) : sentence),
    words: sentence.words.map((word, index) => ({
      ...word,
      ...tree?.overrides?.[index],
      head: tree?.heads[index] ?? NO_HEAD,
      deprel: tree?.labels?.[index] ?? BLANK,
    })),
  };
}

/**
 * The sentence with another tree in place of its own. The enhanced graph (DEPS and empty nodes)
 * describes the old tree, so it goes, and so do the old labels and brackets.
 */
export function withTree(sentence: Sentence, tree: LayerTree | undefined): Sentence {
  const bare = withTaughtMark(withBrackets(sentence), false);
  const { words, comments, sideLines } = withCorrection(bare, tree);
  for (const word of words) word.deps = BLANK;
  return { comments, words, sideLines: sideLines.filter((line) => !isEmptyNode(line)) };
}
