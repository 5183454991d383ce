import { expect, test } from 'vitest';
import { Random } from '../../src-shared/random.ts';
import { estimateAccuracy } from '../../src-shared/scoring/sample-estimate.ts';
import { sum } from '../../src-shared/sums.ts';

const TRIALS = 1000;

/** Long sentences are harder, and each sentence has luck of its own, `clustering` in width. */
function corpus(random, { size, accuracy, clustering }) {
  return Array.from({ length: size }, () => {
    const words = 1 + Math.floor(-14 * Math.log(1 - random.uniform()));
    const odds =
      (accuracy / (1 - accuracy)) *
      Math.exp(clustering * (random.uniform() - 0.5) - (words - 20) / 60);
    const hits = Array.from({ length: words }, () => Number(random.uniform() < odds / (1 + odds)));
    return { words, correct: sum(hits) };
  });
}

function coverage(random, sentences, drawn, view = (sample) => sample) {
  const truth =
    (100 * sum(sentences.map(({ correct }) => correct))) / sum(sentences.map(({ words }) => words));
  const population = view(sentences).length;
  const hits = Array.from({ length: TRIALS }, () => {
    const { interval } = estimateAccuracy(
      view(random.shuffled(sentences).slice(0, drawn)),
      population,
    );
    return Number(interval[0] <= truth && truth <= interval[1]);
  });
  return sum(hits) / TRIALS;
}

test.each([
  { size: 400, drawn: 10, accuracy: 0.65, clustering: 3 },
  { size: 400, drawn: 20, accuracy: 0.65, clustering: 0 },
  { size: 400, drawn: 20, accuracy: 0.65, clustering: 5 },
  { size: 400, drawn: 40, accuracy: 0.3, clustering: 3 },
  { size: 400, drawn: 40, accuracy: 0.93, clustering: 3 },
  { size: 80, drawn: 60, accuracy: 0.65, clustering: 3 },
])('the 95 percent interval covers the truth about as often: %o', (setting) => {
  const random = new Random(1);
  const covered = coverage(random, corpus(random, setting), setting.drawn);
  expect(covered).toBeGreaterThan(0.92);
  expect(covered).toBeLessThan(0.985);
});

test('treating words as independent would not', () => {
  const random = new Random(1);
  const asWords = (sample) =>
    sample.flatMap(({ words, correct }) =>
      Array.from({ length: words }, (_, word) => ({ words: 1, correct: Number(word < correct) })),
    );
  const sentences = corpus(random, { size: 400, accuracy: 0.65, clustering: 5 });
  expect(coverage(random, sentences, 20, asWords)).toBeLessThan(0.75);
});

test('a flawless sample leaves doubt, a census none, and a handful gives no estimate', () => {
  const flawless = Array(10).fill({ words: 12, correct: 12 });
  expect(estimateAccuracy(flawless, 1000).interval[0]).toBeLessThan(75);
  expect(estimateAccuracy(flawless, 10).interval).toEqual([100, 100]);
  expect(estimateAccuracy(flawless.slice(0, 4), 1000)).toBeUndefined();
});
