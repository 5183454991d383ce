import type { Random } from '../random.ts';
import {
  CELL_WIDTH,
  COUNT,
  descend,
  LEFT,
  LEFT_STEP,
  RIGHT,
  RIGHT_STEP,
  TARGET,
  type Circuit,
} from './circuit.ts';

// Sums are taken in probability space, which needs no exp in the inner loop. To stay in range at
// any length and score, a value is mantissa * UNIT ** exponent, with the mantissa between
// 1 / sqrt(UNIT) and sqrt(UNIT). Nearly all terms of a sum then share their exponent, and in a short
// sentence all exponents are 0.
const UNIT = 2 ** 500;
const LOG_UNIT = Math.log(UNIT);
const LARGEST_MANTISSA = 2 ** 250;
const EXPONENT_OF_ZERO = -(2 ** 28);
/** UNIT ** (1 - index). Anything smaller is lost to rounding. */
const SCALES = Float64Array.of(UNIT, 1, UNIT ** -1, UNIT ** -2);

/** UNIT ** power, for a power of at most 1. */
function scale(power: number): number {
  return power < -2 ? 0 : SCALES[1 - power];
}

/**
 * The distribution over a circuit's trees in which a tree's probability is proportional to the
 * exponential of the sum of its leaves' scores. One instance serves many sentences in turn.
 */
export class TreeDistribution {
  #circuit!: Circuit;
  #scores!: ArrayLike<number>;
  #mantissas = new Float64Array(0);
  #exponents = new Int32Array(0);
  /** The cells before this one meet no exponent but 0, so their loops need not look. */
  #firstScaledCell = 0;
  /** The probability that a tree uses each value. */
  #usage = new Float64Array(0);
  #hasUsage = false;
  /** For `covariance`: the expected direction under each value, and the derivative of its usage. */
  #expected = new Float64Array(0);
  #usageChange = new Float64Array(0);

  /** The inside pass. `scores` has one entry a leaf; -Infinity forbids it. */
  load(circuit: Circuit, scores: ArrayLike<number>): this {
    const { cells, size, leafCount } = circuit;
    this.#circuit = circuit;
    this.#scores = scores;
    this.#hasUsage = false;
    if (this.#mantissas.length < size) {
      this.#mantissas = new Float64Array(size);
      this.#exponents = new Int32Array(size);
      this.#usage = new Float64Array(size);
    }
    const mantissas = this.#mantissas.fill(1, leafCount, size);
    const exponents = this.#exponents.fill(0, leafCount, size);
    let firstScaledCell = cells.length;
    for (let leaf = 0; leaf < leafCount; leaf++) {
      const score = scores[leaf];
      let exponent = 0;
      if (Math.abs(score) > LOG_UNIT / 2) {
        firstScaledCell = 0;
        exponent = score === -Infinity ? EXPONENT_OF_ZERO : Math.round(score / LOG_UNIT);
      }
      mantissas[leaf] = Math.exp(score - exponent * LOG_UNIT);
      exponents[leaf] = exponent;
    }
    for (let cell = 0; cell < cells.length; cell += CELL_WIDTH) {
      const count = cells[cell + COUNT];
      const leftStep = cells[cell + LEFT_STEP];
      const rightStep = cells[cell + RIGHT_STEP];
      let left = cells[cell + LEFT];
      let right = cells[cell + RIGHT];
      const isScaled = cell >= firstScaledCell;
      let sum = mantissas[left] * mantissas[right];
      let top = isScaled ? exponents[left] + exponents[right] : 0;
      for (let term = 1; term < count; term++) {
        left += leftStep;
        right += rightStep;
        const product = mantissas[left] * mantissas[right];
        const exponent = isScaled ? exponents[left] + exponents[right] : 0;
        if (exponent === top) sum += product;
        else if (exponent < top) sum += product * scale(exponent - top);
        else {
          sum = sum * scale(top - exponent) + product;
          top = exponent;
        }
      }
      if (sum > LARGEST_MANTISSA) {
        sum /= UNIT;
        top++;
      } else if (sum < 1 / LARGEST_MANTISSA) {
        sum *= UNIT;
        top = sum === 0 ? EXPONENT_OF_ZERO : top - 1;
      }
      mantissas[cells[cell + TARGET]] = sum;
      if (top === 0) continue;
      exponents[cells[cell + TARGET]] = top;
      firstScaledCell = Math.min(firstScaledCell, cell);
    }
    this.#firstScaledCell = firstScaledCell;
    return this;
  }

  /** log Z. */
  get logPartition(): number {
    const { goal } = this.#circuit;
    return Math.log(this.#mantissas[goal]) + this.#exponents[goal] * LOG_UNIT;
  }

  /**
   * A term's value, in the unit of its cell's target. Over the target's mantissa, it is the term's
   * probability given that the target is used.
   */
  #term(mantissas: Float64Array, isScaled: boolean, target: number, left: number, right: number) {
    const product = mantissas[left] * mantissas[right];
    if (!isScaled) return product;
    const exponents = this.#exponents;
    const power = exponents[left] + exponents[right] - exponents[target];
    return power === 0 ? product : product * scale(power);
  }

