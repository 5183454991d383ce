import { bestTree } from '../../../src-shared/charts/eisner.ts';
import { Random } from '../../../src-shared/random.ts';
import { ROOT } from '../../../src-shared/treebank/sentence.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { addInto, dot } from '../vectors.ts';
import { evenSample, wordCount } from '../training-set.ts';
import { createEstimator, type EstimatorOptions } from './estimators.ts';
import type { Vae } from './vae.ts';

// Measurements that need no gold. They draw from a generator of their own, so taking them does not
// change the run.

const DIAGNOSTICS_SEED = 1;
const DERIVATIONS_AT_ONCE = 512;
const PROBED_SENTENCES = 400;
const VARIANCE_DRAWS = 4;
const VARIANCE_SENTENCES = 50;
const IMPORTANCE_SAMPLES = 20;
const SHORTEST_TELLING = 5;

/**
 * log p(x) of each sentence, from the decoder alone: the mean of p(x, z) / q(z) over exact samples
 * from q. It is a lower bound in expectation, and tightens as `samples` grows.
 */
export function importanceWeightedLogLikelihood(vae: Vae, sentences: Token[][], samples: number) {
  const random = new Random(DIAGNOSTICS_SEED);
  const logLikelihoods: number[] = [];
  const step = Math.ceil(DERIVATIONS_AT_ONCE / samples);
  for (let start = 0; start < sentences.length; start += step) {
    const batch = sentences.slice(start, start + step);
    const plan = vae.decoder.newPlan(wordCount(batch) * samples);
    const logQ = vae.arcScores(batch).flatMap((scores, index) => {
      const symbols = vae.symbols(batch[index]);
      const q = vae.posterior(scores, symbols.length);
      return Array.from({ length: samples }, () => {
        const arcs = q.sample(random);
        plan.addTree(symbols, vae.decoder.trees.headsOf(arcs, symbols.length));
        return arcs.reduce((sum, arc) => sum + scores[arc], -q.logPartition);
      });
    });
    const logWeights = addInto(vae.decoder.run(plan, 0, 0).logProbabilities, logQ, -1);
    for (let first = 0; first < logWeights.length; first += samples) {
      const own = logWeights.subarray(first, first + samples);
      const top = own.reduce((most, weight) => Math.max(most, weight));
      const total = own.reduce((sum, weight) => sum + Math.exp(weight - top), 0);
      logLikelihoods.push(top + Math.log(total / samples));
    }
  }
  return logLikelihoods;
}

/** The estimator's variance, summed over the arc scores, per word. */
export function gradientVariance(
  vae: Vae,
  sentences: Token[][],
  options: EstimatorOptions,
): number {
  const random = new Random(DIAGNOSTICS_SEED);
  const scores = vae.arcScores(sentences);
  const blank = () => scores.map(({ length }) => new Float64Array(length));
  const words = wordCount(sentences);
  const setting = { decoder: vae.decoder, sentences: sentences.length, words, options, random };
  const sums = blank();
  let squares = 0;
  for (let draw = 0; draw < VARIANCE_DRAWS; draw++) {
    const estimator = createEstimator(setting);
    sentences.forEach((tokens, index) => {
      const q = vae.posterior(scores[index], tokens.length);
      estimator.draw(vae.symbols(tokens), scores[index], q);
    });
    const gradients = blank();
    estimator.estimate(gradients, 0);
    gradients.forEach((gradient, index) => {
      addInto(sums[index], gradient);
      squares += dot(gradient, gradient);
    });
  }
  const squaredMeans = sums.reduce((total, sum) => total + dot(sum, sum), 0) / VARIANCE_DRAWS;
  // An estimate is of the batch's mean, so each sentence's share is scaled back up.
  return ((squares - squaredMeans) / (VARIANCE_DRAWS - 1)) * (sentences.length ** 2 / words);
}

/** How chain-like the parses are, in percent. Short sentences would be chains in any case. */
export function chainLikeness(vae: Vae, sentences: Token[][]): Record<string, number> {
  const long = sentences.filter(({ length }) => length >= SHORTEST_TELLING);
  if (long.length === 0) return {};
  const parses = vae
    .arcProbabilities(long)
    .map((arcs, index) => bestTree(arcs, long[index].length));
  let [underNext, underPrevious] = [0, 0];
  for (const heads of parses) {
    heads.forEach((head, index) => {
      if (head === index + 2) underNext++;
      else if (head === index && head !== ROOT) underPrevious++;
    });
  }
  const percent = (count: number) => (100 * count) / (wordCount(long) - long.length);
  return {
    neighbourShare: percent(underNext + underPrevious),
    chainAgreement: percent(Math.max(underNext, underPrevious)),
  };
}

/** A sample of the training sentences, for measurements. */
export const probeOf = (sentences: Token[][]) =>
  evenSample(sentences, PROBED_SENTENCES / sentences.length);

/** By the keys of METRICS. */
export function diagnose(
  vae: Vae,
  probe: Token[][],
  heldOut: Token[][],
  options: EstimatorOptions,
) {
  const values: Record<string, number> = {};
  const few = evenSample(probe, VARIANCE_SENTENCES / probe.length);
  values.gradientVariance = gradientVariance(vae, few, options);
  if (heldOut.length > 0) {
    const logLikelihoods = importanceWeightedLogLikelihood(vae, heldOut, IMPORTANCE_SAMPLES);
    values.perplexity = Math.exp(
      -logLikelihoods.reduce((sum, each) => sum + each) / wordCount(heldOut),
    );
  }
  return values;
}
