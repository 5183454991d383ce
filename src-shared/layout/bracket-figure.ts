// What a picture of bracket trees says, before any geometry.
import {
  compareBrackets,
  isMatch,
  type BracketComparison,
  type BracketProtocol,
  type JudgedSpan,
} from '../scoring/parseval.ts';
import { pruned, spansOf, type BracketTree } from '../treebank/bracket-tree.ts';
import { withOverrides } from '../treebank/dependency-tree.ts';
import { asBrackets } from '../treebank/implied-brackets.ts';
import { leafTagsOf, sentenceOf } from '../treebank/sentence-brackets.ts';
import type { Sentence } from '../treebank/sentence.ts';
import { distanceBarsOf, type DistanceBars } from './distance-bars.ts';
import type { FigureLayer } from './figure.ts';
import type { Tone } from './scene.ts';

/** A sign stands before the label, so that colour is never the only signal. */
export const MARKS = {
  plain: { tone: 'plain', sign: '', meaning: '' },
  matching: { tone: 'confirmed', sign: '', meaning: 'matching' },
  missing: { tone: 'missing', sign: '', meaning: 'missing' },
  crossing: { tone: 'wrong', sign: '×', meaning: 'crossing' },
  extra: { tone: 'reversed', sign: '+', meaning: 'extra' },
  relabelled: { tone: 'reversed', sign: '~', meaning: 'other label' },
  unscored: { tone: 'quiet', sign: '', meaning: 'not scored' },
} satisfies Record<string, { tone: Tone; sign: string; meaning: string }>;
export type Mark = keyof typeof MARKS;

export interface BracketFigure {
  sentence: Sentence;
  /** One layer, or a layer and its reference. `marks` has an entry for each of `spansOf(tree)`. */
  trees: { name: string; tree?: BracketTree; marks: Mark[]; distances?: DistanceBars }[];
}

type Judged = Omit<FigureLayer, 'name'>;

/** Undefined unless both trees are there and current. */
export function judgeBrackets(
  sentence: Sentence,
  mask: boolean[],
  protocol: BracketProtocol,
  layer?: Judged,
  reference?: Judged,
): BracketComparison | undefined {
  const tags = leafTagsOf(sentence);
  const [predicted, gold] = [layer, reference].map((side) =>
    side?.isStale ? undefined : asBrackets(side?.tree, tags),
  );
  return predicted && gold && compareBrackets(gold, predicted, mask, protocol);
}

/** A layer of dependencies shows the brackets that it implies. */
export function bracketFigureOf(
  sentence: Sentence,
  mask: boolean[],
  protocol: BracketProtocol,
  layer: FigureLayer,
  reference?: FigureLayer,
): BracketFigure {
  const comparison = judgeBrackets(sentence, mask, protocol, layer, reference);
  const markOf = (span: JudgedSpan, unmatched: Mark): Mark =>
    isMatch(span, protocol) ? 'matching' : span.verdict === 'unmatched' ? unmatched : span.verdict;
  const marks = [
    comparison?.predicted.map((span) => markOf(span, 'extra')),
    comparison?.gold.map((span) => markOf(span, 'missing')),
  ];
  const trees = (reference ? [layer, reference] : [layer]).map((own, side) => {
    const tree = asBrackets(own.tree, leafTagsOf(sentence));
    const plain = () => (tree ? spansOf(tree).map((): Mark => 'plain') : []);
    const distances = tree && distanceBarsOf(tree, mask, own);
    return { name: own.name, tree, marks: marks[side] ?? plain(), distances };
  });
  return { sentence: withOverrides(sentence, layer.tree), trees };
}

/** One tree over these words, with nothing marked. */
export function plainBracketFigure(tree: BracketTree, forms: string[]): BracketFigure {
  const marks = spansOf(tree).map((): Mark => 'plain');
  return {
    sentence: sentenceOf({ tree: pruned(tree), forms }),
    trees: [{ name: '', tree, marks }],
  };
}

/** A phrase without a label shows its sign alone, or a dot. */
export const markedLabel = (label: string, mark: Mark): string =>
  `${MARKS[mark].sign} ${label}`.trim() || '•';
