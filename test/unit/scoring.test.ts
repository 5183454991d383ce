import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { AttachmentScorer } from '../../src-shared/scoring/attachment.ts';
import { scoreConll18 } from '../../src-shared/scoring/conll18.ts';
import { treeProblem } from '../../src-shared/treebank/dependency-tree.ts';
import { punctuationMask, reattachPunctuation } from '../../src-shared/treebank/punctuation.ts';
import { drawSplits } from '../../src-shared/treebank/splits.ts';
import { crossingArcCount } from '../../src-shared/treebank/statistics.ts';
import { builtInMapping } from '../../src-shared/treebank/tags.ts';
import { anyHeads, read, sentenceOf } from '../support/sentences.ts';

const lengths = fc.integer({ min: 1, max: 9 });
const anyMask = (length) => fc.array(fc.boolean(), { minLength: length, maxLength: length });

/** Deletes the marks one at a time, handing their children up and renumbering. */
function withoutMarks(heads, mask) {
  const at = mask.lastIndexOf(true);
  if (at < 0) return heads;
  const rest = heads
    .map((head) => (head === at + 1 ? heads[at] : head))
    .map((head) => (head > at + 1 ? head - 1 : head));
  return withoutMarks(rest.toSpliced(at, 1), mask.toSpliced(at, 1));
}

function naiveCrossing(heads) {
  const isUnder = (word, head) => word === head || (word > 0 && isUnder(heads[word - 1], head));
  return heads.filter((head, index) =>
    heads.some(
      (_, other) =>
        other + 1 > Math.min(head, index + 1) &&
        other + 1 < Math.max(head, index + 1) &&
        !isUnder(other + 1, head),
    ),
  ).length;
}

test('UAS and its baselines equal those of trees with the marks deleted', async () => {
  const pair = lengths.chain((length) =>
    fc.tuple(anyMask(length), anyHeads(length), anyHeads(length)),
  );
  await fc.assert(
    fc.property(fc.array(pair), (pairs) => {
      const scorer = new AttachmentScorer();
      for (const each of pairs) scorer.add(...each);
      const words = pairs.flatMap(([mask, gold, predicted]) =>
        withoutMarks(gold, mask).map((head, index, { length }) => ({
          uas: head === withoutMarks(predicted, mask)[index],
          'next-word': head === (index + 2) % (length + 1),
          'previous-word': head === index,
        })),
      );
      const score = scorer.result();
      expect(score === undefined).toBe(words.length === 0);
      if (!score) return;
      for (const [key, value] of Object.entries({ uas: score.uas, ...score.baselines })) {
        expect(value).toBeCloseTo((100 * words.filter((word) => word[key]).length) / words.length);
      }
    }),
  );
});

test('broken, missing and long trees are left out and counted', () => {
  const scorer = new AttachmentScorer(2);
  scorer.add([false, false], [2, 1], [0, 1]);
  scorer.add([false], undefined, [0]);
  scorer.add([false, false, false], [0, 1, 1], [0, 1, 1]);
  scorer.add([false, false, true], [0, 1, 1], [0, 1, 2]);
  expect(scorer.result()).toMatchObject({
    uas: 100,
    words: 2,
    leftOut: { broken: 1, withoutTree: 1, tooLong: 1, corrected: 0 },
  });
});

test('reattached punctuation makes a tree, keeps the arcs, and crosses nothing', async () => {
  const cases = lengths
    .chain(anyMask)
    .chain((mask) =>
      fc.tuple(fc.constant(mask), anyHeads(mask.filter((isMark) => !isMark).length)),
    );
  await fc.assert(
    fc.property(cases, ([mask, content]) => {
      const { heads, labels } = reattachPunctuation({ heads: content }, mask);
      expect(treeProblem(heads)).toBeUndefined();
      expect(labels[heads.indexOf(0)]).toBe('root');
      expect(withoutMarks(heads, mask)).toEqual(content);
      if (naiveCrossing(content) === 0) expect(naiveCrossing(heads)).toBe(0);
    }),
    { numRuns: 500 },
  );
});

test('crossing arcs are counted as by their definition', async () => {
  await fc.assert(
    fc.property(
      lengths.chain(anyHeads),
      (heads) => crossingArcCount(heads) === naiveCrossing(heads),
    ),
    { numRuns: 1000 },
  );
});

test('conll18 keeps punctuation, drops subtypes, and aligns other tokens', async () => {
  const gold = [sentenceOf('I/X/2/nsubj:pass can/X/0/root not/X/2/advmod ./PUNCT/2/punct')];
  expect(await scoreConll18(gold, gold)).toMatchObject({ uas: 100, las: 100 });
  const relabelled = [sentenceOf('I/X/2/nsubj can/X/0/root not/X/2/obj ./PUNCT/3/punct')];
  expect(await scoreConll18(gold, relabelled)).toMatchObject({ uas: 75, las: 50 });
  const joined = [sentenceOf('I/X/0/root cannot/X/1/dep ./PUNCT/2/punct')];
  expect(await scoreConll18(gold, joined)).toMatchObject({ uas: 0, wordsF1: 400 / 7 });
  await expect(scoreConll18(gold, [sentenceOf('I/X/0/root cant/X/1/dep')])).rejects.toThrow(
    /"not" in sentence 1 .* "cant"/,
  );
});

test('the Penn table takes Penn tags, and no tag set that only shares some names', async () => {
  const [sentence] = await read('tagged.txt');
  const mapping = builtInMapping(sentence.words.map(({ xpos }) => [xpos, 1]));
  expect(punctuationMask(sentence, mapping)).toEqual([
    false,
    false,
    false,
    false,
    true,
    false,
    true,
  ]);
  expect(builtInMapping(Object.entries({ NN: 30, VB: 20, JJ: 10, IN: 1, PP: 12, AB: 9 }))).toEqual(
    {},
  );
});

test('a seed fixes the splits, and their sizes are exact', () => {
  const draw = (seed) => drawSplits(200, { dev: 10, test: 15, seed });
  expect(draw(1)).toEqual(draw(1));
  expect(draw(1)).not.toEqual(draw(2));
  expect(
    ['train', 'dev', 'test'].map((split) => draw(1).filter((each) => each === split).length),
  ).toEqual([150, 20, 30]);
});
