import { expect, test } from 'vitest';
import { WRITERS } from '../../../src-shared/formats/writers.ts';
import { bracketFigureOf } from '../../../src-shared/layout/bracket-figure.ts';
import { bracketScene } from '../../../src-shared/layout/bracket-scene.ts';
import { estimateWidth } from '../../../src-shared/layout/scene.ts';
import { Random } from '../../../src-shared/random.ts';
import { applyBracketEdit } from '../../../src-shared/treebank/bracket-edits.ts';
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
import { sentenceOf } from '../../../src-shared/treebank/sentence-brackets.ts';
import { bracketLayerTree } from '../../../src-shared/treebank/dependency-tree.ts';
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

const PARSE = treeIn('(X (X (N a) (N b)) (C ,) (X (N c) (N d)))');
const OWN = bracketLayerTree({ ...PARSE, distances: [null, -12.34, null, 3, -0.01] }, 5);
const MASK = [false, false, true, false, false];
const figureOf = (layer, forms = [...'ab,cd'], reference = undefined) =>
  bracketFigureOf(sentenceOf({ tree: PARSE, forms }), MASK, 'induction', layer, reference);

function barsOf(figure, look = {}) {
  const { nodes, edges } = bracketScene(figure, { arrangement: 'stacked', ...look }, estimateWidth);
  const bars = edges
    .filter(({ kind }) => kind === 'bar')
    .map(({ from, points: [[x, foot], [, top]] }) => {
      return { x, height: foot - top, text: nodes.find(({ id }) => id === from).text };
    });
  return { nodes, bars, texts: bars.map(({ text }) => text) };
}

test.each([['ab,cd'], ['אב,גד']])(
  'in %s, each bar stands before its word and no texts meet',
  (text) => {
    const { nodes, bars, texts } = barsOf(figureOf({ tree: OWN }, [...text]));
    expect(texts).toEqual(['−12.3', '3.0', '0.0']);
    expect(bars[0].height).toBeGreaterThan(0);
    expect(bars[2].height).toBeGreaterThan(bars[0].height);
    expect(bars[1].height).toBeGreaterThan(bars[2].height);
    const words = nodes.filter(({ role }) => role === 'word');
    [1, 3, 4].forEach((after, at) => {
      const [left, right] = [words[after - 1], words[after]].sort((a, b) => a.x - b.x);
      expect(bars[at].x).toBeGreaterThan(left.x + left.width / 2);
      expect(bars[at].x).toBeLessThan(right.x - right.width / 2);
    });
    const meet = (a, b) =>
      2 * Math.abs(a.x - b.x) < a.width + b.width &&
      2 * Math.abs(a.y - b.y) < a.height + b.height - 0.01;
    expect(nodes.filter((a) => nodes.some((b) => a !== b && meet(a, b)))).toEqual([]);
  },
);

test('an edited or stale tree loses the model’s distances, and shows implied ones on request', () => {
  const { sentence } = figureOf({ tree: OWN });
  const { tree } = applyBracketEdit(sentence, OWN, { kind: 'ungroup', node: 7 });
  expect(JSON.stringify(tree)).not.toContain('distances');
  expect(barsOf(figureOf({ tree })).texts).toEqual([]);
  const wanted = { distances: true };
  expect(barsOf(figureOf({ tree }), wanted).texts).toEqual(['2', '2', '1']);
  expect(barsOf(figureOf({ tree: OWN, isStale: true }), wanted).texts).toEqual(['1', '2', '1']);
  expect(barsOf(figureOf({ tree: OWN }), { distances: false }).texts).toEqual([]);
  const compared = figureOf({ name: 'a', tree: OWN }, undefined, { name: 'b', tree });
  expect(barsOf(compared).texts).toEqual(['−12.3', '3.0', '0.0', '2', '2', '1']);
});

test('TeX gets a bar between the right two leaves', async () => {
  let tex = '';
  for await (const part of WRITERS.forest.draw([figureOf({ tree: OWN })], {})) tex += part;
  const bars = [...tex.matchAll(/\(w(\d).base east\).*\(w(\d).base west\).*\{\$(.*)\$\}/g)];
  expect(bars.map((bar) => bar.slice(1).join(' '))).toEqual(['1 2 -12.3', '3 4 3.0', '4 5 0.0']);
});
