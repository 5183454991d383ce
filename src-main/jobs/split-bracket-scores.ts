import {
  SHORT_SENTENCE,
  type InductionScore,
  type SplitBracketScore,
} from '../../src-shared/contract/corpora.ts';
import { BracketScorer } from '../../src-shared/scoring/parseval.ts';
import { wordsKey } from '../../src-shared/scoring/same-words.ts';
import { layerTreeOf, type LayerTree } from '../../src-shared/treebank/dependency-tree.ts';
import { asBrackets } from '../../src-shared/treebank/implied-brackets.ts';
import { bracketProtocolOf, LayerShape } from '../../src-shared/treebank/layer-shape.ts';
import { punctuationMask } from '../../src-shared/treebank/punctuation.ts';
import { leafTagsOf } from '../../src-shared/treebank/sentence-brackets.ts';
import type { Split } from '../../src-shared/treebank/splits.ts';
import type { TagMapping } from '../../src-shared/treebank/tags.ts';
import type { StoredSentence } from '../store/sentences.ts';

const newScorers = () => ({
  induction: new BracketScorer('induction'),
  short: new BracketScorer('induction', SHORT_SENTENCE),
  parseval: new BracketScorer('parseval'),
  trainedOn: 0,
});

const inBrief = ({ f1, baselines, sentences }: InductionScore) => ({ f1, baselines, sentences });

/** Scores a layer against gold, split by split, where one of the two holds brackets. */
export class SplitBracketScores {
  readonly #mapping: TagMapping;
  readonly #trainedOn: ReadonlySet<string>;
  readonly #splits = new Map<Split | null, ReturnType<typeof newScorers>>();
  readonly #shapes = [new LayerShape(), new LayerShape()];

  /** `trainedOn` holds the `wordsKey` of each sentence that a supervised model learned from. */
  constructor(mapping: TagMapping, trainedOn: ReadonlySet<string> = new Set()) {
    this.#mapping = mapping;
    this.#trainedOn = trainedOn;
  }

  add({ split, sentence }: StoredSentence, tree: LayerTree | undefined): void {
    const trees = [layerTreeOf(sentence), tree];
    if (tree?.isTaught || !trees.some((each) => each?.brackets)) return;
    trees.forEach((each, side) => each && this.#shapes[side].admits(each));
    const scorers = this.#splits.get(split) ?? newScorers();
    this.#splits.set(split, scorers);
    const [gold, predicted] = trees.map((each) => asBrackets(each, leafTagsOf(sentence)));
    const mask = punctuationMask(sentence, this.#mapping);
    scorers.short.add(mask, gold, predicted);
    scorers.parseval.add(mask, gold, predicted);
    const isScored = scorers.induction.add(mask, gold, predicted);
    if (isScored && this.#trainedOn.has(wordsKey(sentence))) scorers.trainedOn++;
  }

  result(): SplitBracketScore[] {
    const protocol = bracketProtocolOf({}, ...this.#shapes.map((shape) => shape.result()));
    return [...this.#splits].flatMap(([split, { trainedOn, ...scorers }]): SplitBracketScore[] => {
      const induction = scorers.induction.result();
      const own = protocol === 'parseval' ? scorers.parseval.result() : induction;
      if (!own || !induction) return [];
      const short = scorers.short.result();
      const unlabelled = { induction: inBrief(induction), short: short && inBrief(short) };
      return [{ ...own, labels: [], split, trainedOn, ...unlabelled }];
    });
  }
}
