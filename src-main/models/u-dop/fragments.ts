import type { SpanMatrix } from '../../../src-shared/charts/spans.ts';
import type { Reading } from '../spans/reader.ts';
import { Trie } from '../spans/trie.ts';
import { smoothingPrior } from '../training/em.ts';
import { Forest, fragmentOf } from './forest.ts';
import { ruleLimit, type FragmentLimits } from './frontiers.ts';

/** Added to the count of each rule, so that any sentence has a parse. */
const SMOOTHING = 0.01;

export interface SavedFragments {
  frontiers: number[];
  /** Whether collecting them reached its limit. */
  isFull: boolean;
  /** By `fragmentOf`. */
  counts?: Float32Array;
}

/** A distribution over the fragments at the root, and one over those below it. */
export class Fragments {
  saved: SavedFragments;
  readonly #forest: Forest;
  readonly #power: number;
  /** 1 for each rule, and 0 for the larger fragments. */
  readonly #rules: Float64Array;
  /** The probabilities, raised to `fragmentWeight`. */
  #weights!: Float64Array;

  constructor(
    saved: SavedFragments,
    terminals: number,
    options: FragmentLimits & { fragmentWeight: number },
  ) {
    const frontiers = new Trie(terminals + 1, saved.frontiers);
    this.saved = saved;
    this.#forest = new Forest(frontiers, terminals, options);
    this.#power = options.fragmentWeight;
    this.#rules = new Float64Array(fragmentOf(frontiers.size, false)).fill(
      1,
      fragmentOf(terminals + 2, false),
      fragmentOf(ruleLimit(terminals), false),
    );
    this.maximise(saved.counts ?? this.noCounts());
  }

  noCounts(): Float64Array {
    return new Float64Array(this.#rules.length);
  }

  /** U-DOP's counts: the fragments of all binary trees, which share one vote by their clues. */
  addOccurrences(reading: Reading, counts: Float64Array): void {
    this.#forest.load(reading).weigh(this.#rules);
    this.#forest.addOccurrences(counts, this.#rules);
  }

  /** The E-step. Returns the log-likelihood. */
  addUses(reading: Reading, counts: Float64Array): number {
    const logLikelihood = this.#forest.load(reading).weigh(this.#weights);
    this.#forest.addUses(counts, this.#weights);
    return logLikelihood;
  }

  marginals(reading: Reading): SpanMatrix {
    this.#forest.load(reading).weigh(this.#weights);
    return this.#forest.marginals(this.#weights);
  }

  maximise(expected: ArrayLike<number>): void {
    // Rounded as they are stored, so that a loaded model is the same model.
    const counts = Float32Array.from(expected);
    this.saved = { ...this.saved, counts };
    const smoothed = this.#rules.map((isRule, at) => counts[at] + isRule * SMOOTHING);
    const totals = [0, 0];
    smoothed.forEach((count, at) => (totals[at % 2] += count));
    this.#weights = smoothed.map((count, at) => count && (count / totals[at % 2]) ** this.#power);
  }

  logPrior(): number {
    const ofRules = this.#weights.filter((_weight, at) => this.#rules[at] === 1);
    return smoothingPrior(ofRules.map(Math.log), SMOOTHING);
  }
}
