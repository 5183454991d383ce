import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { bestSpans, binaryTrees, spanCount } from '../../../src-shared/charts/spans.ts';
import { Random } from '../../../src-shared/random.ts';
import { spansOf } from '../../../src-shared/treebank/bracket-tree.ts';
import { rightBranching } from '../../../src-main/models/bracket-baselines/model.ts';
import { bracketWhole } from '../../../src-main/models/spans/bracket-whole.ts';
import { allBinaryTrees, logSumExp, sum } from '../../support/enumeration.ts';
import { tokensOf } from '../../support/models.ts';

test('the chart of binary trees matches enumeration', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 7 }), fc.nat(), (length, seed) => {
      const random = new Random(seed);
      const scores = new Float64Array(spanCount(length)).map(() => 6 * random.uniform() - 3);
      const trees = allBinaryTrees(length).map((spans) =>
        spans.map(([start, end]) => start * (length + 1) + end),
      );
      const weights = trees.map((spans) => sum(spans.map((span) => scores[span])));
      const logPartition = logSumExp(weights);
      const chart = new TreeDistribution().load(binaryTrees(length), scores);
      expect(chart.logPartition).toBeCloseTo(logPartition, 9);
      chart.marginals().forEach((marginal, span) => {
        const shares = trees.map((spans, k) =>
          spans.includes(span) ? Math.exp(weights[k] - logPartition) : 0,
        );
        expect(marginal).toBeCloseTo(sum(shares), 9);
      });
      const best = trees[weights.indexOf(Math.max(...weights))];
      expect(bestSpans(scores, length).toSorted()).toEqual(best.toSorted());
    }),
    { numRuns: 30 },
  );
});

test('a sentence past a parser’s limit is cut at its marks, and joined under one node', () => {
  const tokens = tokensOf('a b c d e');
  tokens[1].marksAfter = ';';
  const sentence = { tokens, mask: [0, 0, 1, 0, 0, 0].map(Boolean), tags: [...'ab;cde'] };
  const [tree] = bracketWhole({ ...rightBranching.load(), longest: 4 }, [sentence]);
  expect(spansOf(tree).map(({ start, end }) => `${start}-${end}`)).toEqual([
    '0-6',
    '0-2',
    '3-6',
    '4-6',
  ]);
});
