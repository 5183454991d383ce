import { beforeAll, describe, expect, test } from 'vitest';
import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { arcCount, eisner } from '../../../src-shared/charts/eisner.ts';
import { resolveOptions } from '../../../src-shared/options.ts';
import { Random } from '../../../src-shared/random.ts';
import { Priors } from '../../../src-main/models/priors/priors.ts';
import { VAE_OPTIONS } from '../../../src-main/models/rnng-vae/description.ts';
import {
  gradientVariance,
  importanceWeightedLogLikelihood,
} from '../../../src-main/models/rnng-vae/diagnostics.ts';
import { createEstimator } from '../../../src-main/models/rnng-vae/estimators.ts';
import { perturbAndParse } from '../../../src-main/models/rnng-vae/perturbation.ts';
import { Preferences } from '../../../src-main/models/rnng-vae/preferences.ts';
import { elboStep } from '../../../src-main/models/rnng-vae/steps.ts';
import { Vae } from '../../../src-main/models/rnng-vae/vae.ts';
import { useBackend } from '../../../src-main/tensors/backend.ts';
import { allTrees, enumerate, logSumExp, sum, treeScore } from '../../support/enumeration.ts';
import { tokensOf } from '../../support/models.ts';
import { expectClose, finiteDifferences, randomArray } from '../../support/numbers.ts';
import { fastestBackend } from '../../support/tensors.ts';

const TOKENS = tokensOf('DET NOUN VERB NOUN');
const LENGTH = TOKENS.length;
const SCORES = randomArray(new Random(1), arcCount(LENGTH));
const optionsWith = (settings) =>
  resolveOptions(VAE_OPTIONS, {
    size: 8,
    stack: 'lstm',
    buffer: 'lstm',
    priors: 'none',
    preset: 'priors-only',
    temperature: 1,
    ...settings,
  });

let vae;
/** log p(x, z) of each tree, by its heads. */
let logJoint;

beforeAll(async () => {
  await useBackend(fastestBackend);
  const options = optionsWith({});
  vae = new Vae(
    { sentences: [TOKENS], random: new Random(5) },
    new Preferences(
      Priors.fit([TOKENS], options, () => {}),
      options,
    ),
    options,
  );
  // A new decoder is nearly indifferent between trees, which would leave little to estimate.
  const saved = vae.save({ withOptimiser: false });
  saved.decoder.arrays.actions = saved.decoder.arrays.actions.map((weights) =>
    weights.map((w) => 10 * w),
  );
  vae = new Vae(saved, vae.preferences, options);
  const plan = vae.decoder.newPlan(LENGTH * allTrees(LENGTH).length);
  for (const heads of allTrees(LENGTH)) plan.addTree(vae.symbols(TOKENS), heads);
  const { logProbabilities } = vae.decoder.run(plan, 0, 0);
  logJoint = (heads) =>
    logProbabilities[allTrees(LENGTH).findIndex((tree) => `${tree}` === `${heads}`)];
});

/** The mean estimate over `copies` of the sentence. One seed gives one noise. */
function estimate(settings, scores = SCORES, { copies = 1, seed = 3 } = {}) {
  const estimator = createEstimator({
    decoder: vae.decoder,
    sentences: copies,
    words: copies * LENGTH,
    options: { ...optionsWith({}), ...settings },
    random: new Random(seed),
  });
  const q = new TreeDistribution().load(eisner(LENGTH), scores);
  for (let copy = 0; copy < copies; copy++) estimator.draw(vae.symbols(TOKENS), scores, q);
  const gradient = new Float64Array(scores.length);
  const value = estimator.estimate(Array(copies).fill(gradient), 0) / copies;
  return { value, gradient };
}

const hardTree = (settings, seed) =>
  perturbAndParse(SCORES, LENGTH, { ...optionsWith({}), ...settings }, new Random(seed)).heads;

