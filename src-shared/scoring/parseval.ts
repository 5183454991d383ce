import {
  bareLabel,
  crosses,
  hasWrapper,
  preterminalsOf,
  spansOf,
  TOP,
  type BracketTree,
  type Span,
} from '../treebank/bracket-tree.ts';
import { isScorableLabel } from '../treebank/layer-shape.ts';

/** Each protocol's conventions, as every figure must state them. */
export const BRACKET_PROTOCOLS = {
  induction:
    'unlabelled; no punctuation, one-word or repeated spans; the whole sentence counts as a span',
  parseval: 'labelled; as EVALB under COLLINS.prm, but the node that wraps a tree never counts',
  evalb: 'labelled; as EVALB under COLLINS.prm, which counts a top node unless it is named TOP',
};
export type BracketProtocol = keyof typeof BRACKET_PROTOCOLS;

const BRACKET_BASELINES = ['right-branching', 'left-branching', 'upper-bound'] as const;
export type BracketBaseline = (typeof BRACKET_BASELINES)[number];

/** Percentages. */
export interface Accuracy {
  precision: number;
  recall: number;
  f1: number;
}

/** Its own `precision`, `recall` and `f1` are corpus averages, labelled except under `induction`. */
export interface BracketScore extends Accuracy {
  protocol: BracketProtocol;
  maxLength: number | null;
  /** Null where the prediction has no labels of its own. */
  labelled: Accuracy | null;
  unlabelled: Accuracy;
  /** The mean of the sentences' own figures. */
  sentenceAverage: Accuracy;
  /** The percentage of sentences with every bracket right. */
  exact: number;
  /** Predicted brackets that cross a gold one, a sentence; and percentages of sentences. */
  crossing: { average: number; none: number; atMostTwo: number };
  /** By gold label, the commonest first. */
  labels: { label: string; gold: number; recall: number }[];
  /** Unlabelled F1. The upper bound is that of the best binary tree. */
  baselines: Record<BracketBaseline, number>;
  sentences: number;
  words: number;
  brackets: { gold: number; predicted: number; matched: number };
  /** EVALB rejects a sentence whose two trees disagree on which words are punctuation. */
  leftOut: { broken: number; withoutTree: number; tooLong: number; rejected: number };
}

/** `relabelled` has the other tree's span under another label; `unscored` is outside the protocol. */
export type BracketVerdict = 'matching' | 'relabelled' | 'unmatched' | 'crossing' | 'unscored';

/** A phrase over the scored words, with its label as the protocol reads it. */
export interface JudgedSpan extends Span {
  verdict: BracketVerdict;
}

/** Each side has one entry for each of `spansOf(tree)`. */
export interface BracketComparison {
  gold: JudgedSpan[];
  predicted: JudgedSpan[];
  words: number;
}

const COLLINS_DELETED = new Set([TOP, ',', ':', '``', "''", '.']);

const collinsMask = (tree: BracketTree) =>
  preterminalsOf(tree).map(({ label }) => COLLINS_DELETED.has(label));

function scoredSpans(tree: BracketTree, before: number[], protocol: BracketProtocol): JudgedSpan[] {
  const seen = new Set<number>();
  return spansOf(tree).map((span, index) => {
    const [start, end] = [before[span.start], before[span.end]];
    const bare = bareLabel(span.label);
    const isWrapper = index === 0 && hasWrapper(tree);
    let isScored: boolean;
    if (protocol === 'induction') {
      // A wrapper stands for the whole sentence only where no phrase below it does.
      const isRepeat = seen.has(start * before.length + end);
      isScored = end - start > 1 && !isRepeat && !isWrapper;
      if (isScored) seen.add(start * before.length + end);
    } else {
      isScored = end > start && !COLLINS_DELETED.has(bare) && (protocol === 'evalb' || !isWrapper);
    }
    const label = bare === 'PRT' && protocol !== 'induction' ? 'ADVP' : bare;
    return { label, start, end, verdict: isScored ? 'unmatched' : 'unscored' };
  });
}

