import { describe, expect, test } from 'vitest';
import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { eisner } from '../../../src-shared/charts/eisner.ts';
import { collapseWarning, METRICS } from '../../../src-shared/metrics.ts';
import { Random } from '../../../src-shared/random.ts';
import { treeProblem } from '../../../src-shared/treebank/dependency-tree.ts';
import { dot } from '../../../src-main/models/vectors.ts';
import { MODELS } from '../../../src-main/models/registry.ts';
import { fitRuleWeight, followsRule } from '../../../src-main/models/rnng-vae/regularization.ts';
import { decodeSnapshot, encodeSnapshot } from '../../../src-main/models/snapshot.ts';
import { wordCount } from '../../../src-main/models/training-set.ts';
import { uasOf } from '../../../bench/support/treebanks.ts';
import { sum } from '../../support/enumeration.ts';
import { sample, sampleTokens, tokensOf, train } from '../../support/models.ts';
import { hasNative } from '../../support/tensors.ts';

const SMALL = { size: 12, epochs: 1, batch: 8, maxLength: 10, maxWords: 2500, minWords: 0 };
const FEW = sampleTokens.slice(0, 40);
const stored = (snapshot) => decodeSnapshot(encodeSnapshot(snapshot));
const withoutSpeed = (points) => points.map((point) => ({ ...point.values, wordsPerSecond: 0 }));
const valuesOf = (points, key) => points.flatMap(({ values }) => values[key] ?? []);

describe.each(MODELS.filter(({ trees }) => trees === 'dependency').map(({ name }) => name))(
  '%s',
  (name) => {
    const settings = { 'rnng-vae': SMALL, dmv: { maxWords: 2500 } }[name];

    test('parses any sentence into a tree, and alike after saving', async () => {
      const { model, options, parser } = await train(name, sampleTokens, settings);
      const sentences = [...FEW, tokensOf('new/NEW'), sampleTokens.slice(0, 12).flat()];
      const trees = parser.parse(sentences);
      trees.forEach(({ heads }, index) => {
        expect(heads).toHaveLength(sentences[index].length);
        expect(heads).toContain(0);
        expect(treeProblem(heads)).toBeUndefined();
      });
      expect(model.load(stored(parser.save()), options).parse(sentences)).toEqual(trees);
    });
  },
);

test.each(MODELS.filter(({ options }) => 'priors' in options))(
  '$name says where its snapshot keeps the priors',
  async ({ name, priorsIn }) => {
    const untrained = { size: 12, epochs: 0, start: 'none', decoderEpochs: 0 };
    const settings = { ...(name === 'rnng-vae' && untrained), rules: 'ADP > NOUN : 3' };
    const { parser } = await train(name, FEW.slice(0, 8), settings);
    expect(priorsIn(stored(parser.save())).rules).toContain('ADP > NOUN : 3');
  },
);

test.each([
  ['dmv', { maxWords: 2500 }],
  [
    'rnng-vae',
    { ...SMALL, ruleShare: 0.9, estimator: 'relaxed', topK: 2, cooling: 0.5, epochs: 2 },
  ],
])('%s continues from a checkpoint to the same result', async (name, settings) => {
  const whole = await train(name, sampleTokens, settings);
  const { state, randomState } = whole.checkpoints.at(-2);
  const random = Object.assign(new Random(99), { state: randomState });
  const resumed = await train(name, sampleTokens, settings, { random, resumeFrom: stored(state) });
  expect(resumed.parser.save()).toEqual(whole.parser.save());
  expect(resumed.points.length).toBeLessThan(whole.points.length / 3);
  expect(withoutSpeed(resumed.points)).toEqual(
    withoutSpeed(whole.points.slice(-resumed.points.length)),
  );
});

