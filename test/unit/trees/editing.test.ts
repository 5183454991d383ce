import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { reparse } from '../../../src-main/models/advice.ts';
import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { arcCount, eisner } from '../../../src-shared/charts/eisner.ts';
import { applyEdit, draftOf } from '../../../src-shared/treebank/corrections.ts';
import { isUnder, treeProblem } from '../../../src-shared/treebank/dependency-tree.ts';
import { newWord } from '../../../src-shared/treebank/sentence.ts';
import { tokenize } from '../../../src-shared/treebank/tokens.ts';
import { anyParsed } from '../../support/trees.ts';

const sentenceOf = (length) => ({
  comments: [],
  sideLines: [],
  words: Array.from({ length }, () => newWord({ form: 'w' })),
});
const inCycle = (heads) => heads.map((head, index) => head > 0 && isUnder(heads, head, index + 1));

test('reattaching leaves a whole tree, and confirms only the arcs that were asked for', async () => {
  const law = ({ sentence, gold }, moves) => {
    const { length } = sentence.words;
    const asked = new Map();
    let tree = gold;
    for (const [word, head] of moves.map(([a, b]) => [1 + (a % length), b % (length + 1)])) {
      if (word === head) continue;
      tree = applyEdit(sentence, tree, { kind: 'attach', word, head });
      asked.set(word, head);
      expect(treeProblem(tree.heads)).toBeUndefined();
      expect(tree.heads.filter((each) => each <= 0)).toEqual([0]);
      expect([tree.heads[word - 1], tree.confirmed[word - 1]]).toEqual([head, true]);
      tree.confirmed.forEach(
        (isSet, index) => isSet && expect(tree.heads[index]).toBe(asked.get(index + 1)),
      );
    }
  };
  await fc.assert(fc.property(anyParsed(8), fc.array(fc.tuple(fc.nat(), fc.nat())), law), {
    numRuns: 300,
  });
});

test('in a broken tree, an edit makes no new cycle and takes its word out of any', async () => {
  const heads = fc.array(fc.integer({ min: -1, max: 7 }), { minLength: 5, maxLength: 5 });
  const law = (before, word, head) => {
    fc.pre(word !== head);
    const after = applyEdit(sentenceOf(5), { heads: before }, { kind: 'attach', word, head }).heads;
    inCycle(after).forEach(
      (isIn, index) => isIn && expect(inCycle(before)[index] && index + 1 !== word).toBe(true),
    );
  };
  await fc.assert(fc.property(heads, fc.integer({ min: 1, max: 5 }), fc.nat(5), law), {
    numRuns: 1000,
  });
});

test('a cell never takes what would break its file', () => {
  const change = (field, value) =>
    applyEdit(sentenceOf(1), { heads: [0] }, { kind: 'field', word: 1, field, value }).overrides[0];
  expect(change('lemma', ' a\tb\n')).toEqual({ lemma: 'a b' });
  expect(change('lemma', '')).toEqual({});
  expect(() => change('upos', 'A B')).toThrow('space');
  expect(() => change('feats', 'Plural')).toThrow('Name=Value');
});

/** Prefers short arcs. */
const model = {
  arcProbabilities: ([{ length }], [bonus]) => {
    const scores = Float64Array.from(
      { length: arcCount(length) },
      (_, arc) => bonus[arc] - Math.abs(Math.floor(arc / (length + 1)) - (arc % (length + 1))),
    );
    return [new TreeDistribution().load(eisner(length), scores).marginals().slice()];
  },
};

test('reparsing keeps every fixed arc, crossing or not, and gives a whole tree', async () => {
  const law = ({ sentence, gold }, fixed) => {
    const before = draftOf(sentence, { ...gold, confirmed: fixed });
    const after = reparse(model, tokenize(sentence, {}), before);
    expect(treeProblem(after.heads)).toBeUndefined();
    expect(after.heads.filter((head) => head <= 0)).toEqual([0]);
    expect(after.confirmed).toEqual(before.confirmed);
    before.confirmed.forEach(
      (isFixed, index) => isFixed && expect(after.heads[index]).toBe(gold.heads[index]),
    );
  };
  await fc.assert(
    fc.property(anyParsed(9), fc.array(fc.boolean(), { minLength: 9, maxLength: 9 }), law),
    { numRuns: 400 },
  );
});

test('a fixed arc changes what the model does with the other words', () => {
  const sentence = sentenceOf(4);
  const parse = (tree) => reparse(model, tokenize(sentence, {}), draftOf(sentence, tree)).heads;
  expect(parse(undefined)).toEqual([0, 1, 2, 3]);
  expect(parse({ heads: [-1, -1, -1, 0], confirmed: [false, false, false, true] })).toEqual([
    2, 3, 4, 0,
  ]);
});