  /** The expected number of uses of each leaf. Valid until the next `load`. */
  marginals(): Float64Array {
    const { cells, size, goal, leafCount } = this.#circuit;
    const mantissas = this.#mantissas;
    const usage = this.#usage;
    if (!this.#hasUsage) {
      usage.fill(0, 0, size);
      usage[goal] = 1;
      for (let cell = cells.length - CELL_WIDTH; cell >= 0; cell -= CELL_WIDTH) {
        const target = cells[cell + TARGET];
        if (usage[target] === 0) continue;
        const used = usage[target] / mantissas[target];
        const isScaled = cell >= this.#firstScaledCell;
        const leftStep = cells[cell + LEFT_STEP];
        const rightStep = cells[cell + RIGHT_STEP];
        let left = cells[cell + LEFT];
        let right = cells[cell + RIGHT];
        for (let term = cells[cell + COUNT]; term > 0; term--) {
          const part = used * this.#term(mantissas, isScaled, target, left, right);
          usage[left] += part;
          usage[right] += part;
          left += leftStep;
          right += rightStep;
        }
      }
      this.#hasUsage = true;
    }
    return usage.subarray(0, leafCount);
  }

  /** H = log Z - E[score]. Its gradient with respect to the scores is `-covariance(scores)`. */
  entropy(): number {
    const marginals = this.marginals();
    let expectedScore = 0;
    for (let leaf = 0; leaf < marginals.length; leaf++) {
      if (marginals[leaf] > 0) expectedScore += marginals[leaf] * this.#scores[leaf];
    }
    return this.logPartition - expectedScore;
  }

  /**
   * For each leaf, the covariance of its use with the tree's sum of `direction`. That is the
   * derivative of the marginals along `direction`, found by differentiating both passes in forward
   * mode. Valid until the next call.
   */
  covariance(direction: ArrayLike<number>): Float64Array {
    const { cells, size, leafCount } = this.#circuit;
    const marginals = this.marginals();
    const mantissas = this.#mantissas;
    const usage = this.#usage;
    if (this.#expected.length < size) {
      this.#expected = new Float64Array(size);
      this.#usageChange = new Float64Array(size);
    }
    const expected = this.#expected.fill(0, 0, size);
    const change = this.#usageChange.fill(0, 0, size);
    for (let leaf = 0; leaf < leafCount; leaf++) {
      if (marginals[leaf] > 0) expected[leaf] = direction[leaf];
    }
    // expected[target] = sum of share * (expected[left] + expected[right])
    for (let cell = 0; cell < cells.length; cell += CELL_WIDTH) {
      const target = cells[cell + TARGET];
      if (usage[target] === 0) continue;
      const isScaled = cell >= this.#firstScaledCell;
      const leftStep = cells[cell + LEFT_STEP];
      const rightStep = cells[cell + RIGHT_STEP];
      let left = cells[cell + LEFT];
      let right = cells[cell + RIGHT];
      let sum = 0;
      for (let term = cells[cell + COUNT]; term > 0; term--) {
        sum +=
          this.#term(mantissas, isScaled, target, left, right) * (expected[left] + expected[right]);
        left += leftStep;
        right += rightStep;
      }
      expected[target] = sum / mantissas[target];
    }
    // d(usage * share) = share * (d usage + usage * (expected[term] - expected[target]))
    for (let cell = cells.length - CELL_WIDTH; cell >= 0; cell -= CELL_WIDTH) {
      const target = cells[cell + TARGET];
      if (usage[target] === 0) continue;
      const inverse = 1 / mantissas[target];
      const used = usage[target] * inverse;
      const base = change[target] * inverse - used * expected[target];
      const isScaled = cell >= this.#firstScaledCell;
      const leftStep = cells[cell + LEFT_STEP];
      const rightStep = cells[cell + RIGHT_STEP];
      let left = cells[cell + LEFT];
      let right = cells[cell + RIGHT];
      for (let term = cells[cell + COUNT]; term > 0; term--) {
        const part =
          this.#term(mantissas, isScaled, target, left, right) *
          (base + used * (expected[left] + expected[right]));
        change[left] += part;
        change[right] += part;
        left += leftStep;
        right += rightStep;
      }
    }
    return change.subarray(0, leafCount);
  }

  /** The leaves of one tree, drawn exactly. */
  sample(random: Random): number[] {
    const { cells } = this.#circuit;
    const mantissas = this.#mantissas;
    return descend(this.#circuit, (cell) => {
      const target = cells[cell + TARGET];
      let remaining = random.uniform() * mantissas[target];
      let chosen = 0;
      for (let term = 0; term < cells[cell + COUNT] && remaining >= 0; term++) {
        const value = this.#term(
          mantissas,
          cell >= this.#firstScaledCell,
          target,
          cells[cell + LEFT] + term * cells[cell + LEFT_STEP],
          cells[cell + RIGHT] + term * cells[cell + RIGHT_STEP],
        );
        if (value > 0) chosen = term;
        remaining -= value;
      }
      return chosen;
    });
  }
}
