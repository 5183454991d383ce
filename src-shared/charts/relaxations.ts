import {
  CELL_WIDTH,
  COUNT,
  LEFT,
  LEFT_STEP,
  RIGHT,
  RIGHT_STEP,
  TARGET,
  type Circuit,
} from './circuit.ts';
import { TreeDistribution } from './distribution.ts';

/** A differentiable stand-in for the best tree, which it approaches as the scores are scaled up. */
export interface SoftTree {
  /** How much of each leaf the tree holds. */
  leaves: Float64Array;
  /** Carries a gradient with respect to `leaves` back to the scores. */
  backward(gradient: ArrayLike<number>): Float64Array;
}

export type Relaxation = (circuit: Circuit, scores: Float64Array) => SoftTree;

const trees = new TreeDistribution();

/** Stochastic Softmax (Paulus et al. 2020): the marginals, whose Jacobian is their covariance. */
export const marginalRelaxation: Relaxation = (circuit, scores) => ({
  leaves: trees.load(circuit, scores).marginals().slice(),
  backward: (gradient) => trees.load(circuit, scores).covariance(gradient).slice(),
});

/**
 * Corro and Titov (2019). With x the scores of a cell's terms and p = softmax(x), the cell's value
 * is the sum of p x in place of the maximum, and backtracking follows each term with weight p.
 */
export const softmaxRelaxation: Relaxation = ({ cells, size, goal, leafCount }, scores) => {
  // The terms of all cells in one list; those of cell c start at firstTerm[c].
  const cellCount = cells.length / CELL_WIDTH;
  const firstTerm = [0];
  const [lefts, rights, shares]: number[][] = [[], [], []];
  const values = new Float64Array(size);
  values.set(scores);
  const targetOf = (cell: number) => cells[cell * CELL_WIDTH + TARGET];
  const termScore = (term: number) => values[lefts[term]] + values[rights[term]];

  for (let cell = 0, at = 0; cell < cellCount; cell++, at += CELL_WIDTH) {
    let top = -Infinity;
    for (let k = 0; k < cells[at + COUNT]; k++) {
      lefts.push(cells[at + LEFT] + k * cells[at + LEFT_STEP]);
      rights.push(cells[at + RIGHT] + k * cells[at + RIGHT_STEP]);
      top = Math.max(top, termScore(lefts.length - 1));
    }
    firstTerm.push(lefts.length);
    let total = 0;
    for (let term = firstTerm[cell]; term < lefts.length; term++) {
      total += shares[term] = Math.exp(termScore(term) - top);
    }
    for (let term = firstTerm[cell]; term < lefts.length; term++) {
      shares[term] /= total;
      values[targetOf(cell)] += shares[term] * termScore(term);
    }
  }

  /** From the goal down, gives both factors of each term what `part` says. */
  const spread = (amounts: Float64Array, part: (target: number, term: number) => number) => {
    for (let cell = cellCount - 1; cell >= 0; cell--) {
      for (let term = firstTerm[cell]; term < firstTerm[cell + 1]; term++) {
        const amount = part(targetOf(cell), term);
        amounts[lefts[term]] += amount;
        amounts[rights[term]] += amount;
      }
    }
    return amounts.slice(0, leafCount);
  };
  const usage = new Float64Array(size);
  usage[goal] = 1;

  return {
    leaves: spread(usage, (target, term) => usage[target] * shares[term]),
    backward(gradient) {
      // gain[v]: the objective's derivative with respect to usage[v].
      const gain = new Float64Array(size);
      gain.set(gradient);
      const termGain = (term: number) => gain[lefts[term]] + gain[rights[term]];
      for (let cell = 0; cell < cellCount; cell++) {
        for (let term = firstTerm[cell]; term < firstTerm[cell + 1]; term++) {
          gain[targetOf(cell)] += shares[term] * termGain(term);
        }
      }
      // A term's score acts through its share in backtracking, and through its cell's value.
      const pull = new Float64Array(size);
      return spread(pull, (target, term) => {
        const throughUsage = usage[target] * (termGain(term) - gain[target]);
        const throughValue = pull[target] * (1 + termScore(term) - values[target]);
        return shares[term] * (throughUsage + throughValue);
      });
    },
  };
};
