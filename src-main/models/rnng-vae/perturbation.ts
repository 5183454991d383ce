import { bestLeaves } from '../../../src-shared/charts/best.ts';
import type { ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import {
  marginalRelaxation,
  softmaxRelaxation,
  type SoftTree,
} from '../../../src-shared/charts/relaxations.ts';
import { thin } from '../../../src-shared/charts/thinning.ts';
import type { Random } from '../../../src-shared/random.ts';
import type { VaeOptions } from './description.ts';
import { DEPENDENCY_TREES } from './latent.ts';

const RELAXATIONS = { 'stochastic-softmax': marginalRelaxation, 'corro-titov': softmaxRelaxation };

export type PerturbationOptions = Pick<
  VaeOptions,
  'relaxation' | 'temperature' | 'topK' | 'tailSamples'
>;

/** Perturb-and-parse, section 2.3: the best tree under Gumbel noise, and its relaxation. */
export function perturbAndParse(
  scores: ArcMatrix,
  length: number,
  { relaxation, temperature, topK, tailSamples }: PerturbationOptions,
  random: Random,
  { chart, headsOf, arcsAmong } = DEPENDENCY_TREES,
): { heads: number[]; soft: SoftTree } {
  const gumbel = () => -Math.log(-Math.log(random.uniform() || Number.MIN_VALUE));
  const noisy = scores.map((score) => (score + gumbel()) / temperature);
  const { circuit, logWeights } =
    topK > 0
      ? thin(chart(length), noisy, { top: topK, tail: tailSamples }, random)
      : { circuit: chart(length), logWeights: [] };
  const onAllLeaves = (arcs: ArrayLike<number>, weights: number[] = []) => {
    const leaves = new Float64Array(circuit.leafCount);
    leaves.set(arcs);
    leaves.set(weights, arcs.length);
    return leaves;
  };
  // Importance weights correct a sum. A maximum needs none.
  const heads = headsOf(bestLeaves(circuit, onAllLeaves(noisy)), length);
  const soft = RELAXATIONS[relaxation](circuit, onAllLeaves(noisy, logWeights));
  return {
    heads,
    soft: {
      leaves: arcsAmong(soft.leaves.subarray(0, scores.length), length),
      backward: (gradient) =>
        soft
          .backward(onAllLeaves(arcsAmong(Float64Array.from(gradient), length)))
          .subarray(0, scores.length)
          .map((part) => part / temperature),
    },
  };
}
