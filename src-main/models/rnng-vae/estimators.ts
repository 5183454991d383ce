import type { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import type { ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import type { Random } from '../../../src-shared/random.ts';
import { sum } from '../../../src-shared/sums.ts';
import { addInto } from '../vectors.ts';
import type { Decoder } from './decoder.ts';
import type { VaeOptions } from './description.ts';
import { perturbAndParse, type PerturbationOptions } from './perturbation.ts';
import { addSoftDerivation } from './soft-derivation.ts';

// Estimators of E_q[log p(x, z)] and of its gradient with respect to q's arc scores.

export interface Estimator {
  /** Draws trees for one more sentence, from q or from its scores. */
  draw(symbols: number[], scores: ArcMatrix, q: TreeDistribution): void;
  /** One step of the decoder up the batch's mean of log p(x, z). Returns the sum, from before it. */
  fitDecoder(rate: number): number;
  /** As `fitDecoder`, and adds the mean's gradient, times `decoderWeight`, to each sentence's matrix. */
  estimate(gradients: ArcMatrix[], decoderRate: number): number;
}

export type EstimatorOptions = PerturbationOptions &
  Pick<VaeOptions, 'estimator' | 'samples' | 'decoderWeight'>;

interface Setting {
  decoder: Decoder;
  sentences: number;
  words: number;
  options: EstimatorOptions;
  random: Random;
}

/** Exact samples, each compared with the mean of the others (section 3.3.2). */
function scoreFunction({
  decoder,
  sentences,
  words,
  options: { samples, decoderWeight },
  random,
}: Setting): Estimator {
  const plan = decoder.newPlan(words * samples);
  const drawnArcs: number[][] = [];
  const weight = 1 / (sentences * samples);
  const run = (rate: number) => decoder.run(plan, weight, rate).logProbabilities;
  return {
    draw(symbols, _scores, q) {
      for (let sample = 0; sample < samples; sample++) {
        const arcs = q.sample(random);
        drawnArcs.push(arcs);
        plan.addTree(symbols, decoder.trees.headsOf(arcs, symbols.length));
      }
    },
    fitDecoder: (rate) => sum(run(rate)) / samples,
    estimate(gradients, decoderRate) {
      const rewards = run(decoderRate);
      gradients.forEach((gradient, sentence) => {
        const own = rewards.subarray(sentence * samples, (sentence + 1) * samples);
        const total = sum(own);
        // The gradient of log q(z) is z minus the marginals, which cancel: advantages sum to 0.
        own.forEach((reward, sample) => {
          const advantage = reward - (total - reward) / (samples - 1);
          for (const arc of drawnArcs[sentence * samples + sample])
            gradient[arc] += decoderWeight * weight * advantage;
        });
      });
      return sum(rewards) / samples;
    },
  };
}

/**
 * One perturbed tree a sentence (section 2.3). The encoder's gradient passes through the soft tree.
 * So do the value and the decoder's gradient under `relaxed`; under `straight-through` those two
 * come from the hard tree, in a pass of their own.
 */
function perturbed({ decoder, sentences, words, options, random }: Setting): Estimator {
  const softPlan = decoder.newPlan(words);
  const hardPlan = options.estimator === 'straight-through' ? decoder.newPlan(words) : undefined;
  const toScores: ((pass: ReturnType<Decoder['run']>) => ArcMatrix)[] = [];
  const weight = 1 / sentences;
  const fitDecoder = (rate: number) =>
    sum(decoder.run(hardPlan ?? softPlan, weight, rate).logProbabilities);
  return {
    draw(symbols, scores) {
      const { heads, soft } = perturbAndParse(
        scores,
        symbols.length,
        options,
        random,
        decoder.trees,
      );
      hardPlan?.addTree(symbols, heads);
      const toArcs = addSoftDerivation(softPlan, symbols, heads, soft.leaves);
      toScores.push((pass) => soft.backward(toArcs(pass)));
    },
    fitDecoder,
    estimate(gradients, decoderRate) {
      const pass = decoder.run(softPlan, weight, hardPlan ? 0 : decoderRate);
      gradients.forEach((gradient, sentence) =>
        addInto(gradient, toScores[sentence](pass), options.decoderWeight),
      );
      return hardPlan ? fitDecoder(decoderRate) : sum(pass.logProbabilities);
    },
  };
}

export function createEstimator(setting: Setting): Estimator {
  return setting.options.estimator === 'score-function'
    ? scoreFunction(setting)
    : perturbed(setting);
}