/** `punctuation` is gold's. Only `induction` uses it: the others go by gold's Penn tags. */
export function compareBrackets(
  goldTree: BracketTree,
  predictedTree: BracketTree,
  punctuation: readonly boolean[],
  protocol: BracketProtocol,
): BracketComparison {
  const before = [0];
  for (const isMark of protocol === 'induction' ? punctuation : collinsMask(goldTree)) {
    before.push(before[before.length - 1] + Number(!isMark));
  }
  const words = before[before.length - 1];
  const [gold, predicted] = [goldTree, predictedTree].map((tree) => {
    const spans = scoredSpans(tree, before, protocol);
    const lacksWhole = () =>
      !spans.some(({ start, end, verdict }) => end - start === words && verdict !== 'unscored');
    if (protocol === 'induction' && words > 1 && lacksWhole()) spans[0].verdict = 'unmatched';
    return spans;
  });
  for (const verdict of ['matching', 'relabelled'] as const) {
    for (const ours of gold) {
      if (ours.verdict !== 'unmatched') continue;
      const theirs = predicted.find(
        (span) =>
          span.start === ours.start &&
          span.end === ours.end &&
          span.verdict === 'unmatched' &&
          (verdict === 'relabelled' || span.label === ours.label),
      );
      if (theirs) ours.verdict = theirs.verdict = verdict;
    }
  }
  for (const span of predicted) {
    if (span.verdict !== 'unmatched') continue;
    if (gold.some((ours) => ours.verdict !== 'unscored' && crosses(ours, span))) {
      span.verdict = 'crossing';
    }
  }
  return { gold, predicted, words };
}

export function isMatch({ verdict }: JudgedSpan, protocol: BracketProtocol): boolean {
  return verdict === 'matching' || (verdict === 'relabelled' && protocol === 'induction');
}

export const isScored = ({ verdict }: JudgedSpan): boolean => verdict !== 'unscored';

/** With nothing to find and nothing found, all is right. */
export function accuracyOf(matched: number, gold: number, predicted: number): Accuracy {
  if (gold + predicted === 0) return { precision: 100, recall: 100, f1: 100 };
  return {
    precision: (100 * matched) / (predicted || 1),
    recall: (100 * matched) / (gold || 1),
    f1: (200 * matched) / (gold + predicted),
  };
}

export class BracketScorer {
  readonly #protocol: BracketProtocol;
  readonly #maxLength: number | null;
  readonly #leftOut = { broken: 0, withoutTree: 0, tooLong: 0, rejected: 0 };
  readonly #labels = new Map<string, { gold: number; matched: number }>();
  readonly #sums = { precision: 0, recall: 0, f1: 0, sentences: 0 };
  readonly #binary = { spans: 0, 'right-branching': 0, 'left-branching': 0, 'upper-bound': 0 };
  readonly #brackets = { gold: 0, predicted: 0, matching: 0, relabelled: 0, crossing: 0 };
  readonly #sentences = { all: 0, words: 0, exact: 0, uncrossed: 0, atMostTwo: 0 };

  #isLabelled = false;

  /** `induction` counts a sentence's length without punctuation, and the others with it. */
  constructor(protocol: BracketProtocol = 'induction', maxLength: number | null = null) {
    this.#protocol = protocol;
    this.#maxLength = maxLength;
  }

