import type { ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import type { Random } from '../../../src-shared/random.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { addInto, dot } from '../vectors.ts';
import { wordCount } from '../training-set.ts';
import type { VaeOptions } from './description.ts';
import { createEstimator, type EstimatorOptions } from './estimators.ts';
import type { Vae } from './vae.ts';

// One update on one batch of equally long sentences. Each returns sums over the batch.

export interface ElboParts {
  /** E_q[log p(x, z)] */
  reconstruction: number;
  /** E_q[priors and regularizer] */
  prior: number;
  entropy: number;
}

export type StepOptions = EstimatorOptions &
  Pick<
    VaeOptions,
    'encoderRate' | 'decoderRate' | 'entropyWeight' | 'decoderWeight' | 'schedule' | 'emSteps'
  >;

/** Climbs the ELBO. Only the reconstruction term is estimated; the other two are exact. */
export function elboStep(
  vae: Vae,
  batch: Token[][],
  options: StepOptions,
  random: Random,
): ElboParts {
  const { encoder, decoder } = vae;
  const { encoderRate, decoderRate, entropyWeight } = options;
  return encoder.parameters.ascend(encoderRate, () => {
    const { matrices, seed } = encoder.score(batch);
    const setting = { decoder, sentences: batch.length, words: wordCount(batch), options, random };
    const estimator = createEstimator(setting);
    const parts = { reconstruction: 0, prior: 0, entropy: 0 };

    const gradients = batch.map((tokens, index) => {
      const preferences = vae.preferences.scores(tokens);
      const scores = addInto(matrices[index], preferences);
      const q = vae.posterior(scores, tokens.length);
      parts.prior += dot(q.marginals(), preferences);
      parts.entropy += q.entropy();
      estimator.draw(vae.symbols(tokens), scores, q);
      if (encoderRate === 0) return scores;
      // The gradient of E[preferences] + β H is Cov(z, preferences - β scores).
      const exact = q.covariance(addInto(preferences, scores, -entropyWeight));
      return addInto(scores.fill(0), exact, 1 / batch.length);
    });

    if (encoderRate === 0) return { ...parts, reconstruction: estimator.fitDecoder(decoderRate) };
    if (options.schedule === 'em') {
      // The value is from before the decoder has seen these trees, as under joint updates.
      parts.reconstruction = estimator.fitDecoder(decoderRate);
      for (let step = 1; step < options.emSteps; step++) estimator.fitDecoder(decoderRate);
      estimator.estimate(gradients, 0);
    } else {
      parts.reconstruction = estimator.estimate(gradients, decoderRate);
    }
    seed(gradients);
    return parts;
  });
}

export interface Target {
  tokens: Token[];
  /** The arc marginals to imitate, where there is a start model. */
  marginals?: ArcMatrix;
}

/** Lowers the cross-entropy from the targets to q, log Z - E_target[score], and returns it. */
export function imitationStep(vae: Vae, batch: Target[], rate: number): number {
  return vae.encoder.parameters.ascend(rate, () => {
    const { matrices, seed } = vae.encoder.score(batch.map(({ tokens }) => tokens));
    let crossEntropy = 0;
    batch.forEach(({ tokens, marginals = new Float64Array() }, index) => {
      const scores = vae.preferences.scores(tokens, matrices[index]);
      const q = vae.posterior(scores, tokens.length);
      crossEntropy += q.logPartition - dot(marginals, scores);
      addInto(scores.fill(0), marginals, 1 / batch.length);
      addInto(scores, q.marginals(), -1 / batch.length);
    });
    seed(matrices);
    return crossEntropy;
  });
}
