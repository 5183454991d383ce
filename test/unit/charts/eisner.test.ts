import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { arcCount, bestTree, eisner, headsOf } from '../../../src-shared/charts/eisner.ts';
import { Random } from '../../../src-shared/random.ts';
import { treeProblem } from '../../../src-shared/treebank/dependency-tree.ts';
import { allTrees, enumerate, logSumExp, sum, treeScore } from '../../support/enumeration.ts';
import { expectClose, finiteDifferences, randomArray } from '../../support/numbers.ts';

const distributionOf = (scores, length) => new TreeDistribution().load(eisner(length), scores);

const sentences = (longest, spreads) =>
  fc
    .tuple(fc.integer({ min: 1, max: longest }), fc.constantFrom(...spreads), fc.nat())
    .map(([length, spread, seed]) => ({
      length,
      scores: randomArray(new Random(seed), arcCount(length), spread),
    }));

test('unit weights count the trees', () => {
  const counts = [1, 2, 3, 4, 5, 6, 7].map((length) =>
    Math.round(Math.exp(distributionOf(new Float64Array(arcCount(length)), length).logPartition)),
  );
  expect(counts).toEqual([1, 2, 7, 30, 143, 728, 3876]);
  expect(allTrees(6)).toHaveLength(728);
});

describe('against enumeration', () => {
  test('log Z, marginals, entropy and the best tree', async () => {
    await fc.assert(
      fc.property(sentences(6, [1, 5, 50, 150, 500, 2000]), ({ length, scores }) => {
        const expected = enumerate(length, (heads) => treeScore(scores, heads));
        const chart = distributionOf(scores, length);
        expectClose([chart.logPartition], [expected.logPartition]);
        expectClose(chart.marginals(), expected.marginals);
        expectClose([chart.entropy()], [expected.entropy], 1e-8);
        const best = expected.weights.indexOf(Math.max(...expected.weights));
        expect(bestTree(scores, length)).toEqual(expected.trees[best]);
      }),
    );
  });

  test('the gradient of the entropy', async () => {
    await fc.assert(
      fc.property(sentences(6, [1, 4]), ({ length, scores }) => {
        const entropy = (at) => enumerate(length, (heads) => treeScore(at, heads)).entropy;
        const gradient = distributionOf(scores, length).covariance(scores);
        expectClose(
          gradient.map((value) => -value),
          finiteDifferences(entropy, scores),
          1e-6,
        );
      }),
      { numRuns: 12 },
    );
  });

  test('forbidden arcs', () => {
    const scores = randomArray(new Random(3), arcCount(5)).map((s) => (s < -0.5 ? -Infinity : s));
    const expected = enumerate(5, (heads) => treeScore(scores, heads));
    const chart = distributionOf(scores, 5);
    expectClose(chart.marginals(), expected.marginals);
    expectClose([chart.entropy()], [expected.entropy]);
    expect(chart.covariance(scores).every(Number.isFinite)).toBe(true);
  });

  test.each([4, 6])('samples of %i words follow the distribution', (length) => {
    const random = new Random(5);
    const scores = randomArray(random, arcCount(length), 1.5);
    const { trees, probabilities } = enumerate(length, (heads) => treeScore(scores, heads));
    const chart = distributionOf(scores, length);
    const draws = 60_000;
    const seen = Map.groupBy(Array.from({ length: draws }), () =>
      headsOf(chart.sample(random), length).join(),
    );
    const counts = trees.map((heads) => seen.get(heads.join())?.length ?? 0);
    expect(sum(counts)).toBe(draws);
    const chiSquare = sum(
      counts.map(
        (count, k) => (count - draws * probabilities[k]) ** 2 / (draws * probabilities[k]),
      ),
    );
    expect(chiSquare).toBeLessThan(trees.length + 5 * Math.sqrt(2 * trees.length));
  });
});

/** Eisner's recursion in log space. `plus` is logSumExp, or a maximum. */
function logSpaceTotal(scores, length, plus) {
  const table = () => Array.from({ length: length + 1 }, () => new Float64Array(length + 1));
  const [open, complete] = [table(), table()];
  const over = (first, last, term) => {
    const terms = [];
    for (let k = first; k <= last; k++) terms.push(term(k));
    return plus(terms);
  };
  for (let width = 1; width < length; width++) {
    for (let i = 1, j = i + width; j <= length; i++, j++) {
      const joined = over(i, j - 1, (k) => complete[i][k] + complete[j][k + 1]);
      open[i][j] = joined + scores[i * (length + 1) + j];
      open[j][i] = joined + scores[j * (length + 1) + i];
      complete[i][j] = over(i + 1, j, (k) => open[i][k] + complete[k][j]);
      complete[j][i] = over(i, j - 1, (k) => open[j][k] + complete[k][i]);
    }
  }
  return over(1, length, (root) => scores[root] + complete[root][1] + complete[root][length]);
}

test('300 words with scores of ±50 agree with log space', () => {
  const length = 300;
  const random = new Random(11);
  const scores = randomArray(random, arcCount(length), 50);
  const direction = randomArray(random, arcCount(length));
  const chart = distributionOf(scores, length);
  const along = (vector, step) =>
    logSpaceTotal(
      scores.map((score, arc) => score + step * vector[arc]),
      length,
      logSumExp,
    );
  const dot = (first, second) => sum(first.map((value, arc) => value * second[arc]));

  const logPartition = along(direction, 0);
  expectClose([chart.logPartition], [logPartition], 1e-12);
  // The first and second derivatives of log Z are the marginals and their covariance.
  const step = 1e-3;
  const [up, down] = [along(direction, step), along(direction, -step)];
  expectClose([dot(chart.marginals(), direction)], [(up - down) / (2 * step)], 1e-5);
  expectClose(
    [dot(chart.covariance(direction), direction)],
    [(up - 2 * logPartition + down) / step ** 2],
    1e-4,
  );
  const expectedScore = (along(scores, 1e-5) - along(scores, -1e-5)) / 2e-5;
  expectClose([chart.entropy()], [logPartition - expectedScore], 1e-5);
  expectClose(
    [treeScore(scores, bestTree(scores, length))],
    [logSpaceTotal(scores, length, (terms) => Math.max(...terms))],
  );
  const drawn = headsOf(chart.sample(random), length);
  expect(treeProblem(drawn)).toBeUndefined();
  // A sample's surprise is near the entropy.
  expect(logPartition - treeScore(scores, drawn)).toBeLessThan(chart.entropy() + 30);
});

test.each([50, -50])('300 words that all score %i stay in range', (score) => {
  const at = (value) => distributionOf(new Float64Array(arcCount(300)).fill(value), 300);
  const [shifted, plain] = [at(score), at(0)];
  expectClose([shifted.logPartition], [plain.logPartition + 300 * score]);
  expectClose(shifted.marginals(), plain.marginals());
});

test('every word has one head, and the best score is at most log Z', async () => {
  await fc.assert(
    fc.property(sentences(30, [1, 50]), ({ length, scores }) => {
      const chart = distributionOf(scores, length);
      const marginals = chart.marginals();
      const headMass = Array.from({ length }, (_, index) =>
        sum(marginals.filter((_, arc) => arc % (length + 1) === index + 1)),
      );
      expectClose(headMass, Array(length).fill(1));
      expect(treeScore(scores, bestTree(scores, length))).toBeLessThan(chart.logPartition + 1e-9);
    }),
    { numRuns: 40 },
  );
});
