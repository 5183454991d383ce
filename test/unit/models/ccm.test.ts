import { describe, expect, test } from 'vitest';
import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { binaryTrees } from '../../../src-shared/charts/spans.ts';
import { childlessLeaf } from '../../../src-shared/charts/valence.ts';
import { Random } from '../../../src-shared/random.ts';
import { Ccm, splitScores } from '../../../src-main/models/ccm/ccm.ts';
import { Clues } from '../../../src-main/models/spans/clues.ts';
import { reachesOf } from '../../../src-main/models/dmv/attachment-order.ts';
import { Grammar } from '../../../src-main/models/dmv/grammar.ts';
import {
  firstSpanLeaf,
  headedLeaves,
  headedSpans,
} from '../../../src-main/models/dmv/headed-spans.ts';
import { allBinaryTrees, allTrees, arcsOf, logSumExp, sum } from '../../support/enumeration.ts';
import { tokensOf } from '../../support/models.ts';
import { expectClose, randomArray } from '../../support/numbers.ts';

const LENGTHS = [1, 2, 3, 4, 5, 6];

/** Of trees given as lists of leaves. */
function overTrees(trees, weigh, size) {
  const weights = trees.map(weigh);
  const logPartition = logSumExp(weights);
  const marginals = new Float64Array(size);
  trees.forEach((leaves, k) => {
    for (const leaf of leaves) marginals[leaf] += Math.exp(weights[k] - logPartition);
  });
  return { logPartition, marginals };
}

const spanTrees = (length) =>
  allBinaryTrees(length).map((tree) => tree.map(([start, end]) => start * (length + 1) + end));

describe('the CCM', () => {
  const TERMINALS = 3;
  const readingOf = (tokens) => ({
    tokens,
    breaks: [true, ...tokens.map((_, at) => at === tokens.length - 1)],
  });

  /** Each span with the names of what it emits. */
  function emissionsOf(tokens) {
    const row = tokens.length + 1;
    return Array.from({ length: row * row }, (_, span) => [
      span,
      Math.floor(span / row),
      span % row,
    ])
      .filter(([, start, end]) => start <= end)
      .map(([span, start, end]) => ({
        span,
        names: [`${tokens.slice(start, end)}`, `${tokens[start - 1]} _ ${tokens[end]}`],
      }));
  }

  test.each(LENGTHS)('the likelihood and the spans of %i words match enumeration', (length) => {
    const random = new Random(length);
    const corpus = [length, 4, 5].map((own) =>
      Array.from({ length: own }, () => random.below(TERMINALS)),
    );
    const readings = corpus.map(readingOf);
    const smoothing = { constituents: 2, distituents: 8 };
    const ccm = new Ccm(Ccm.untrained(readings, TERMINALS), TERMINALS, smoothing);
    const counts = ccm.noCounts();
    // By yield or context, its two counts.
    const tables = [new Map(), new Map()];
    for (const reading of readings) {
      const guess = Float64Array.from(
        { length: (reading.tokens.length + 1) ** 2 },
        () => random.below(9) / 8,
      );
      ccm.addCounts(counts, ccm.outcomes(reading), guess);
      for (const { span, names } of emissionsOf(reading.tokens)) {
        names.forEach((name, kind) => {
          const [yes, no] = tables[kind].get(name) ?? [0, 0];
          tables[kind].set(name, [yes + guess[span], no + 1 - guess[span]]);
        });
      }
    }
    ccm.maximise(counts);

    const outcomeCounts = [tables[0].size + 1, (TERMINALS + 1) ** 2];
    const logOf = (name, kind, side) => {
      const added = [2, 8][side];
      const total = sum([...tables[kind].values()].map((pair) => pair[side]));
      return Math.log(
        (tables[kind].get(name)[side] + added) / (total + added * outcomeCounts[kind]),
      );
    };
    const scores = new Float64Array((length + 1) ** 2);
    const expected = overTrees(
      spanTrees(length),
      (tree) =>
        sum(
          emissionsOf(corpus[0]).flatMap(({ span, names }) =>
            names.map((name, kind) => logOf(name, kind, Number(!tree.includes(span)))),
          ),
        ),
      scores.length,
    );
    const base = ccm.addScores(scores, ccm.outcomes(readings[0]));
    const chart = new TreeDistribution().load(binaryTrees(length), scores);
    expectClose([base + chart.logPartition], [expected.logPartition]);
    expectClose(chart.marginals(), expected.marginals);
  });

  test('the split scores are a distribution, in which the first split is uniform', () => {
    const scores = splitScores(6);
    expectClose([new TreeDistribution().load(binaryTrees(6), scores).logPartition], [0]);
    const splitAtTwo = spanTrees(6).filter((tree) => tree.includes(2) && tree.includes(2 * 7 + 6));
    const weights = splitAtTwo.map((tree) => sum(tree.map((span) => scores[span])));
    expectClose([logSumExp(weights)], [Math.log(1 / 5)]);
  });
});

