import type { Random } from '../random.ts';
import {
  CELL_WIDTH,
  CircuitBuilder,
  COUNT,
  LEFT,
  LEFT_STEP,
  RIGHT,
  RIGHT_STEP,
  TARGET,
  type Circuit,
} from './circuit.ts';

/** Of the tail's proposal, this much is uniform, which bounds the importance weights. */
const UNIFORM_SHARE = 0.5;

export interface ThinnedCircuit {
  /** Its leaves are the original ones, followed by one for each entry of `logWeights`. */
  circuit: Circuit;
  /** The importance weights of the terms that were kept. */
  logWeights: number[];
}

/**
 * Randomized dynamic programming (Fu, Cunningham and Lapata 2022). Each long sum keeps its `top`
 * terms under a cheap proposal, and `tail` draws from the others, with replacement and weighted.
 * Cells draw independently and a tree uses a cell at most once, so the estimate of Z is unbiased.
 * The result is a circuit like any other, and so serves best trees, marginals and gradients.
 */
export function thin(
  original: Circuit,
  scores: ArrayLike<number>,
  { top, tail }: { top: number; tail: number },
  random: Random,
): ThinnedCircuit {
  const { cells, leafCount, size } = original;
  const kept = top + tail;
  let weightCount = 0;
  for (let cell = 0; cell < cells.length; cell += CELL_WIDTH) {
    if (cells[cell + COUNT] > kept) weightCount += kept;
  }
  const builder = new CircuitBuilder(leafCount + weightCount);
  builder.reserve(size - leafCount);
  const moved = (value: number) => (value < leafCount ? value : value + weightCount);

  // The proposal: the best score that a value reaches by splitting only at the ends of its span.
  const hints = new Float64Array(size);
  hints.set(scores);
  const logWeights: number[] = [];
  for (let cell = 0; cell < cells.length; cell += CELL_WIDTH) {
    const count = cells[cell + COUNT];
    const [leftStep, rightStep] = [cells[cell + LEFT_STEP], cells[cell + RIGHT_STEP]];
    const left = (term: number) => cells[cell + LEFT] + term * leftStep;
    const right = (term: number) => cells[cell + RIGHT] + term * rightStep;
    const hint = (term: number) => hints[left(term)] + hints[right(term)];
    const target = moved(cells[cell + TARGET]);
    hints[cells[cell + TARGET]] = Math.max(hint(0), hint(count - 1));
    if (count <= kept) {
      builder.sum(target, count, moved(left(0)), leftStep, moved(right(0)), rightStep);
      continue;
    }

    const ranked = Array.from({ length: count }, (_, term) => term).sort(
      (a, b) => hint(b) - hint(a),
    );
    const rest = ranked.slice(top);
    const masses = rest.map((term) => Math.exp(hint(term) - hint(rest[0])));
    const total = masses.reduce((sum, mass) => sum + mass);
    const proposal = masses.map(
      (mass) => UNIFORM_SHARE / rest.length + ((1 - UNIFORM_SHARE) * mass) / total,
    );
    const products = builder.reserve(kept);
    const weights = leafCount + logWeights.length;
    for (let slot = 0; slot < kept; slot++) {
      const draw = slot < top ? undefined : random.weighted(proposal);
      const term = draw === undefined ? ranked[slot] : rest[draw];
      logWeights.push(draw === undefined ? 0 : -Math.log(tail * proposal[draw]));
      builder.product(products + slot, moved(left(term)), moved(right(term)));
    }
    builder.sum(target, kept, products, 1, weights, 1);
  }
  return { circuit: builder.build(), logWeights };
}
