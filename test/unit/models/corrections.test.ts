import { beforeAll, expect, test } from 'vitest';
import { Random } from '../../../src-shared/random.ts';
import { informativeness } from '../../../src-shared/scoring/informativeness.ts';
import { treeProblem } from '../../../src-shared/treebank/dependency-tree.ts';
import { Adjustment } from '../../../src-main/models/corrections/adjustment.ts';
import * as corrected from '../../../src-main/models/corrections/corrected-parser.ts';
import { ArcFeatures } from '../../../src-main/models/corrections/features.ts';
import { insistOn, toSupervision } from '../../../src-main/models/corrections/supervision.ts';
import { findSuspects } from '../../../src-main/models/corrections/suspects.ts';
import { startTensors } from '../../../src-main/models/load.ts';
import { decodeSnapshot, encodeSnapshot } from '../../../src-main/models/snapshot.ts';
import { asCorrections, quietly, uasOf } from '../../../bench/support/treebanks.ts';
import { enumerate, treeScore } from '../../support/enumeration.ts';
import { sample, sampleTokens, tokensOf, train } from '../../support/models.ts';
import { expectClose } from '../../support/numbers.ts';

const { learnCorrections, loadWithCorrections, withoutCorrections } = corrected;
const HELD_OUT = sample.slice(-200);

let base;
beforeAll(
  async () => (base = await train('dmv', sampleTokens, { priors: 'basic', maxWords: 3000 })),
);

test('supervision drops punctuation, and keeps open what the user left open', () => {
  const sentence = { tokens: tokensOf('A B C'), mask: [false, true, false, false] };
  expect(
    toSupervision(sentence, { heads: [2, 3, 0, -1], labels: ['nsubj', 'punct', 'dep', '_'] }),
  ).toMatchObject({
    heads: [2, 0, -1],
    labels: ['nsubj', undefined, undefined],
  });
  expect(toSupervision(sentence, { heads: [-1, 3, -1, -1] })).toBeUndefined();
});

test('the update is the gradient of the probability of a partial tree', () => {
  const features = new ArcFeatures(tokensOf('DET NOUN VERB NOUN'));
  const adjustment = new Adjustment();
  const under = (bonus) => {
    const scores = adjustment.scores(features);
    return enumerate(4, (heads) => treeScore(scores, heads) + treeScore(bonus, heads));
  };
  const [given, free] = [insistOn([2, -1, -1, 3]), insistOn([-1, -1, -1, -1])];
  const gradient = new Map();
  adjustment.addGradient = (slot, amount) => gradient.set(slot, (gradient.get(slot) ?? 0) + amount);
  adjustment.addDifference(features, under(given).marginals, under(free).marginals);
  const measured = [...gradient.keys()].map((slot) => {
    const [up, down] = [2 ** -10, -(2 ** -10), 0].map((value) => {
      adjustment.values[slot] = value;
      return under(given).logPartition - under(free).logPartition;
    });
    return (up - down) * 2 ** 9;
  });
  expectClose([...gradient.values()], measured, 1e-4);
});

test('whole and partial corrections raise accuracy on other sentences', () => {
  const whole = asCorrections(sample.slice(0, 40));
  const partial = whole.map((each) => ({
    ...each,
    heads: each.heads.map((head, k) => (k % 3 ? -1 : head)),
  }));
  const [before, afterPartial, afterWhole] = [[], partial, whole].map((supervision) =>
    uasOf(learnCorrections(base.parser, supervision, quietly(1)), HELD_OUT),
  );
  expect(before).toBe(uasOf(base.parser, HELD_OUT));
  expect(afterPartial).toBeGreaterThan(before + 3);
  expect(afterWhole).toBeGreaterThan(afterPartial);
});

test('labels spread to arcs of their kind and no further, and survive saving', () => {
  const supervision = ['cats/NOUN eat/VERB fish/NOUN', 'dogs/NOUN chase/VERB cars/NOUN'].map(
    (text) => ({
      tokens: tokensOf(text),
      heads: [2, 0, 2],
      labels: ['nsubj', undefined, 'obj'],
    }),
  );
  const parser = learnCorrections(base.parser, supervision, quietly(1));
  const sentences = [tokensOf('the/DET owl/NOUN sees/VERB mice/NOUN')];
  expect(parser.parse(sentences)[0].labels).toEqual(['dep', 'nsubj', 'root', 'obj']);

  const snapshot = decodeSnapshot(encodeSnapshot(parser.save()));
  const loaded = loadWithCorrections(snapshot, (saved) => base.model.load(saved, base.options));
  expect(loaded.parse(sentences)).toEqual(parser.parse(sentences));
  expect(withoutCorrections(snapshot)).toEqual(decodeSnapshot(encodeSnapshot(base.parser.save())));
});

test('a baseline says that it cannot learn', async () => {
  const { parser } = await train('next-word', sampleTokens);
  expect(() => learnCorrections(parser, [], quietly(1))).toThrow(/cannot learn from corrections/);
});

test('doubtful sentences of a fair length are offered first', () => {
  const of = (length, confidence) => informativeness([...Array(length).fill(confidence), null]);
  expect(of(20, 0.8)).toBeGreaterThan(Math.max(of(20, 0.95), of(4, 0.3), of(80, 0.8)));
  expect(informativeness([null])).toBe(0);
});

test('checking a treebank finds planted errors', async () => {
  await startTensors();
  const treebank = asCorrections(sample.filter(({ tokens }) => tokens.length <= 10).slice(0, 600));
  const random = new Random(2);
  const planted = new Set();
  while (planted.size < 15) {
    const sentence = random.below(treebank.length);
    const { heads } = treebank[sentence];
    const [index, head] = [random.below(heads.length), random.below(heads.length) + 1];
    if (head === heads[index] || treeProblem(heads.with(index, head))) continue;
    heads[index] = head;
    planted.add(`${sentence} ${index + 1}`);
  }
  const top = findSuspects(treebank, quietly(1)).slice(0, 10);
  expect(
    top.filter(({ sentence, word }) => planted.has(`${sentence} ${word}`)).length,
  ).toBeGreaterThanOrEqual(5);
  expect(() => findSuspects(treebank.slice(0, 20), quietly(1))).toThrow(/at least 60 trees/);
});
