import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bestCrossingArcs } from '../../src-shared/consensus/arborescence.ts';
import { consensusArcs } from '../../src-shared/consensus/arcs.ts';
import { consensusBrackets } from '../../src-shared/consensus/brackets.ts';
import { formatBrackets } from '../../src-shared/formats/bracket-notation.ts';
import { Random } from '../../src-shared/random.ts';
import { pruned, spansOf, treeOfSpans } from '../../src-shared/treebank/bracket-tree.ts';
import { treeProblem } from '../../src-shared/treebank/dependency-tree.ts';
import { randomBrackets, treeIn } from '../support/brackets.ts';
import { allBinaryTrees, allTrees, allTuples, arcsOf, sum } from '../support/enumeration.ts';

const leavesOf = (length, mask = new Array(length).fill(false)) => ({
  mask,
  tags: new Array(length).fill('T'),
});
const phrasesOf = (tree) =>
  [
    ...new Set(
      spansOf(tree).flatMap(({ start, end }) => (end - start > 1 ? `${start},${end}` : [])),
    ),
  ].sort();
const binary = (spans, length) =>
  treeOfSpans(
    spans.flatMap(([start, end]) => (end - start > 1 ? { label: 'X', start, end } : [])),
    leavesOf(length).tags,
  );
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe('brackets', () => {
  test('have the most votes of any tree, and are tied exactly when another has as many', async () => {
    await fc.assert(
      fc.property(
        fc.nat(),
        fc.integer({ min: 1, max: 8 }),
        fc.integer({ min: 1, max: 5 }),
        (seed, length, count) => {
          const random = new Random(seed);
          const mask = times(length, (word) => word > 0 && random.uniform() < 0.2);
          const voters = times(count, () => {
            const shapes = allBinaryTrees(length);
            const isBinary = seed % 2 === 0;
            return isBinary
              ? binary(shapes[random.below(shapes.length)], length)
              : randomBrackets(random, length);
          });
          const ballots = voters.map((tree) => phrasesOf(pruned(tree, mask)));
          const words = mask.filter((isMark) => !isMark).length;
          const areBinary = ballots.every((ballot) => ballot.length === words - 1);
          const isInTheWay = (span, own) => {
            const [[a, b], [c, d]] = [span, own].map((text) => text.split(',').map(Number));
            return (a < c && c < b && b < d) || (c < a && a < d && d < b);
          };
          const votes = (span) => {
            const backers = ballots.filter((ballot) => ballot.includes(span));
            const flat = ballots.filter(
              (ballot) => !ballot.some((own) => own === span || isInTheWay(span, own)),
            );
            if (areBinary) return backers.length;
            return (
              Math.max(backers.length - flat.length, 0) + (backers.length > count / 2 ? 1000 : 0)
            );
          };
          const candidates = allBinaryTrees(words).map((spans) =>
            spans.map(String).filter(votes).sort(),
          );
          const most = Math.max(...candidates.map((spans) => sum(spans.map(votes))));
          const winners = new Set(
            candidates.filter((spans) => sum(spans.map(votes)) === most).map(String),
          );

          const vote = (trees) =>
            consensusBrackets(trees, leavesOf(length, mask), new Random(seed));
          const { tree, isTied } = vote(voters);
          expect(winners).toContain(`${phrasesOf(pruned(tree, mask))}`);
          expect(isTied).toBe(winners.size > 1);
          expect(vote(voters.toReversed()).tree).toEqual(tree);
        },
      ),
      { numRuns: 300 },
    );
  });

  test('stay flat where most voters are', () => {
    const [flat, deep] = ['(X (X a b c) d)', '(X (X a (X b c)) d)'].map(treeIn);
    const phrases = (trees) => phrasesOf(consensusBrackets(trees, leavesOf(4), new Random(1)).tree);
    expect(phrases([flat, flat, deep])).toEqual(phrasesOf(flat));
    expect(phrases([flat, deep, deep])).toEqual(phrasesOf(deep));
  });

  test('favour no direction in a tie', () => {
    const length = 6;
    const right = binary(
      times(length, (start) => [start, length]),
      length,
    );
    const left = binary(
      times(length, (end) => [0, end + 1]),
      length,
    );
    const spans = times(2000, (seed) =>
      consensusBrackets([right, left], leavesOf(length), new Random(seed)),
    ).flatMap(({ tree }) => spansOf(tree).slice(1));
    const share = spans.filter(({ start }) => start === 0).length / spans.length;
    expect(Math.abs(share - 0.5)).toBeLessThan(0.04);
  });

  test('take the commonest labels, chains and phrases of one word included', () => {
    const trees = [
      '(ROOT (S (NP-SBJ (T a)) (S (VP (T b) (ADVP (T c)))) (T .)))',
      '(ROOT (S (NP (T a)) (S (VP (T b) (T c)) (T .))))',
      '(ROOT (FRAG (T a) (PP (T b) (T c)) (T .)))',
    ].map(treeIn);
    const { tree } = consensusBrackets(
      trees,
      leavesOf(4, [false, false, false, true]),
      new Random(1),
      true,
    );
    expect(formatBrackets(tree, [...'abc.'])).toBe(
      '(ROOT (S (NP (T a)) (S (VP (T b) (T c))) (T .)))',
    );
  });
});

