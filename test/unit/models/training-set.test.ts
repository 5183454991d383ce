import { expect, test } from 'vitest';
import { chooseTrainingSet } from '../../../src-main/models/training-set.ts';

function chosenLengths(lengths, options) {
  const corpus = lengths.map((length) => Array(length).fill({}));
  const notes = [];
  const settings = { maxLength: 15, minWords: 20, maxWords: 1000, ...options };
  const chosen = chooseTrainingSet(corpus, settings, (note) => notes.push(note));
  return { lengths: chosen.map(({ length }) => length), note: notes[0] };
}

test('short sentences are enough where there are many', () => {
  expect(chosenLengths([10, 30, 15, 16]).lengths).toEqual([10, 15]);
});

test('longer ones are taken where there are too few, and the user is told', () => {
  const { lengths, note } = chosenLengths([10, 30, 18, 25]);
  expect(lengths).toEqual([10, 18]);
  expect(note).toMatch(/at most 18 words.*too few had at most 15/);
});

test('a small sample needs no longer sentences', () => {
  expect(chosenLengths([10, 30, 10], { minWords: 50, maxWords: 20 }).lengths).toEqual([10, 10]);
});

test('a corpus of very long sentences is cut into pieces', () => {
  expect(chosenLengths([100, 3]).lengths).toEqual([34, 34, 32, 3]);
});

test('a large corpus is sampled evenly', () => {
  const { lengths } = chosenLengths([...Array(500).fill(4), ...Array(500).fill(6)]);
  expect(lengths).toEqual([...Array(100).fill(4), ...Array(100).fill(6)]);
});
