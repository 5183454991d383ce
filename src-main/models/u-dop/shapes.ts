import type { SpanMatrix } from '../../../src-shared/charts/spans.ts';
import { FRAGMENT_LIMITS } from './frontiers.ts';

const SIDE = FRAGMENT_LIMITS.all.leaves + 1;

// By the numbers of two cuts. Fragments are many and small, so nothing is allocated for one.
const inside = new Float64Array(SIDE * SIDE);
const outside = new Float64Array(SIDE * SIDE);

/**
 * The binary trees over one fragment's leaves. Leaf k covers the words from `cuts[first + k]` to
 * `cuts[first + k + 1]`. A tree weighs the product of the `gains` of its spans, but for the leaves
 * and the root.
 */
export class Shapes {
  readonly #gains: SpanMatrix;
  readonly #row: number;

  constructor(gains: SpanMatrix, length: number) {
    this.#gains = gains;
    this.#row = length + 1;
  }

  total(cuts: ArrayLike<number>, first: number, leaves: number): number {
    for (let a = 0; a < leaves; a++) inside[a * SIDE + a + 1] = 1;
    for (let width = 2; width <= leaves; width++) {
      for (let a = 0, b = width; b <= leaves; a++, b++) {
        let sum = 0;
        for (let k = a + 1; k < b; k++) sum += inside[a * SIDE + k] * inside[k * SIDE + b];
        if (width < leaves) sum *= this.#gains[cuts[first + a] * this.#row + cuts[first + b]];
        inside[a * SIDE + b] = sum;
      }
    }
    return inside[leaves];
  }

  /** Shares out the probability that the fragment is used among the spans within it. */
  addMarginals(
    marginals: SpanMatrix,
    cuts: ArrayLike<number>,
    first: number,
    leaves: number,
    used: number,
  ): void {
    for (let a = 0; a < leaves; a++) for (let b = a; b <= leaves; b++) outside[a * SIDE + b] = 0;
    outside[leaves] = used / this.total(cuts, first, leaves);
    for (let width = leaves; width >= 2; width--) {
      for (let a = 0, b = width; b <= leaves; a++, b++) {
        let above = outside[a * SIDE + b];
        if (width < leaves) {
          const span = cuts[first + a] * this.#row + cuts[first + b];
          marginals[span] += above * inside[a * SIDE + b];
          above *= this.#gains[span];
        }
        for (let k = a + 1; k < b; k++) {
          outside[a * SIDE + k] += above * inside[k * SIDE + b];
          outside[k * SIDE + b] += above * inside[a * SIDE + k];
        }
      }
    }
  }
}