describe('arcs', () => {
  const crossingTrees = times(6, (length) =>
    allTuples(length, length + 1).filter((heads) => heads.includes(0) && !treeProblem(heads)),
  );

  test('Chu-Liu-Edmonds finds the best tree with one root', async () => {
    expect(crossingTrees[5]).toHaveLength(5 ** 4);
    await fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 1, max: 5 }), (seed, length) => {
        const random = new Random(seed);
        const row = length + 1;
        const scores = Float64Array.from({ length: row * row }, (_, arc) =>
          arc % row === 0 || arc % row === Math.floor(arc / row)
            ? -Infinity
            : 10 * random.uniform() - 5,
        );
        const total = (arcs) => sum(arcs.map((arc) => scores[arc]));
        const best = crossingTrees[length].map(arcsOf).sort((a, b) => total(b) - total(a))[0];
        expect(bestCrossingArcs(scores, length).sort()).toEqual(best.sort());
      }),
      { numRuns: 200 },
    );
  });

  test('have the most votes of any tree of voted arcs, and cross only if a voter’s do', async () => {
    await fc.assert(
      fc.property(
        fc.nat(),
        fc.integer({ min: 1, max: 5 }),
        fc.integer({ min: 1, max: 5 }),
        fc.boolean(),
        (seed, length, count, mayCross) => {
          const random = new Random(seed);
          const projective = allTrees(length);
          const pool = mayCross ? crossingTrees[length] : projective;
          const voters = times(count, () => pool[random.below(pool.length)]);
          const crosses = voters.some((heads) => !projective.map(String).includes(`${heads}`));
          const votes = (heads) =>
            sum(
              heads.map(
                (head, word) => voters.filter((own) => own[word] === head).length || -Infinity,
              ),
            );
          const candidates = crosses ? pool : projective;
          const most = Math.max(...candidates.map(votes));
          const winners = candidates.filter((heads) => votes(heads) === most);

          const { tree, isTied } = consensusArcs(
            voters.map((heads) => ({ heads })),
            random,
          );
          expect(winners).toContainEqual(tree.heads);
          expect(isTied).toBe(winners.length > 1);
          expect(sum(tree.confidences) * count).toBeCloseTo(most);
        },
      ),
      { numRuns: 300 },
    );
  });

  test('favour no direction in a tie, and take a label only from those who drew the arc', () => {
    const chains = [{ heads: [2, 3, 4, 0] }, { heads: [0, 1, 2, 3] }];
    const roots = times(2000, (seed) =>
      consensusArcs(chains, new Random(seed)).tree.heads.indexOf(0),
    );
    expect(Math.abs(sum(roots) / roots.length - 1.5)).toBeLessThan(0.1);

    const { tree } = consensusArcs(
      [
        { heads: [2, 0, 2], labels: ['dep', 'root', 'dep'] },
        { heads: [2, 0, 2], labels: ['dep', 'root', 'dep'] },
        { heads: [2, 0, 1], labels: ['nsubj', 'root', 'amod'] },
      ],
      new Random(1),
    );
    expect(tree.labels).toEqual(['nsubj', 'root', 'dep']);
  });
});