describe('the VAE', () => {
  test('its ELBO rises, its perplexity falls, and it parses the sample well', async () => {
    const { points, parser, notes } = await train('rnng-vae', sampleTokens, {
      ...SMALL,
      epochs: 2,
    });
    const joint = points.filter(({ phase }) => phase === points.at(-1).phase);
    const [elbo, perplexity] = ['elbo', 'perplexity'].map((key) => valuesOf(joint, key));
    expect(sum(elbo.slice(4))).toBeGreaterThan(sum(elbo.slice(0, 4)));
    expect(perplexity.at(-1)).toBeLessThan(perplexity[0]);
    expect(uasOf(parser, sample.slice(0, 300))).toBeGreaterThan(75);
    expect(Object.keys(METRICS)).toEqual(expect.arrayContaining(Object.keys(joint.at(-1).values)));
    expect(notes.join()).not.toMatch(/collapsed/);
  });

  test('the seed decides the result', async () => {
    const weightsUnder = async (seed) =>
      (
        await train(
          'rnng-vae',
          FEW,
          { ...SMALL, batch: 2, start: 'none', decoderEpochs: 0 },
          { random: new Random(seed) },
        )
      ).parser.save();
    expect(await weightsUnder(0)).toEqual(await weightsUnder(0));
    expect(await weightsUnder(0)).not.toEqual(await weightsUnder(1));
  });

  test.each([
    { preset: 'proposal' },
    {
      preset: 'priors-only',
      encoder: 'feed-forward',
      estimator: 'straight-through',
      schedule: 'em',
    },
    { generates: 'tags-words', buffer: 'window', reads: 'all', entropyWeight: 3 },
  ])('trains on two words, and generates sentences: %o', async (settings) => {
    const corpus = ['birds/NOUN sing/VERB', 'rain/NOUN'].map(tokensOf);
    const { parser } = await train('rnng-vae', corpus, {
      size: 4,
      epochs: 1,
      decoderRate: 0.05,
      ...settings,
    });
    const random = new Random(1);
    const lengths = Array.from({ length: 20 }, () => parser.sample(random)?.words.length);
    expect(lengths.filter((length) => length <= 2).length).toBeGreaterThan(15);
  });

  test('a loss that is no number stops training with a remedy', async () => {
    const training = train('rnng-vae', FEW, { ...SMALL, start: 'none', decoderRate: 1e30 });
    await expect(training).rejects.toThrow(/diverged.*NaN.*Lower encoderRate and decoderRate/);
  });

  test('chains raise the collapse alarm', async () => {
    const settings = {
      ...SMALL,
      start: 'none',
      epochs: 0,
      decoderEpochs: 0,
      rules: '* > * before adjacent : 30',
    };
    expect((await train('rnng-vae', FEW, settings)).notes.at(-1)).toMatch(/collapsed into chains/);
    expect(collapseWarning({ entropy: 0.001 })).toMatch(/one tree/);
    expect(collapseWarning({ entropy: 0.3, neighbourShare: 55 })).toBeUndefined();
  });

  test.skipIf(!hasNative)('no tensor outlives its step', async () => {
    const { binding } = await import('../../../src-main/tensors/native.ts');
    const counts = [];
    const settings = { ...SMALL, preset: 'proposal', estimator: 'straight-through', epochs: 3 };
    await train('rnng-vae', FEW, settings, {
      checkpoint: (state) => (state(), counts.push(binding.getNumOfTensors())),
    });
    expect(counts).toEqual(Array(3).fill(counts[0]));
  });
});

describe('posterior regularization', () => {
  const shareUnder = (probabilities, sentences) =>
    sum(probabilities.map((arcs, index) => dot(arcs, followsRule(sentences[index])))) /
    wordCount(sentences);
  const shareAt = (weight) =>
    shareUnder(
      FEW.map((tokens) => {
        const scores = followsRule(tokens).map((follows) => follows * weight);
        return new TreeDistribution().load(eisner(tokens.length), scores).marginals();
      }),
      FEW,
    );
  const fit = (bound, from = 0) =>
    fitRuleWeight(
      FEW,
      FEW.map((tokens) => followsRule(tokens).map((follows) => follows * from)),
      from,
      bound,
    );

  test.each([0, 8])('meets its bound exactly, starting from λ = %i', (from) => {
    expect(shareAt(0)).toBeLessThan(0.5);
    expect(shareAt(fit(0.8, from))).toBeCloseTo(0.8, 3);
  });

  test('does nothing where the bound already holds', () => {
    expect(fit(0.05, 3)).toBe(0);
  });

  test('holds for a trained model', async () => {
    const settings = {
      ...SMALL,
      preset: 'priors-only',
      priors: 'none',
      epochs: 1,
      maxLength: 40,
      ruleShare: 0.8,
    };
    const { parser } = await train('rnng-vae', FEW, settings);
    expect(shareUnder(parser.arcProbabilities(FEW), FEW)).toBeGreaterThan(0.799);
  });
});