  /** `mask` is gold's punctuation. Returns the comparison, if the sentence was scored. */
  add(
    mask: readonly boolean[],
    gold?: BracketTree,
    predicted?: BracketTree,
  ): BracketComparison | undefined {
    const protocol = this.#protocol;
    const length = protocol === 'induction' ? mask.filter((mark) => !mark).length : mask.length;
    if (!gold || !predicted) this.#leftOut.withoutTree++;
    else if (length > (this.#maxLength ?? Infinity)) this.#leftOut.tooLong++;
    else if (protocol === 'evalb' && isRejected(gold, predicted)) this.#leftOut.rejected++;
    else {
      const comparison = compareBrackets(gold, predicted, mask, protocol);
      this.#count(comparison);
      return comparison;
    }
    return undefined;
  }

  #count(comparison: BracketComparison): void {
    const gold = comparison.gold.filter(isScored);
    const { matched, predicted, crossing } = tallyOf(comparison, this.#protocol);
    for (const span of gold) {
      let counts = this.#labels.get(span.label);
      if (!counts) this.#labels.set(span.label, (counts = { gold: 0, matched: 0 }));
      counts.gold++;
      counts.matched += Number(isMatch(span, this.#protocol));
      if (span.verdict === 'matching' || span.verdict === 'relabelled') {
        this.#brackets[span.verdict]++;
      }
    }
    this.#isLabelled ||= comparison.predicted.some(
      (span) => isScored(span) && isScorableLabel(span.label),
    );
    this.#brackets.gold += gold.length;
    this.#brackets.predicted += predicted;
    this.#brackets.crossing += crossing;
    this.#sentences.all++;
    this.#sentences.words += comparison.words;
    this.#sentences.exact += Number(matched === gold.length && matched === predicted);
    this.#sentences.uncrossed += Number(crossing === 0);
    this.#sentences.atMostTwo += Number(crossing <= 2);
    this.#countBaselines(gold, comparison.words);
    if (gold.length + predicted === 0) return;
    const own = accuracyOf(matched, gold.length, predicted);
    for (const key of ['precision', 'recall', 'f1'] as const) this.#sums[key] += own[key];
    this.#sums.sentences++;
  }

  /** A binary tree has `words - 1` spans, and the best holds every gold span of several words. */
  #countBaselines(gold: Span[], words: number): void {
    const seen = new Set<number>();
    for (const { start, end } of gold) {
      if (end - start < 2 || seen.has(start * words + end)) continue;
      seen.add(start * words + end);
      this.#binary['right-branching'] += Number(end === words);
      this.#binary['left-branching'] += Number(start === 0);
    }
    this.#binary['upper-bound'] += seen.size;
    this.#binary.spans += Math.max(words - 1, 0);
  }

  /** Undefined if no sentence could be scored. */
  result(): BracketScore | undefined {
    const { all, words, exact, uncrossed, atMostTwo } = this.#sentences;
    if (all === 0) return undefined;
    const { gold, predicted, matching, relabelled, crossing } = this.#brackets;
    const matched = matching + (this.#protocol === 'induction' ? relabelled : 0);
    const share = (count: number) => (100 * count) / all;
    const mean = (key: keyof Accuracy) =>
      this.#sums.sentences > 0 ? this.#sums[key] / this.#sums.sentences : 100;
    const baseline = (name: BracketBaseline) =>
      [name, accuracyOf(this.#binary[name], gold, this.#binary.spans).f1] as const;
    return {
      protocol: this.#protocol,
      maxLength: this.#maxLength,
      ...accuracyOf(matched, gold, predicted),
      labelled: this.#isLabelled ? accuracyOf(matching, gold, predicted) : null,
      unlabelled: accuracyOf(matching + relabelled, gold, predicted),
      sentenceAverage: { precision: mean('precision'), recall: mean('recall'), f1: mean('f1') },
      exact: share(exact),
      crossing: { average: crossing / all, none: share(uncrossed), atMostTwo: share(atMostTwo) },
      labels: [...this.#labels]
        .map(([label, of]) => ({ label, gold: of.gold, recall: (100 * of.matched) / of.gold }))
        .sort((first, second) => second.gold - first.gold),
      baselines: Object.fromEntries(BRACKET_BASELINES.map(baseline)) as BracketScore['baselines'],
      sentences: all,
      words,
      brackets: { gold, predicted, matched },
      leftOut: { ...this.#leftOut },
    };
  }
}

function isRejected(gold: BracketTree, predicted: BracketTree): boolean {
  const [ours, theirs] = [collinsMask(gold), collinsMask(predicted)];
  return theirs.every(Boolean) || ours.some((isMark, index) => isMark !== theirs[index]);
}

/** One sentence's counts of brackets. */
export function tallyOf(comparison: BracketComparison, protocol: BracketProtocol) {
  const tally = { gold: 0, predicted: 0, matched: 0, crossing: 0 };
  for (const span of comparison.gold) tally.gold += Number(isScored(span));
  for (const span of comparison.predicted) {
    tally.predicted += Number(isScored(span));
    tally.matched += Number(isMatch(span, protocol));
    tally.crossing += Number(span.verdict === 'crossing');
  }
  return tally;
}
