import { spanCount, type SpanMatrix } from '../../../src-shared/charts/spans.ts';
import { treeCount } from '../spans/catalan.ts';
import type { Reading } from '../spans/reader.ts';
import type { Trie } from '../spans/trie.ts';
import { addInto } from '../vectors.ts';
import { matchFrontiers, type FragmentLimits } from './frontiers.ts';
import { Shapes } from './shapes.ts';

/** A match is these numbers in a row, followed by its cuts. `PREVIOUS` is the span's last before it. */
const [PREVIOUS, NUMBER, FRAGMENT, LEAVES, CUTS] = [0, 1, 2, 3, 4];
const NONE = -1;
/** Sums are brought back to 1 when they leave the range from its inverse to this. */
const LARGEST_SUM = 1e30;
/** A match less likely than this is not worth sharing out among its spans. */
const NEGLIGIBLE = 1e-8;

/** A frontier has two numbers as a fragment: below the root, and as the root. */
export const fragmentOf = (frontier: number, isRoot: boolean): number =>
  2 * frontier + Number(isRoot);

/**
 * Every derivation of every binary tree over a sentence, packed. With a single label for phrases,
 * fragments with the same frontier can stand in for each other anywhere, so they share one match
 * and split its weight evenly. A tree's weight is also multiplied by its clues. One instance serves
 * many sentences in turn.
 */
export class Forest {
  readonly #frontiers: Trie;
  readonly #site: number;
  readonly #limits: FragmentLimits;
  #length = 0;
  #matches = new Int32Array(1024);
  /** By the number of a match: the sum over its shapes of their clues, its own span's included. */
  #clues = new Float64Array(256);
  #lastMatch = new Int32Array(0);
  #shapes!: Shapes;
  /** Up to a factor for each word, which keeps them in range. */
  #inside = new Float64Array(0);

  constructor(frontiers: Trie, site: number, limits: FragmentLimits) {
    this.#frontiers = frontiers;
    this.#site = site;
    this.#limits = limits;
  }

