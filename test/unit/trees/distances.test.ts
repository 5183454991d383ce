import { expect, test } from 'vitest';
import { Random } from '../../../src-shared/random.ts';
import {
  spansOf,
  treeOfSpans,
  withPunctuation,
} from '../../../src-shared/treebank/bracket-tree.ts';
import {
  impliedDistances,
  spansOfDistances,
  wordFirstSpans,
} from '../../../src-shared/treebank/distances.ts';
import { treeIn } from '../../support/brackets.ts';
import { allBinaryTrees } from '../../support/enumeration.ts';

const binaryTrees = (length) =>
  allBinaryTrees(length).map((pairs) =>
    treeOfSpans(
      pairs.flatMap(([start, end]) => (end - start > 1 ? { label: 'X', start, end } : [])),
      new Array(length).fill('N'),
    ),
  );
const gapsOf = (tree) => impliedDistances(tree, []).slice(1);
const keys = (spans) => spans.map(({ start, end }) => `${start}-${end}`).sort();

test('every binary tree comes back from its distances', () => {
  for (let length = 2; length <= 9; length++) {
    for (const tree of binaryTrees(length))
      expect(spansOfDistances(gapsOf(tree))).toEqual(spansOf(tree));
  }
});

test('over seven words it reaches all 132 trees, and the published decoder 97', () => {
  const orders = (items) =>
    items.length < 2
      ? [items]
      : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
  const reached = (decode, numbers) =>
    new Set(orders(numbers).map((order) => `${keys(decode(order))}`)).size;
  expect(reached(spansOfDistances, [1, 2, 3, 4, 5, 6])).toBe(132);
  expect(reached(wordFirstSpans, [1, 2, 3, 4, 5, 6, 7])).toBe(97);
});

test('the decoder favours no side', () => {
  const random = new Random(1);
  for (let length = 2; length < 30; length++) {
    const gaps = Array.from({ length: length - 1 }, () => random.uniform());
    const mirrored = spansOfDistances(gaps.toReversed()).map(({ start, end }) => ({
      start: length - end,
      end: length - start,
    }));
    expect(keys(mirrored)).toEqual(keys(spansOfDistances(gaps)));
  }
  expect(keys(spansOfDistances([1, 1, 1]))).toEqual(['0-2', '0-4', '2-4']);
});

test('marks, traces and unary chains add no height, and a flat phrase has equal distances', () => {
  const tree = treeIn(
    '(TOP (S (Q “) (NP (D a) (A b) (N c)) (C ,) (VP (VP (V d) (NP (-NONE- *)) (NP (N e)))) (C .)))',
  );
  const mask = [true, false, false, false, true, false, false, true];
  expect(impliedDistances(tree, mask)).toEqual([null, null, 1, 1, null, 2, 1, null]);
});

test('a parse’s distances step over the punctuation that is put back', () => {
  const parse = { ...treeIn('(X (X (N a) (N b)) (N c))'), distances: [null, 0.2, 0.9] };
  const { distances } = withPunctuation(parse, [true, false, false, true, false], [...'QNNCN']);
  expect(distances).toEqual([null, null, 0.2, null, 0.9]);
});
