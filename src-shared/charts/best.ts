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

/** Reused between calls: allocating typed arrays costs more than a short sentence's chart. */
let best = new Float64Array(0);
let bestTerm = new Int32Array(0);

/** The leaves of the tree whose scores have the largest sum. Ties go to the earliest term. */
export function bestLeaves(circuit: Circuit, scores: ArrayLike<number>): number[] {
  const { cells, size, leafCount } = circuit;
  if (best.length < size) {
    best = new Float64Array(size);
    bestTerm = new Int32Array(size);
  }
  const values = best;
  const terms = bestTerm;
  values.set(scores);
  values.fill(0, leafCount, size);
  for (let cell = 0; cell < cells.length; cell += CELL_WIDTH) {
    const count = cells[cell + COUNT];
    const leftStep = cells[cell + LEFT_STEP];
    const rightStep = cells[cell + RIGHT_STEP];
    let left = cells[cell + LEFT];
    let right = cells[cell + RIGHT];
    let top = -Infinity;
    let topTerm = 0;
    for (let term = 0; term < count; term++, left += leftStep, right += rightStep) {
      const score = values[left] + values[right];
      if (score > top) {
        top = score;
        topTerm = term;
      }
    }
    values[cells[cell + TARGET]] = top;
    terms[cells[cell + TARGET]] = topTerm;
  }
  return descend(circuit, (cell) => terms[cells[cell + TARGET]]);
}
