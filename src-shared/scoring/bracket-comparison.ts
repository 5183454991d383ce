import { bracketsIn } from '../treebank/bracket-columns.ts';
import { spansOf } from '../treebank/bracket-tree.ts';
import { splitId, type Columns } from '../treebank/columns.ts';
import type { Protocol } from './comparison.ts';
import {
  BracketScorer,
  isMatch,
  isScored,
  tallyOf,
  type BracketComparison,
  type BracketProtocol,
  type BracketScore,
  type JudgedSpan,
} from './parseval.ts';

type Side = 'gold' | 'predicted';
type Test = (span: JudgedSpan, protocol: BracketProtocol, words: number) => boolean;

const isLong = ({ start, end }: JudgedSpan) => end - start > 1;
const hasSpan: Test = ({ verdict }) => verdict === 'matching' || verdict === 'relabelled';

/** Each kind of bracket that is counted: whose it is, its test, and its name in words. */
export const BRACKET_OUTCOMES = {
  gold: ['gold', () => true, 'all reference brackets'],
  found: ['gold', isMatch, 'found brackets'],
  missed: ['gold', (span, protocol) => !isMatch(span, protocol), 'missing brackets'],
  spanned: ['gold', hasSpan, 'brackets with the right span'],
  labelled: ['gold', ({ verdict }) => verdict === 'matching', 'right span and label'],
  predicted: ['predicted', () => true, 'all predicted brackets'],
  right: ['predicted', isMatch, 'right brackets'],
  crossing: ['predicted', ({ verdict }) => verdict === 'crossing', 'crossing brackets'],
  'right-branching': [
    'gold',
    (span, _, words) => isLong(span) && span.end === words,
    'brackets that end the sentence',
  ],
  'left-branching': [
    'gold',
    (span) => isLong(span) && span.start === 0,
    'brackets that start the sentence',
  ],
  'upper-bound': ['gold', isLong, 'brackets of several words'],
} satisfies Record<string, [Side, Test, string]>;
export type BracketOutcome = keyof typeof BRACKET_OUTCOMES;
export const BRACKET_OUTCOME_NAMES = Object.keys(BRACKET_OUTCOMES) as BracketOutcome[];

const BANDS = [1, 2, 3, 4, 5, 6, 11, 16, 21, 31, 41];
const BAND_NAMES = BANDS.map((from, index) => {
  const to = BANDS.at(index + 1);
  return to === from + 1 ? `${from}` : to ? `${from}–${to - 1}` : `${from}+`;
});
const bandOf = (words: number) => BAND_NAMES[BANDS.findLastIndex((from) => from <= words)];

type Judged = BracketComparison & { tally: ReturnType<typeof tallyOf> };

const DIMENSIONS = {
  all: () => 'all',
  label: ({ label }) => label,
  width: ({ start, end }) => bandOf(end - start),
  sentenceLength: (_, { words }) => bandOf(words),
  match: (_, { tally }) =>
    tally.matched === tally.gold && tally.matched === tally.predicted ? 'exact' : 'inexact',
  crossings: (_, { tally }) => (tally.crossing === 0 ? 'none' : 'some'),
} satisfies Record<string, (span: JudgedSpan, sentence: Judged) => string>;
export type BracketDimension = keyof typeof DIMENSIONS;
export const BRACKET_DIMENSIONS = Object.keys(DIMENSIONS) as BracketDimension[];

/** The brackets behind one number of the analysis. */
export interface BracketFacet {
  dimension: BracketDimension;
  name: string;
  outcome: BracketOutcome;
}

export type BracketRow = { name: string } & Record<
  'gold' | 'found' | 'predicted' | 'right' | 'crossing',
  number
>;

/** Two layers of a corpus, judged bracket by bracket. The reference decides what is punctuation. */
export class LayerBrackets {
  readonly protocol: BracketProtocol;
  readonly score?: BracketScore;
  /** By position; undefined where a sentence is not scored. */
  readonly sentences: (Judged | undefined)[];
  readonly #trees: Record<Side, ReturnType<typeof bracketsIn>>;

  constructor(
    layer: Columns,
    reference: Columns,
    { split, maxLength, protocol }: Protocol & { protocol: BracketProtocol },
  ) {
    this.protocol = protocol;
    this.#trees = { gold: bracketsIn(reference), predicted: bracketsIn(layer) };
    const [starts, splits, marks] = [layer('start').ids, layer('split').ids, reference('mark').ids];
    const scorer = new BracketScorer(protocol, maxLength);
    this.sentences = Array.from(splits, (own, position) => {
      if (split && own !== splitId(split)) return undefined;
      const mask: boolean[] = [];
      for (let at = starts[position]; at < starts[position + 1]; at++) mask.push(marks[at] === 1);
      const predicted = this.#trees.predicted(position);
      const judged = scorer.add(mask, predicted && this.#trees.gold(position), predicted);
      return judged && { ...judged, tally: tallyOf(judged, protocol) };
    });
    this.score = scorer.result();
  }

  /** The brackets of both trees, or those of them without a match. */
  perSentence(outcome: 'words' | 'wrong'): number[] {
    return this.sentences.map((sentence) => {
      const { gold = 0, predicted = 0, matched = 0 } = sentence?.tally ?? {};
      return gold + predicted - (outcome === 'wrong' ? 2 * matched : 0);
    });
  }

  /** Labels come commonest first, and lengths in their order. */
  breakdown(dimension: BracketDimension): BracketRow[] {
    const rows = new Map<string, BracketRow>();
    for (const sentence of this.sentences) {
      for (const side of ['gold', 'predicted'] as const) {
        for (const span of sentence?.[side] ?? []) {
          if (!isScored(span)) continue;
          const name = DIMENSIONS[dimension](span, sentence as Judged);
          let row = rows.get(name);
          if (!row)
            rows.set(
              name,
              (row = { name, gold: 0, found: 0, predicted: 0, right: 0, crossing: 0 }),
            );
          row[side]++;
          if (isMatch(span, this.protocol)) row[side === 'gold' ? 'found' : 'right']++;
          if (span.verdict === 'crossing') row.crossing++;
        }
      }
    }
    const rank = ({ name, gold }: BracketRow) =>
      dimension === 'label' ? -gold : BAND_NAMES.indexOf(name);
    return [...rows.values()].sort((first, second) => rank(first) - rank(second));
  }

  /** The indices into `spansOf` of a sentence's brackets that belong to the facet. */
  find({ dimension, name, outcome }: BracketFacet, position: number): number[] {
    const sentence = this.sentences[position];
    const [side, test]: [Side, Test, string] = BRACKET_OUTCOMES[outcome];
    return [...(sentence?.[side].keys() ?? [])].filter((index) => {
      const span = (sentence as Judged)[side][index];
      return (
        isScored(span) &&
        test(span, this.protocol, (sentence as Judged).words) &&
        DIMENSIONS[dimension](span, sentence as Judged) === name
      );
    });
  }

  /** The positions, from 1, of the words in those brackets. */
  wordsIn(facet: BracketFacet, position: number): number[] {
    const tree = this.#trees[BRACKET_OUTCOMES[facet.outcome][0]](position);
    const spans = tree ? spansOf(tree) : [];
    const words = this.find(facet, position).flatMap((index) => {
      const { start, end } = spans[index];
      return Array.from({ length: end - start }, (_, offset) => start + offset + 1);
    });
    return [...new Set(words)];
  }
}
