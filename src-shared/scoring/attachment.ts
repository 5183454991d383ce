import { CHAIN_NAMES, CHAINS, type ChainName } from '../treebank/chains.ts';
import { treeProblem } from '../treebank/dependency-tree.ts';
import { contentHead, contentPositions } from '../treebank/punctuation.ts';
import { NO_HEAD, ROOT } from '../treebank/sentence.ts';

/** Unlabelled attachment under the `induction` protocol, which drops punctuation. */
export interface AttachmentScore {
  protocol: 'induction';
  /** Longer sentences, counted without punctuation, were not scored. */
  maxLength: number | null;
  /** A percentage, like the baselines. */
  uas: number;
  baselines: Record<ChainName, number>;
  sentences: number;
  words: number;
  /** Sentences that were not scored, by cause. `corrected` ones had been taught to the model. */
  leftOut: { broken: number; withoutTree: number; tooLong: number; corrected: number };
}

export class AttachmentScorer {
  readonly #maxLength: number | null;
  readonly #leftOut = { broken: 0, withoutTree: 0, tooLong: 0, corrected: 0 };
  readonly #chainHits = { 'next-word': 0, 'previous-word': 0 };
  #hits = 0;
  #words = 0;
  #sentences = 0;

  constructor(maxLength: number | null = null) {
    this.#maxLength = maxLength;
  }

  /** `mask` is gold's punctuation. Words that a partial gold tree leaves open are not scored. */
  add(mask: readonly boolean[], gold?: readonly number[], predicted?: readonly number[]): void {
    const positions = contentPositions(mask);
    if (!gold || !predicted) this.#leftOut.withoutTree++;
    else if (treeProblem(gold) ?? treeProblem(predicted)) this.#leftOut.broken++;
    else if (positions.length > (this.#maxLength ?? Infinity)) this.#leftOut.tooLong++;
    else {
      this.#sentences++;
      const chains = CHAIN_NAMES.map((name) => [name, CHAINS[name](positions.length)] as const);
      positions.forEach((word, index) => {
        const head = contentHead(gold, mask, word);
        if (head === NO_HEAD) return;
        this.#words++;
        if (contentHead(predicted, mask, word) === head) this.#hits++;
        for (const [name, chain] of chains) {
          if ((positions[chain[index] - 1] ?? ROOT) === head) this.#chainHits[name]++;
        }
      });
    }
  }

  leaveOutTaught(): void {
    this.#leftOut.corrected++;
  }

  /** Undefined if no word could be scored. */
  result(): AttachmentScore | undefined {
    if (this.#words === 0) return undefined;
    const percent = (hits: number) => (100 * hits) / this.#words;
    return {
      protocol: 'induction',
      maxLength: this.#maxLength,
      uas: percent(this.#hits),
      baselines: {
        'next-word': percent(this.#chainHits['next-word']),
        'previous-word': percent(this.#chainHits['previous-word']),
      },
      sentences: this.#sentences,
      words: this.#words,
      leftOut: { ...this.#leftOut },
    };
  }
}
