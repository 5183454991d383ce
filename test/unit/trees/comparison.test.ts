import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../src-shared/random.ts';
import { AttachmentScorer } from '../../../src-shared/scoring/attachment.ts';
import { pairedBootstrap } from '../../../src-shared/scoring/bootstrap.ts';
import {
  allBreakdowns,
  breakdown,
  DIMENSION_NAMES,
  facetFinder,
} from '../../../src-shared/scoring/breakdowns.ts';
import { Comparison } from '../../../src-shared/scoring/comparison.ts';
import { punctuationMask } from '../../../src-shared/treebank/punctuation.ts';
import { newWord } from '../../../src-shared/treebank/sentence.ts';
import { anyParsed, columnsOf } from '../../support/trees.ts';

const anyCorpus = fc.array(anyParsed(12), { minLength: 1, maxLength: 6 });
const compare = (corpus, protocol = {}) =>
  new Comparison(columnsOf(corpus, 'run'), columnsOf(corpus, 'gold'), protocol);

test('the analysis agrees with the scorer, baselines included', async () => {
  const law = (corpus, maxLength) => {
    const scorer = new AttachmentScorer(maxLength);
    for (const { sentence, gold, run } of corpus)
      scorer.add(punctuationMask(sentence, {}), gold.heads, run.heads);
    const score = scorer.result();
    const [all] = breakdown(compare(corpus, { maxLength }), 'all');
    expect(all?.words).toBe(score?.words);
    if (!score) return;
    const percents = ['correct', 'next-word', 'previous-word'].map(
      (outcome) => (100 * all[outcome]) / all.words,
    );
    expect(percents).toEqual([
      score.uas,
      score.baselines['next-word'],
      score.baselines['previous-word'],
    ]);
  };
  await fc.assert(fc.property(anyCorpus, fc.integer({ min: 3, max: 12 }), law));
});

test('undirected and labelled counts, roots and exact matches follow their definitions', async () => {
  const law = (corpus) => {
    const comparison = compare(corpus, { punctuation: true });
    const total = (holds) =>
      corpus.flatMap(({ gold, run }) =>
        run.heads.filter((head, index) => holds(gold, run, head, index)),
      ).length;
    const row = (dimension, name) =>
      breakdown(comparison, dimension).find((each) => each.name === name);
    expect(row('all', 'all')).toMatchObject({
      undirected: total(
        (gold, _, head, index) => gold.heads[index] === head || gold.heads[head - 1] === index + 1,
      ),
      labelled: total(
        (gold, run, head, index) =>
          gold.heads[index] === head && gold.labels[index] === run.labels[index],
      ),
    });
    expect(row('direction', 'root').correct).toBe(
      total((gold, _, head, index) => head === 0 && gold.heads[index] === 0),
    );
    expect(row('direction', 'head last')?.words ?? 0).toBe(
      total((gold, _, __, index) => gold.heads[index] > index + 1),
    );
    expect(row('arcLength', '2')?.words ?? 0).toBe(
      total(
        (gold, _, __, index) =>
          gold.heads[index] > 0 && Math.abs(gold.heads[index] - index - 1) === 2,
      ),
    );
    expect(row('match', 'exact')?.sentences ?? 0).toBe(
      corpus.filter(({ gold, run }) => `${gold.heads}` === `${run.heads}`).length,
    );
  };
  await fc.assert(fc.property(anyCorpus, law));
});

test('a reversed arc counts under the relation that the reference gives it', async () => {
  const law = (corpus) => {
    for (const row of breakdown(compare(corpus, { punctuation: true }), 'relation')) {
      const reversed = corpus.flatMap(({ gold, run }) =>
        gold.heads.filter(
          (head, index) => gold.labels[index] === row.name && run.heads[head - 1] === index + 1,
        ),
      );
      expect(row.reversed).toBe(reversed.length);
    }
  };
  await fc.assert(fc.property(anyCorpus, law));
});

test('the commonest errors are the wrong words, grouped by what went wrong', async () => {
  const law = (corpus) => {
    const names = corpus.flatMap(({ sentence: { words }, gold, run }) => {
      const place = (head, word) =>
        head === 0 ? 'root' : `${head < word ? 'an earlier' : 'a later'} ${words[head - 1].upos}`;
      return words.flatMap(({ upos }, index) => {
        const places = [gold, run].map(({ heads }) => place(heads[index], index + 1));
        const isRight = gold.heads[index] === run.heads[index];
        return isRight ? [] : [upos, gold.labels[index], ...places].join('\t');
      });
    });
    const groups = Map.groupBy(names, (name) => name);
    const { mistake } = allBreakdowns(compare(corpus, { punctuation: true }));
    for (const { name, wrong } of mistake) expect(groups.get(name)).toHaveLength(wrong);
    const sizes = [...groups.values()].map(({ length }) => length).sort((a, b) => b - a);
    expect(mistake.map(({ wrong }) => wrong)).toEqual(sizes.slice(0, 50));
  };
  await fc.assert(fc.property(anyCorpus, law));
});

test('an arc that the user has fixed has no confidence', () => {
  const sentence = {
    comments: [],
    sideLines: [],
    words: ['a', 'b'].map((form) => newWord({ form })),
  };
  const run = { heads: [2, 0], confidences: [0.4, 0.9], confirmed: [true, false] };
  expect([...columnsOf([{ sentence, run }], 'run')('confidence').ids]).toEqual([-1, 900]);
});

test('every number opens exactly the words that it counts', async () => {
  const law = (corpus, dimension, outcome) => {
    const comparison = compare(corpus);
    for (const row of breakdown(comparison, dimension)) {
      const wordsIn = facetFinder(comparison, { dimension, name: row.name, outcome });
      expect(corpus.flatMap((_, position) => wordsIn(position))).toHaveLength(row[outcome]);
    }
  };
  await fc.assert(
    fc.property(
      anyCorpus,
      fc.constantFrom(...DIMENSION_NAMES),
      fc.constantFrom('words', 'wrong', 'reversed'),
      law,
    ),
  );
});

test.each([300, 20_000])(
  'over %i sentences, the bootstrap interval is that of the delta method',
  (size) => {
    const random = new Random(size);
    const words = Array.from({ length: size }, () => 2 + random.below(30));
    const gains = words.map(
      (length) => random.below(length) - random.below(Math.ceil(0.8 * length)),
    );
    const sum = (values) => values.reduce((total, value) => total + value);
    const ratio = sum(gains) / sum(words);
    const margin =
      (196 * Math.sqrt(sum(gains.map((gain, index) => (gain - ratio * words[index]) ** 2)))) /
      sum(words);
    const { points, low, high } = pairedBootstrap(gains, words);
    expect(points).toBeCloseTo(100 * ratio);
    for (const reach of [points - low, high - points])
      expect(Math.abs(reach / margin - 1)).toBeLessThan(0.15);
  },
);