  load({ tokens, clues }: Reading): this {
    const length = (this.#length = tokens.length);
    const gains = clues.map((score) => Math.exp(score));
    const shapes = (this.#shapes = new Shapes(gains, length));
    const lastMatch = (this.#lastMatch = new Int32Array(spanCount(length)).fill(NONE));
    const extend = (frontier: number, symbol: number) => this.#frontiers.next(frontier, symbol);
    let [at, count] = [0, 0];
    matchFrontiers(tokens, this.#site, this.#limits, extend, (frontier, cuts, leaves) => {
      if (at + CUTS + leaves >= this.#matches.length)
        this.#matches = doubled(this.#matches, Int32Array);
      if (count === this.#clues.length) this.#clues = doubled(this.#clues, Float64Array);
      const matches = this.#matches;
      const span = cuts[0] * (length + 1) + cuts[leaves];
      matches[at + PREVIOUS] = lastMatch[span];
      matches[at + NUMBER] = count;
      matches[at + FRAGMENT] = fragmentOf(frontier, span === length);
      matches[at + LEAVES] = leaves;
      for (let cut = 0; cut <= leaves; cut++) matches[at + CUTS + cut] = cuts[cut];
      this.#clues[count++] = gains[span] * shapes.total(cuts, 0, leaves);
      lastMatch[span] = at;
      at += CUTS + leaves + 1;
    });
    return this;
  }

  /** The clues of all of a match's shapes, times the sums under its leaves. */
  #below(match: number): number {
    const matches = this.#matches;
    const inside = this.#inside;
    const row = this.#length + 1;
    const last = match + CUTS + matches[match + LEAVES];
    let product = this.#clues[matches[match + NUMBER]];
    for (let cut = match + CUTS; cut < last; cut++)
      product *= inside[matches[cut] * row + matches[cut + 1]];
    return product;
  }

  #weight(match: number, weights: Float64Array): number {
    const matches = this.#matches;
    const weight = weights[matches[match + FRAGMENT]];
    return weight && (weight * this.#below(match)) / treeCount(matches[match + LEAVES]);
  }

  /** The inside pass, under a weight for each fragment. Returns the log of the sentence's sum. */
  weigh(weights: Float64Array): number {
    const [length, row, matches] = [this.#length, this.#length + 1, this.#matches];
    const inside = (this.#inside = new Float64Array(row * row));
    for (let start = 0; start < length; start++) inside[start * row + start + 1] = 1;
    let logFactor = 0;
    for (let width = 2; width <= length; width++) {
      let largest = 0;
      for (let span = width; span <= (length - width) * row + length; span += row + 1) {
        let sum = 0;
        for (let match = this.#lastMatch[span]; match !== NONE; match = matches[match + PREVIOUS])
          sum += this.#weight(match, weights);
        largest = Math.max(largest, (inside[span] = sum));
      }
      if (largest < LARGEST_SUM && largest > 1 / LARGEST_SUM) continue;
      const perWord = -Math.log(largest) / width;
      logFactor += perWord;
      inside.forEach((sum, span) => {
        if (sum > 0) inside[span] *= Math.exp(perWord * ((span % row) - Math.floor(span / row)));
      });
    }
    return Math.log(inside[length]) - length * logFactor;
  }

  /**
   * The outside pass, after `weigh`. Each match comes to `visit` with the probability that a
   * derivation uses it, and with what that would be if each of its shapes weighed 1.
   * Returns for each span the probability that it is the root or a leaf of a fragment.
   */
  #descend(
    weights: Float64Array,
    visit: (match: number, used: number, unweighted: number) => void,
  ): SpanMatrix {
    const [length, row, matches] = [this.#length, this.#length + 1, this.#matches];
    const usage = new Float64Array(row * row);
    usage[length] = 1;
    for (let width = length; width >= 2; width--) {
      for (let span = width; span <= (length - width) * row + length; span += row + 1) {
        if (usage[span] === 0) continue;
        for (let match = this.#lastMatch[span]; match !== NONE; match = matches[match + PREVIOUS]) {
          const leaves = matches[match + LEAVES];
          const unweighted = usage[span] * (this.#below(match) / this.#inside[span]);
          const used = (unweighted * weights[matches[match + FRAGMENT]]) / treeCount(leaves);
          for (let cut = match + CUTS; cut < match + CUTS + leaves; cut++)
            usage[matches[cut] * row + matches[cut + 1]] += used;
          visit(match, used, unweighted);
        }
      }
    }
    return usage;
  }

  /** Adds how often a derivation is expected to use each fragment. */
  addUses(counts: Float64Array, weights: Float64Array): void {
    this.#descend(weights, (match, used) => (counts[this.#matches[match + FRAGMENT]] += used));
  }

  /** Adds how often a tree is expected to hold each fragment. Only rules may have weights, all 1. */
  addOccurrences(counts: Float64Array, rules: Float64Array): void {
    this.#descend(rules, (match, _used, held) => (counts[this.#matches[match + FRAGMENT]] += held));
  }

  /** The probability of each span, at the edge of a fragment or within one. */
  marginals(weights: Float64Array): SpanMatrix {
    const matches = this.#matches;
    const within = new Float64Array(spanCount(this.#length));
    const usage = this.#descend(weights, (match, used) => {
      const leaves = matches[match + LEAVES];
      if (leaves > 2 && used > NEGLIGIBLE)
        this.#shapes.addMarginals(within, matches, match + CUTS, leaves, used);
    });
    return addInto(usage, within);
  }
}

function doubled<Numbers extends Int32Array | Float64Array>(
  numbers: Numbers,
  Kind: new (length: number) => Numbers,
): Numbers {
  const larger = new Kind(2 * numbers.length);
  larger.set(numbers);
  return larger;
}
