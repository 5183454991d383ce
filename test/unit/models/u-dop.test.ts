import { expect, test } from 'vitest';
import { Random } from '../../../src-shared/random.ts';
import { Fragments } from '../../../src-main/models/u-dop/fragments.ts';
import {
  collectFrontiers,
  longestWithin,
  matchFrontiers,
} from '../../../src-main/models/u-dop/frontiers.ts';
import { allBinaryTrees, sum } from '../../support/enumeration.ts';
import { expectClose, randomArray } from '../../support/numbers.ts';

const TERMINALS = 2;
const SYMBOLS = ['0', '1', 'X'];

/** Brute force works on explicit trees and fragments, which know nothing of frontiers. */
function treesOf({ tokens, clues }) {
  const row = tokens.length + 1;
  return allBinaryTrees(tokens.length).map((spans) => {
    let next = 0;
    const nodes = [];
    const read = () => {
      const [start, end] = spans[next++];
      if (end - start === 1) return { word: `${tokens[start]}` };
      const label = end - start === tokens.length ? 'S' : 'X';
      return nodes[nodes.push({ label, span: start * row + end, left: read(), right: read() }) - 1];
    };
    const root = read();
    return { root, nodes, gain: Math.exp(sum(nodes.map(({ span }) => clues[span]))) };
  });
}

/** Each fragment that starts at a node, with the nodes at its substitution sites. */
function fragmentsAt({ label, left, right }) {
  const choices = (child) =>
    child.word
      ? [{ text: child.word, leaves: 1, sites: [] }]
      : [{ text: 'X', leaves: 1, sites: [child] }, ...fragmentsAt(child)];
  return choices(left).flatMap((first) =>
    choices(right).map((second) => ({
      label,
      text: `(${first.text} ${second.text})`,
      leaves: first.leaves + second.leaves,
      sites: [...first.sites, ...second.sites],
    })),
  );
}

const keyOf = ({ label, text }) => label + text;
const frontierOf = (key) => key.replace(/[() ]/g, '');
const add = (counts, key, amount) => counts.set(key, (counts.get(key) ?? 0) + amount);

/** Relative frequencies, after the shapes of each frontier have pooled their counts. */
function probabilitiesOf(counts) {
  const [pooled, totals] = [new Map(), new Map()];
  for (const [key, count] of counts) add(pooled, frontierOf(key), count);
  for (const label of ['S', 'X'])
    for (const first of SYMBOLS)
      for (const second of SYMBOLS) add(pooled, label + first + second, 0.01);
  for (const [key, count] of pooled) add(totals, key[0], count);
  return (fragment) =>
    (pooled.get(frontierOf(keyOf(fragment))) ?? 0) /
    totals.get(fragment.label) /
    allBinaryTrees(fragment.leaves).length;
}

function derivationsAt(node) {
  return fragmentsAt(node).flatMap((fragment) =>
    fragment.sites.reduce(
      (starts, site) =>
        starts.flatMap((start) => derivationsAt(site).map((rest) => [...start, ...rest])),
      [[fragment]],
    ),
  );
}

/** Adds the expected uses of fragments. */
function enumerate(reading, probability, uses) {
  const derivations = treesOf(reading).flatMap(({ root, nodes, gain }) =>
    derivationsAt(root).map((fragments) => ({
      nodes,
      fragments,
      weight: fragments.reduce((product, fragment) => product * probability(fragment), gain),
    })),
  );
  const total = sum(derivations.map(({ weight }) => weight));
  const marginals = new Float64Array(reading.clues.length);
  for (const { nodes, fragments, weight } of derivations) {
    for (const { span } of nodes) marginals[span] += weight / total;
    for (const fragment of fragments) add(uses, keyOf(fragment), weight / total);
  }
  return { logLikelihood: Math.log(total), marginals };
}

function readingOf(random, length, clue) {
  const row = length + 1;
  return {
    tokens: Array.from({ length }, () => random.below(TERMINALS)),
    clues: Float64Array.from(randomArray(random, row * row, 1), (noise, span) =>
      (span % row) - Math.floor(span / row) > 1 ? clue(noise) : 0,
    ),
  };
}

test.each([
  ['every fragment', { leaves: 10, sites: 5 }, () => 0],
  ['small fragments and clues', { leaves: 4, sites: 2 }, (noise) => noise],
  ['clues that force rescaling', { leaves: 3, sites: 2 }, (noise) => noise - 40],
])('U-DOP and an EM step match enumeration, with %s', (_name, limits, clue) => {
  const random = new Random(3);
  const readings = [2, 3, 4, 5, 6].map((length) => readingOf(random, length, clue));
  const sentences = readings.map(({ tokens }) => tokens);
  const { frontiers } = collectFrontiers(sentences, TERMINALS, limits, 1, () => {});
  const options = { ...limits, fragmentWeight: 1 };
  const model = new Fragments({ frontiers: frontiers.keys, isFull: false }, TERMINALS, options);

  let [counts, expected] = [model.noCounts(), new Map()];
  for (const reading of readings) {
    model.addOccurrences(reading, counts);
    const trees = treesOf(reading);
    const total = sum(trees.map(({ gain }) => gain));
    for (const { nodes, gain } of trees) {
      for (const fragment of nodes.flatMap(fragmentsAt)) {
        if (fragment.leaves <= limits.leaves && fragment.sites.length <= limits.sites)
          add(expected, keyOf(fragment), gain / total);
      }
    }
  }
  for (let step = 0; step < 2; step++) {
    model.maximise(counts);
    const probability = probabilitiesOf(expected);
    [counts, expected] = [model.noCounts(), new Map()];
    for (const reading of readings) {
      const { logLikelihood, marginals } = enumerate(reading, probability, expected);
      const row = reading.tokens.length + 1;
      for (let word = 0; word < row - 1; word++) marginals[word * row + word + 1] = 1;
      // Counts are stored in single precision.
      expectClose([model.addUses(reading, counts)], [logLikelihood], 1e-5);
      expectClose(model.marginals(reading), marginals, 1e-5);
    }
  }
});

test('a frontier is kept by the sentences that hold it, however often each does', () => {
  const limits = { leaves: 3, sites: 2 };
  const sentences = [
    [0, 0, 0, 0],
    [1, 0, 1],
    [1, 0, 1],
  ];
  const { frontiers } = collectFrontiers(sentences, TERMINALS, limits, 2, () => {});
  const knows = (symbols) => symbols.reduce((own, symbol) => frontiers.next(own, symbol), 0) > 0;
  expect([knows([1, 0, 1]), knows([0, 0, 0]), knows([1, 1])]).toEqual([true, false, true]);
});

test.each([
  { leaves: 4, sites: 2 },
  { leaves: 10, sites: 5 },
])('the longest piece is the last with at most 250,000 matches, under %o', (limits) => {
  const matchesOf = (length) => {
    let count = 0;
    matchFrontiers(
      new Array(length).fill(0),
      1,
      limits,
      () => 1,
      () => count++,
    );
    return count;
  };
  expect(matchesOf(longestWithin(limits))).toBeLessThanOrEqual(250_000);
  expect(matchesOf(longestWithin(limits) + 1)).toBeGreaterThan(250_000);
});
