import { describe, expect, test } from 'vitest';
import { spansOf } from '../../../src-shared/treebank/bracket-tree.ts';
import { wordsOnly } from '../../../src-main/models/classes/tagger.ts';
import { decodeSnapshot, encodeSnapshot } from '../../../src-main/models/snapshot.ts';
import { bracketScore, bracketWhole } from '../../../src-main/models/spans/bracket-whole.ts';
import { sampleTokens, tokensOf, train } from '../../support/models.ts';
import { toySentences } from '../../support/toy-grammar.ts';

const WITH_EM = ['ccm', 'dmv-ccm', 'dep-pcfg', 'uml-dop'];
const CORPUS = sampleTokens.filter(({ length }) => length > 0).slice(0, 150);
const SMALL = { maxWords: 600, minWords: 0, maxLength: 9 };
const stored = (snapshot) => decodeSnapshot(encodeSnapshot(snapshot));

function expectTreesOf(parser, sentences) {
  const trees = bracketWhole(
    parser,
    sentences.map((tokens) => ({
      tokens,
      mask: tokens.map(() => false),
      tags: tokens.map(() => 'T'),
    })),
  );
  expect(trees.map((tree) => spansOf(tree)[0].end)).toEqual(sentences.map(({ length }) => length));
}

test.each([
  ...WITH_EM.map((name) => [name, {}]),
  ...['ccm', 'dmv-ccm', 'uml-dop'].map((name) => [name, { preset: 'published' }]),
  ['ccm', { constituents: 50, distituents: 0.5 }],
  ['dmv-ccm', { smoothing: 5, ccmWeight: 2 }],
  ['dep-pcfg', { smoothing: 5, priors: 'ud' }],
])('EM never lowers the objective of %s, with %o', async (name, settings) => {
  const { points } = await train(name, CORPUS, { ...SMALL, ...settings, iterations: 15 });
  const curve = points.filter(({ epoch }) => epoch > 0).map(({ values }) => values.objective);
  expect(curve).toHaveLength(15);
  expect(curve.at(-1)).toBeGreaterThan(curve[0]);
  curve.slice(1).forEach((value, k) => expect(value).toBeGreaterThan(curve[k] - 1e-9));
});

test.each(WITH_EM)('%s continues from a checkpoint to the same result', async (name) => {
  const settings = { ...SMALL, iterations: 4 };
  const whole = await train(name, CORPUS, settings);
  const resumeFrom = stored(whole.checkpoints[1].state);
  const resumed = await train(name, CORPUS, settings, { resumeFrom });
  expect(stored(resumed.parser.save())).toEqual(stored(whole.parser.save()));
  expect(resumed.points).toEqual(whole.points.slice(-2));
  expect(resumed.notes).toEqual(whole.notes);
});

describe.each([...WITH_EM, 'u-dop'])('%s', (name) => {
  const quick = name === 'u-dop' ? SMALL : { ...SMALL, iterations: 2 };
  const retagged = (tokens) =>
    tokens.map((token) => ({ ...token, tag: `q${token.tag}`, ownTag: `q${token.tag}` }));

  test.each([
    ['universal tags', CORPUS, {}],
    ['tags of its own', CORPUS.map(retagged), {}],
    ['no tags', CORPUS.map(wordsOnly), {}],
    ['words', CORPUS, { reads: 'words' }],
    ['one word', [tokensOf('NOUN')], {}],
  ])('learns from %s, and parses alike once loaded', async (_kind, corpus, settings) => {
    const { model, options, parser } = await train(name, corpus, { ...quick, ...settings });
    const sentences = [...corpus.slice(0, 10), tokensOf('NEW'), tokensOf('NEW NOUN NEW NEW')];
    const trees = parser.parse(sentences);
    expect(trees.map((tree) => spansOf(tree).length)).toEqual(
      sentences.map(({ length }) => Math.max(length - 1, 1)),
    );
    expect(model.load(stored(parser.save()), options).parse(sentences)).toEqual(trees);
  });

  test('learns from a sentence of 1,000 words, and parses it', async () => {
    const sentence = sampleTokens.flat().slice(0, 1000);
    const { parser, points } = await train(name, [sentence], { ...quick, maxWords: 100 });
    expect(points.flatMap(({ values }) => Object.values(values)).every(Number.isFinite)).toBe(true);
    expectTreesOf(parser, [sentence]);
  });
});

test.each([
  ['ccm', {}],
  ['ccm', { preset: 'published' }],
  ['dmv-ccm', {}],
  ['dmv-ccm', { preset: 'published' }],
  ['uml-dop', { branching: 0 }],
])('%s beats both baselines on a toy grammar, with %o', async (name, settings) => {
  const sentences = toySentences(300);
  const { parser } = await train(
    name,
    sentences.map(({ tokens }) => tokens),
    settings,
  );
  const { f1, baselines } = bracketScore(parser, sentences);
  expect(f1).toBeGreaterThan(baselines['right-branching'] + 10);
  expect(f1).toBeGreaterThan(baselines['left-branching'] + 10);
});

test.each(['ccm', 'dmv-ccm', 'uml-dop'])(
  'the published %s is blind to punctuation',
  async (name) => {
    const settings = { ...SMALL, preset: 'published', iterations: 2 };
    const bare = CORPUS.map((tokens) => tokens.map((token) => ({ ...token, marksAfter: '' })));
    const curveOf = async (corpus, more = {}) =>
      (await train(name, corpus, { ...settings, ...more })).points;
    expect(await curveOf(CORPUS)).toEqual(await curveOf(bare));
    expect(await curveOf(CORPUS, { punctuation: 1 })).not.toEqual(
      await curveOf(bare, { punctuation: 1 }),
    );
  },
);

test('dmv-ccm says when the priors cannot read the tags, and ignores tags when told to', async () => {
  const own = CORPUS.map((tokens) => tokens.map((token) => ({ ...token, tag: 'q' })));
  expect((await train('dmv-ccm', own, SMALL)).notes.join()).toMatch(/priors .* were left out/);
  const told = await train('dmv-ccm', CORPUS, { ...SMALL, tags: 'ignore' });
  const bare = await train('dmv-ccm', CORPUS.map(wordsOnly), SMALL);
  const some = CORPUS.slice(0, 20);
  expect(told.parser.parse(some).map(spansOf)).toEqual(
    bare.parser.parse(some.map(wordsOnly)).map(spansOf),
  );
});
