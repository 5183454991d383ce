import { CHAINS } from '../treebank/chains.ts';
import { splitId, TREE_STATES, type Columns } from '../treebank/columns.ts';
import { contentHead } from '../treebank/punctuation.ts';
import { ROOT } from '../treebank/sentence.ts';
import type { Split } from '../treebank/splits.ts';
import { verdictOf } from './verdicts.ts';

export interface Protocol {
  split?: Split;
  /** Whether punctuation is scored. If not, a mark hands its dependents to its head. */
  punctuation?: boolean;
  /** In scored words. */
  maxLength?: number;
}

/** The bits of `Comparison.facts`. A word that is not scored has none. */
const [SCORED, CORRECT, REVERSED, LABELLED, NEXT_WORD, PREVIOUS_WORD] = [1, 2, 4, 8, 16, 32];
export const FACT_COMBINATIONS = 64;

/** Each kind of word that is counted, as a test of its facts. */
export const OUTCOMES = {
  words: (facts: number) => facts !== 0,
  correct: (facts: number) => (facts & CORRECT) !== 0,
  wrong: (facts: number) => (facts & (SCORED | CORRECT)) === SCORED,
  reversed: (facts: number) => (facts & REVERSED) !== 0,
  undirected: (facts: number) => (facts & (CORRECT | REVERSED)) !== 0,
  labelled: (facts: number) => (facts & LABELLED) !== 0,
  'next-word': (facts: number) => (facts & NEXT_WORD) !== 0,
  'previous-word': (facts: number) => (facts & PREVIOUS_WORD) !== 0,
};
export type Outcome = keyof typeof OUTCOMES;

export interface LeftOut {
  withoutTree: number;
  broken: number;
  stale: number;
  tooLong: number;
  /** The model behind one of the layers had been taught them. */
  corrected: number;
}

/** Two layers of a corpus, judged word by word. The reference decides what is punctuation. */
export class Comparison {
  readonly layer: Columns;
  readonly reference: Columns;
  readonly starts: Int32Array;
  /** One entry a word. */
  readonly facts: Uint8Array;
  readonly heads: Int16Array;
  readonly referenceHeads: Int16Array;
  /** One entry a sentence: its words without the masked ones, or 0 if it is not scored. */
  readonly lengths: Int16Array;
  readonly leftOut: LeftOut = { withoutTree: 0, broken: 0, stale: 0, tooLong: 0, corrected: 0 };
  readonly #perSentence = new Map<Outcome, Int16Array>();

  constructor(layer: Columns, reference: Columns, protocol: Protocol) {
    this.layer = layer;
    this.reference = reference;
    this.starts = layer('start').ids;
    const words = layer('head').ids.length;
    this.facts = new Uint8Array(words);
    this.heads = new Int16Array(words);
    this.referenceHeads = new Int16Array(words);
    this.lengths = new Int16Array(this.starts.length - 1);
    this.#judge(protocol);
  }

  /** How many words of each sentence have this outcome. */
  perSentence(outcome: Outcome): Int16Array {
    let counts = this.#perSentence.get(outcome);
    if (counts) return counts;
    this.#perSentence.set(outcome, (counts = new Int16Array(this.lengths.length)));
    const { starts, facts } = this;
    const holds = Uint8Array.from(
      { length: FACT_COMBINATIONS },
      (_, all) => +OUTCOMES[outcome](all),
    );
    for (let sentence = 0; sentence < counts.length; sentence++) {
      for (let at = starts[sentence]; at < starts[sentence + 1]; at++)
        counts[sentence] += holds[facts[at]];
    }
    return counts;
  }

  #isScorable(states: number[]): boolean {
    if (states.includes(TREE_STATES.none)) this.leftOut.withoutTree++;
    else if (states.includes(TREE_STATES.stale)) this.leftOut.stale++;
    else if (states.includes(TREE_STATES.broken)) this.leftOut.broken++;
    else if (states.includes(TREE_STATES.taught)) this.leftOut.corrected++;
    else return true;
    return false;
  }

  #judge({ split, punctuation = false, maxLength = Infinity }: Protocol): void {
    const { layer, reference, starts } = this;
    const [splits, marks] = [layer('split').ids, reference('mark').ids];
    const [states, referenceStates] = [layer('state').ids, reference('state').ids];
    const [allHeads, allWanted] = [layer('head').ids, reference('head').ids];
    const [labels, wantedLabels] = [layer('deprel'), reference('deprel')];
    const sameLabel = labels.strings.map((label) => wantedLabels.strings.indexOf(label));
    // One sentence at a time. The arrays are reused, so they may run past its end.
    const [heads, wanted, positions]: number[][] = [[], [], []];
    const mask: boolean[] = [];
    const chains: { next: number[]; previous: number[] }[] = [];

    for (let sentence = 0; sentence < this.lengths.length; sentence++) {
      if (split && splits[sentence] !== splitId(split)) continue;
      if (!this.#isScorable([states[sentence], referenceStates[sentence]])) continue;
      const start = starts[sentence];
      let length = 0;
      positions[ROOT] = ROOT;
      for (let index = 0; start + index < starts[sentence + 1]; index++) {
        heads[index] = allHeads[start + index];
        wanted[index] = allWanted[start + index];
        mask[index] = !punctuation && marks[start + index] === 1;
        if (!mask[index]) positions[++length] = index + 1;
      }
      if (length > maxLength) {
        this.leftOut.tooLong++;
        continue;
      }
      this.lengths[sentence] = length;
      const { next, previous } = (chains[length] ??= {
        next: CHAINS['next-word'](length),
        previous: CHAINS['previous-word'](length),
      });
      for (let index = 0; index < length; index++) {
        const word = positions[index + 1];
        const at = start + word - 1;
        const verdict = verdictOf(heads, wanted, mask, word);
        if (verdict === 'unscored') continue;
        const head = (this.referenceHeads[at] = contentHead(wanted, mask, word));
        this.heads[at] = contentHead(heads, mask, word);
        const hasLabel = sameLabel[labels.ids[at]] === wantedLabels.ids[at];
        // Words are classed by the reference's arc, so it is that arc which counts as reversed.
        const isReversed = head > ROOT && contentHead(heads, mask, head) === word;
        this.facts[at] =
          SCORED |
          (verdict === 'correct' ? CORRECT | (hasLabel ? LABELLED : 0) : 0) |
          (isReversed ? REVERSED : 0) |
          (positions[next[index]] === head ? NEXT_WORD : 0) |
          (positions[previous[index]] === head ? PREVIOUS_WORD : 0);
      }
    }
  }
}