describe('dependencies with their spans', () => {
  /** The spans that a head makes as it takes its dependents, its own word's first. */
  function grow(heads, reaches, head) {
    const phrases = heads
      .flatMap((own, word) => (own === head + 1 ? [grow(heads, reaches, word)] : []))
      .map((spans) => ({ spans, start: spans.at(-1)[0], end: spans.at(-1)[1] }));
    const left = phrases.filter(({ end }) => end <= head).reverse();
    const inTurn = [
      ...left.filter(({ start }) => start >= reaches[head]),
      ...phrases.filter(({ start }) => start > head),
      ...left.filter(({ start }) => start < reaches[head]),
    ];
    const own = [[head, head + 1]];
    for (const { start, end } of inTurn)
      own.push([Math.min(start, own.at(-1)[0]), Math.max(end, own.at(-1)[1])]);
    return [...phrases.flatMap(({ spans }) => spans), ...own];
  }

  test.each(LENGTHS)('the chart of %i words matches enumeration', (length) => {
    const random = new Random(length);
    const first = firstSpanLeaf(length);
    const scores = Float64Array.from(randomArray(random, first + (length + 1) ** 2, 2));
    for (const reachOf of [() => 0, (head) => head, (head) => random.below(head + 1)]) {
      const reaches = Array.from({ length }, (_, head) => reachOf(head));
      const trees = allTrees(length).map((heads) => [
        ...arcsOf(heads),
        ...heads.flatMap((_, word) => [
          childlessLeaf(length, word + 1, 0) + Number(heads.slice(0, word).includes(word + 1)),
          childlessLeaf(length, word + 1, 1) + Number(heads.slice(word).includes(word + 1)),
        ]),
        ...grow(heads, reaches, heads.indexOf(0)).map(([i, j]) => first + i * (length + 1) + j),
      ]);
      const weigh = (leaves) => sum(leaves.map((leaf) => scores[leaf]));
      const expected = overTrees(trees, weigh, scores.length);
      const leaves = headedLeaves(scores.slice(0, first), scores.slice(first), reaches);
      const chart = new TreeDistribution().load(headedSpans(length), leaves);
      expectClose([chart.logPartition], [expected.logPartition]);
      expectClose(chart.marginals().subarray(0, scores.length), expected.marginals);
    }
  });

  test('a noun takes its modifiers first, and a verb its objects', () => {
    const tokens = tokensOf('PRON VERB ADP DET ADJ NOUN ADP NOUN');
    const reaches = reachesOf(tokens, 'modifiers-first', false);
    expect([reaches[1], reaches[5], reaches[7]]).toEqual([1, 3, 7]);
    expect(Math.max(...reachesOf(tokens, 'modifiers-first', true))).toBe(0);
  });

  test('without valence, a first dependent is as likely as a later one', () => {
    // The root's tag, then for each side: stop and go at first, stop and go later, the dependent.
    const counts = [1, 5, 1, 1, 3, 1, 1, 1, 1, 1, 1];
    const stops = (hasValence) =>
      new Grammar(1, counts, 0, hasValence).weights.slice(1, 5).map(Math.exp);
    expectClose(stops(false), [0.6, 0.4, 0.6, 0.4]);
    expectClose(stops(true), [5 / 6, 1 / 6, 0.25, 0.75]);
  });
});

describe('clues', () => {
  const tokens = tokensOf('D N D N V').map((token, at) => ({
    ...token,
    marksAfter: ['-', ','][at] ?? '',
  }));
  const ids = [0, 1, 0, 1, 2];
  const scorer = (given, isVerbFinal = false) => {
    const weights = { punctuation: 0, closers: 0, branching: 0, ...given };
    const clues = new Clues(Clues.fit([{ tokens, ids }], 3, isVerbFinal, weights), weights);
    return (start, end) => clues.scores(ids, clues.breaks(tokens))[start * 6 + end];
  };

  test('a span pays for each loose end if it holds a comma, and not for a hyphen', () => {
    const score = scorer({ punctuation: 2 });
    expect([score(0, 2), score(2, 4), score(0, 3), score(1, 3), score(0, 5)]).toEqual([
      0, 0, -2, -4, 0,
    ]);
  });

  test('closers and branching are mirrored in a verb-final language', () => {
    const closing = scorer({ punctuation: 1, closers: 1 });
    expect(closing(2, 4)).toBeGreaterThan(0);
    const opening = scorer({ punctuation: 1, closers: 1 }, true);
    expect([opening(2, 4) > 0, opening(3, 5) < 0]).toEqual([true, true]);
    const [right, left] = [false, true].map((isVerbFinal) => scorer({ branching: 1 }, isVerbFinal));
    expect([right(3, 5), right(0, 2), left(3, 5), left(0, 2)]).toEqual([1, 0, 0, 1]);
  });
});