test('the score function’s mean is the enumerated gradient', () => {
  const expectation = (scores) => {
    const { trees, probabilities } = enumerate(LENGTH, (heads) => treeScore(scores, heads));
    return sum(trees.map((heads, k) => probabilities[k] * logJoint(heads)));
  };
  const exact = finiteDifferences(expectation, SCORES);
  const { value, gradient } = estimate({ estimator: 'score-function' }, SCORES, { copies: 8000 });
  expect(Math.max(...exact.map(Math.abs))).toBeGreaterThan(0.08);
  expectClose(gradient, exact, 0.008);
  expectClose([value], [expectation(SCORES)], 0.002);
});

describe.each([
  { relaxation: 'stochastic-softmax' },
  { relaxation: 'corro-titov' },
  { relaxation: 'stochastic-softmax', topK: 1, tailSamples: 1 },
  { relaxation: 'corro-titov', topK: 1, tailSamples: 1 },
])('perturbed estimators with %o', (chart) => {
  const relaxed = { ...chart, estimator: 'relaxed' };

  test('straight-through has the discrete value and the relaxed gradient', () => {
    for (const seed of [1, 2, 3]) {
      const result = estimate({ ...chart, estimator: 'straight-through' }, SCORES, { seed });
      expectClose([result.value], [logJoint(hardTree(chart, seed))], 1e-6);
      expectClose(result.gradient, estimate(relaxed, SCORES, { seed }).gradient);
    }
  });

  test('the relaxed gradient matches finite differences', () => {
    const { gradient } = estimate(relaxed);
    expect(Math.max(...gradient.map(Math.abs))).toBeGreaterThan(0.02);
    expectClose(
      gradient,
      finiteDifferences((at) => estimate(relaxed, at).value, SCORES, 0.002),
      0.001,
    );
  });

  test('the relaxed value tends to the discrete one as the temperature falls', () => {
    const gap = (temperature) => {
      const settings = { ...relaxed, temperature };
      return Math.abs(estimate(settings).value - logJoint(hardTree(settings, 3)));
    };
    expect(gap(1)).toBeGreaterThan(0.01);
    expect(gap(0.002)).toBeLessThan(1e-4);
  });
});

test('the importance-weighted likelihood approaches the enumerated one', () => {
  const exact = logSumExp(allTrees(LENGTH).map(logJoint));
  const gap = (samples, copies) =>
    exact - sum(importanceWeightedLogLikelihood(vae, Array(copies).fill(TOKENS), samples)) / copies;
  expect(gap(1, 2000)).toBeGreaterThan(0.03);
  expect(gap(1, 2000)).toBeGreaterThan(3 * gap(10, 500));
  expect(Math.abs(gap(5000, 2))).toBeLessThan(0.015);
});

test('more samples lower the measured variance of the gradient', () => {
  const variance = (samples) =>
    gradientVariance(vae, Array(200).fill(TOKENS), optionsWith({ samples }));
  expect(variance(2) / variance(16)).toBeGreaterThan(6);
});

test.each(['joint', 'em'])(
  '%s updates of the encoder close the gap to the likelihood',
  (schedule) => {
    const options = optionsWith({ schedule, decoderRate: 0, encoderRate: 0.01 });
    const learner = new Vae(vae.save({ withOptimiser: false }), vae.preferences, options);
    const gap = () => {
      const [scores] = learner.arcScores([TOKENS]);
      const { trees, probabilities, entropy } = enumerate(LENGTH, (heads) =>
        treeScore(scores, heads),
      );
      const elbo = entropy + sum(trees.map((heads, k) => probabilities[k] * logJoint(heads)));
      return logSumExp(trees.map(logJoint)) - elbo;
    };
    const before = gap();
    const random = new Random(4);
    for (let step = 0; step < 120; step++)
      elboStep(learner, Array(16).fill(TOKENS), options, random);
    expect(gap()).toBeGreaterThan(0);
    expect(gap()).toBeLessThan(before / 2);
  },
);
