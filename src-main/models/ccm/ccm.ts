import { spanCount, type SpanMatrix } from '../../../src-shared/charts/spans.ts';
import type { ValuesOf } from '../../../src-shared/options.ts';
import type { SPAN_SMOOTHING_OPTIONS } from '../spans/counting-options.ts';
import type { Reading } from '../spans/reader.ts';
import { Trie } from '../spans/trie.ts';

type Smoothing = ValuesOf<typeof SPAN_SMOOTHING_OPTIONS>;

/** Bounds the memory. Later yields count as the unknown one. */
const MOST_YIELDS = 1_000_000;
const [CONSTITUENT, DISTITUENT] = [0, 1];

export interface SavedCcm {
  yields: number[];
  /** For each outcome, its expected count as a constituent and as a distituent. */
  counts?: Float32Array;
}

/** For each span, the empty ones included, three numbers: its place, its context and its yield. */
export type Outcomes = Int32Array;

/** Under these scores a phrase splits at each of its gaps with equal probability. */
export function splitScores(length: number): SpanMatrix {
  const scores = new Float64Array(spanCount(length));
  for (let start = 0; start < length; start++)
    for (let end = start + 2; end <= length; end++)
      scores[start * (length + 1) + end] = -Math.log(end - start - 1);
  return scores;
}

/**
 * The constituent-context model. Every span emits its yield and the two terminals around it, from
 * one pair of distributions if it is in the tree, and from another if not. Outcomes are numbered:
 * the contexts, then the unknown yield, then the yields of the trie.
 */
export class Ccm {
  saved: SavedCcm;
  readonly #smoothing: number[];
  /** The symbol for a break, after the terminals. */
  readonly #edge: number;
  readonly #unknownYield: number;
  readonly #yields: Trie;
  /** Laid out like the counts. */
  readonly #logProbabilities: Float64Array;

  constructor(saved: SavedCcm, terminals: number, { constituents, distituents }: Smoothing) {
    this.saved = saved;
    this.#smoothing = [constituents, distituents];
    this.#edge = terminals;
    this.#unknownYield = (terminals + 1) ** 2;
    this.#yields = new Trie(terminals, saved.yields);
    this.#logProbabilities = new Float64Array(2 * (this.#unknownYield + 1 + this.#yields.size));
    this.maximise(saved.counts ?? this.noCounts());
  }

  static untrained(readings: Reading[], terminals: number): SavedCcm {
    const yields = new Trie(terminals);
    for (const { tokens } of readings) {
      for (let start = 0; start < tokens.length && yields.size < MOST_YIELDS; start++)
        tokens.slice(start).reduce((string, id) => yields.add(string, id), 0);
    }
    return { yields: yields.keys };
  }

  outcomes({ tokens, breaks }: Reading): Outcomes {
    const [row, edge] = [tokens.length + 1, this.#edge];
    const outcomes = new Int32Array((3 * row * (row + 1)) / 2);
    let next = 0;
    for (let start = 0; start < row; start++) {
      let string: number | undefined = 0;
      for (let end = start; end < row; end++) {
        if (end > start && string !== undefined)
          string = this.#yields.next(string, tokens[end - 1]);
        // An empty span has words on both sides, except at the sentence's ends.
        const before = start === 0 || (breaks[start] && end > start) ? edge : tokens[start - 1];
        const after = end === row - 1 || (breaks[end] && end > start) ? edge : tokens[end];
        outcomes[next++] = start * row + end;
        outcomes[next++] = before * (edge + 1) + after;
        outcomes[next++] = this.#unknownYield + 1 + (string ?? -1);
      }
    }
    return outcomes;
  }

  /**
   * Adds to each span's score what it gains by being a constituent. Returns the log-probability
   * with no constituent at all, to which a tree adds its spans' gains.
   */
  addScores(scores: SpanMatrix, outcomes: Outcomes, weight = 1): number {
    const logs = this.#logProbabilities;
    let base = 0;
    for (let at = 0; at < outcomes.length; at += 3) {
      const context = 2 * outcomes[at + 1];
      const string = 2 * outcomes[at + 2];
      const without = logs[context + DISTITUENT] + logs[string + DISTITUENT];
      const within = logs[context + CONSTITUENT] + logs[string + CONSTITUENT];
      scores[outcomes[at]] += weight * (within - without);
      base += without;
    }
    return weight * base;
  }

  noCounts(): Float64Array {
    return new Float64Array(this.#logProbabilities.length);
  }

  addCounts(counts: Float64Array, outcomes: Outcomes, marginals: SpanMatrix): void {
    for (let at = 0; at < outcomes.length; at += 3) {
      const probability = Math.min(marginals[outcomes[at]], 1);
      for (let own = at + 1; own <= at + 2; own++) {
        counts[2 * outcomes[own] + CONSTITUENT] += probability;
        counts[2 * outcomes[own] + DISTITUENT] += 1 - probability;
      }
    }
  }

  maximise(expected: ArrayLike<number>): void {
    // Rounded as they are stored, so that a loaded model is the same model.
    const counts = Float32Array.from(expected);
    this.saved = { yields: this.saved.yields, counts };
    const normalise = (from: number, to: number, kind: number) => {
      const added = this.#smoothing[kind];
      let total = 0;
      for (let at = from + kind; at < to; at += 2) total += counts[at] + added;
      for (let at = from + kind; at < to; at += 2)
        this.#logProbabilities[at] = Math.log((counts[at] + added) / total);
    };
    for (const kind of [CONSTITUENT, DISTITUENT]) {
      normalise(0, 2 * this.#unknownYield, kind);
      normalise(2 * this.#unknownYield, counts.length, kind);
    }
  }

  logPrior(): number {
    return this.#logProbabilities.reduce((sum, log, at) => sum + this.#smoothing[at % 2] * log, 0);
  }
}
