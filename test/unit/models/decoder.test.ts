import { beforeAll, expect, test } from 'vitest';
import { Random } from '../../../src-shared/random.ts';
import { Decoder } from '../../../src-main/models/rnng-vae/decoder.ts';
import { generate } from '../../../src-main/models/rnng-vae/generate.ts';
import { Lexicon } from '../../../src-main/models/rnng-vae/lexicon.ts';
import * as transitions from '../../../src-main/models/rnng-vae/transitions.ts';
import { useBackend } from '../../../src-main/tensors/backend.ts';
import { Parameters } from '../../../src-main/tensors/parameters.ts';
import { allTrees, allTuples, sum } from '../../support/enumeration.ts';
import { tokensOf } from '../../support/models.ts';
import { expectClose } from '../../support/numbers.ts';
import { expectGradientsToMatch, fastestBackend, onEachBackend } from '../../support/tensors.ts';

const { actionsOf, treeOfActions, ACTION_COUNT, GENERATE } = transitions;

const VARIANTS = [
  { stack: 'lstm', buffer: 'lstm', generates: 'words' },
  { stack: 'feed-forward', buffer: 'none', generates: 'tags' },
  { stack: 'lstm', buffer: 'window', generates: 'tags-words' },
];

function decoderOf(parameters, variant, text) {
  const options = { ...variant, size: 6, reads: 'tags', vocabulary: 10 };
  const lexicon = Lexicon.of([tokensOf(text)], options);
  return { decoder: new Decoder(parameters, lexicon, options), symbols: lexicon.classOf.length };
}

/** A decoder over two or three symbols that prefers to stop, so that its mass is soon spent. */
function terseDecoder(variant) {
  const parameters = new Parameters(new Random(3));
  decoderOf(parameters, variant, 'a/NOUN');
  const saved = parameters.save({ withOptimiser: false });
  saved.arrays.actionBias = [new Float32Array(ACTION_COUNT).fill(-2, GENERATE, GENERATE + 1)];
  return decoderOf(new Parameters(saved), variant, 'a/NOUN');
}

function probabilitiesOf(decoder, derivations) {
  const plan = decoder.newPlan(sum(derivations.map(([symbols]) => symbols.length)));
  for (const [symbols, heads] of derivations) plan.addTree(symbols, heads);
  return [...decoder.run(plan, 0, 0).logProbabilities].map(Math.exp);
}

const allDerivations = (length, symbols) =>
  allTuples(length, symbols).flatMap((sentence) =>
    allTrees(length).map((heads) => [sentence, heads]),
  );

beforeAll(() => useBackend(fastestBackend));

test('each tree has its own derivation', () => {
  for (const heads of allTrees(6)) expect(treeOfActions(actionsOf(heads))).toEqual(heads);
});

test.each(VARIANTS)('probabilities sum to 1 as the length bound grows: %o', (variant) => {
  const { decoder, symbols } = terseDecoder(variant);
  let missing = 1;
  for (let length = 1; length <= (symbols > 2 ? 4 : 5); length++) {
    const before = missing;
    missing -= sum(probabilitiesOf(decoder, allDerivations(length, symbols)));
    expect(missing).toBeGreaterThan(0);
    expect(missing).toBeLessThan(0.6 * before);
  }
  expect(missing).toBeLessThan(0.005);
});

test.each(VARIANTS)('sharing work between derivations changes nothing: %o', (variant) => {
  const { decoder } = decoderOf(new Parameters(new Random(4)), variant, 'a/NOUN b/VERB');
  const derivations = new Random(5)
    .shuffled([...allDerivations(4, 2), ...allDerivations(2, 3)])
    .slice(0, 80);
  const alone = derivations.flatMap((derivation) => probabilitiesOf(decoder, [derivation]));
  expectClose(probabilitiesOf(decoder, derivations).map(Math.log), alone.map(Math.log), 1e-5);
});

test('generated sentences follow the decoder’s probabilities', () => {
  const { decoder, symbols } = terseDecoder(VARIANTS[2]);
  const random = new Random(6);
  const draws = Array.from({ length: 2000 }, () => generate(decoder, random));
  const seen = Map.groupBy(draws, (draw) => String([draw.symbols, draw.heads]));
  const derivations = [1, 2].flatMap((length) => allDerivations(length, symbols));
  const deviations = probabilitiesOf(decoder, derivations).flatMap((probability, k) => {
    const expected = draws.length * probability;
    const count = seen.get(String(derivations[k]))?.length ?? 0;
    return expected < 5 ? [] : (count - expected) ** 2 / expected;
  });
  // Pearson's statistic needs some five draws a cell. Its mean is then the number of cells.
  expect(deviations.length).toBeGreaterThan(6);
  expect(sum(deviations)).toBeLessThan(deviations.length + 4 * Math.sqrt(2 * deviations.length));
});

onEachBackend('the decoder', () => {
  test.each(VARIANTS)('its gradients match finite differences: %o', (variant) => {
    expectGradientsToMatch((parameters) => {
      const { decoder } = decoderOf(parameters, variant, 'a/NOUN b/VERB');
      const plan = decoder.newPlan(14);
      plan.addTree([1, 2, 1, 0, 2], [2, 0, 5, 3, 2]);
      plan.addTree([1, 2, 1, 0, 2], [2, 0, 2, 5, 2]);
      plan.addTree([2, 2, 1, 1], [0, 1, 2, 3]);
      return (tape) => 0.25 * sum(decoder.score(plan, 0.25, tape).logProbabilities);
    });
  });
});
