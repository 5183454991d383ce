import { expect, test } from 'vitest';
import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { eisnerWithValence } from '../../../src-shared/charts/valence.ts';
import { Random } from '../../../src-shared/random.ts';
import { Grammar } from '../../../src-main/models/dmv/grammar.ts';
import { allTrees, allTuples, enumerate, sum } from '../../support/enumeration.ts';
import { sampleTokens, train } from '../../support/models.ts';
import { expectClose, randomArray } from '../../support/numbers.ts';

const TAGS = 3;

/** The DMV's story, told directly: the index of each decision in the grammar's weights. */
function decisionsOf(tags, heads) {
  const decisions = [tags[heads.indexOf(0)]];
  tags.forEach((tag, index) => {
    for (const side of [0, 1]) {
      const block = TAGS + (2 * tag + side) * (4 + TAGS);
      const dependents = tags.filter(
        (_, k) => heads[k] === index + 1 && k > index === (side === 1),
      );
      dependents.forEach((dependent, k) =>
        decisions.push(block + (k === 0 ? 1 : 3), block + 4 + dependent),
      );
      decisions.push(block + (dependents.length === 0 ? 0 : 2));
    }
  });
  return decisions;
}

function randomGrammar(seed) {
  const { length } = new Grammar(TAGS).weights;
  return new Grammar(TAGS, randomArray(new Random(seed), length, 2).map(Math.exp), 0);
}

const logProbability = (grammar, tags, heads) =>
  sum(decisionsOf(tags, heads).map((decision) => grammar.weights[decision]));

test.each([1, 2, 3, 4, 5, 6])(
  'the likelihood and the counts of %i words match enumeration',
  (length) => {
    const grammar = randomGrammar(length);
    const random = new Random(length);
    const tags = Array.from({ length }, () => random.below(TAGS));
    const expected = enumerate(length, (heads) => logProbability(grammar, tags, heads));
    const expectedCounts = new Float64Array(grammar.weights.length);
    expected.trees.forEach((heads, k) => {
      for (const decision of decisionsOf(tags, heads))
        expectedCounts[decision] += expected.probabilities[k];
    });

    const chart = new TreeDistribution().load(eisnerWithValence(length), grammar.leafScores(tags));
    const counts = new Float64Array(grammar.weights.length);
    grammar.addCounts(counts, tags, chart.marginals());
    expectClose([chart.logPartition], [expected.logPartition]);
    expectClose(chart.marginals().subarray(0, expected.marginals.length), expected.marginals);
    expectClose(counts, expectedCounts);
  },
);

test('samples follow the grammar', () => {
  const grammar = randomGrammar(7);
  const random = new Random(8);
  const draws = Array.from({ length: 20_000 }, () => grammar.sample(random, 3));
  const seen = Map.groupBy(draws, (draw) => String([draw?.tags, draw?.heads]));
  for (const length of [1, 2, 3]) {
    for (const tags of allTuples(length, TAGS)) {
      for (const heads of allTrees(length)) {
        const expected = draws.length * Math.exp(logProbability(grammar, tags, heads));
        const count = seen.get(String([tags, heads]))?.length ?? 0;
        expect(Math.abs(count - expected)).toBeLessThan(4 * Math.sqrt(expected) + 3);
      }
    }
  }
});

test.each(['ud', 'none'])('EM never lowers its objective, with priors=%s', async (priors) => {
  const settings = { priors, iterations: 12, smoothing: 2, maxWords: 2000 };
  const { points } = await train('dmv', sampleTokens, settings);
  const curve = points.map(({ values }) => values.objective);
  expect(curve).toHaveLength(12);
  expect(curve).toEqual(curve.toSorted((first, second) => first - second));
});
