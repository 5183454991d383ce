import { describe, expect, test } from 'vitest';
import { bestLeaves } from '../../../src-shared/charts/best.ts';
import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { arcCount, bestTree, eisner, headsOf } from '../../../src-shared/charts/eisner.ts';
import { marginalRelaxation, softmaxRelaxation } from '../../../src-shared/charts/relaxations.ts';
import { thin } from '../../../src-shared/charts/thinning.ts';
import { Random } from '../../../src-shared/random.ts';
import { allTrees, arcsOf, enumerate, sum, treeScore } from '../../support/enumeration.ts';
import { expectClose, finiteDifferences, randomArray } from '../../support/numbers.ts';

const LENGTH = 6;
const scores = randomArray(new Random(1), arcCount(LENGTH), 1.5);
const thinned = (sizes, random) => {
  const { circuit, logWeights } = thin(eisner(LENGTH), scores, sizes, random);
  return { circuit, leaves: Float64Array.of(...scores, ...logWeights) };
};

describe.each([
  ['Stochastic Softmax', marginalRelaxation],
  ['Corro and Titov', softmaxRelaxation],
])('%s', (_name, relax) => {
  test.each([
    ['the whole chart', { circuit: eisner(LENGTH), leaves: scores }],
    ['a randomized chart', thinned({ top: 1, tail: 1 }, new Random(2))],
  ])('its gradient matches finite differences on %s', (_chart, { circuit, leaves }) => {
    const weights = randomArray(new Random(3), leaves.length);
    const objective = (at) =>
      sum(relax(circuit, at).leaves.map((use, leaf) => use * weights[leaf]));
    expectClose(
      relax(circuit, leaves).backward(weights),
      finiteDifferences(objective, leaves),
      1e-7,
    );
  });

  test('it becomes the best tree as the temperature falls', () => {
    const hard = new Float64Array(scores.length);
    for (const arc of arcsOf(bestTree(scores, LENGTH))) hard[arc] = 1;
    const soft = (temperature) =>
      relax(
        eisner(LENGTH),
        scores.map((score) => score / temperature),
      ).leaves;
    expectClose(soft(0.001), hard, 1e-6);
    expect(Math.max(...soft(1))).toBeLessThan(0.9);
    expectClose([sum(soft(1))], [LENGTH]);
  });
});

describe('randomized dynamic programming', () => {
  const exact = enumerate(LENGTH, (heads) => treeScore(scores, heads));
  const trees = new TreeDistribution();

  test.each([
    { top: 1, tail: 1 },
    { top: 2, tail: 2 },
  ])('its estimate of Z is unbiased at %o', (sizes) => {
    const random = new Random(4);
    const ratios = Array.from({ length: 8000 }, () => {
      const { circuit, leaves } = thinned(sizes, random);
      return Math.exp(trees.load(circuit, leaves).logPartition - exact.logPartition);
    });
    const mean = sum(ratios) / ratios.length;
    const error = Math.sqrt(sum(ratios.map((ratio) => (ratio - mean) ** 2))) / ratios.length;
    expect(error).toBeGreaterThan(1e-4);
    expect(error).toBeLessThan(0.02);
    expect(Math.abs(mean - 1)).toBeLessThan(4 * error);
  });

  test('it is exact when K covers every split', () => {
    const { circuit, leaves } = thinned({ top: LENGTH, tail: 1 }, new Random(5));
    expectClose([trees.load(circuit, leaves).logPartition], [exact.logPartition]);
    expectClose(trees.marginals(), exact.marginals);
  });

  test('its hard sample is always a tree', () => {
    const random = new Random(6);
    const valid = new Set(allTrees(LENGTH).map(String));
    for (let draw = 0; draw < 200; draw++) {
      const { circuit, leaves } = thinned({ top: 1, tail: 1 }, random);
      expect(valid.has(String(headsOf(bestLeaves(circuit, leaves), LENGTH)))).toBe(true);
    }
  });
});
