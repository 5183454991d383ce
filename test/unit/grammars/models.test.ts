import { describe, expect, test } from 'vitest';
import { formatBrackets, parseBrackets } from '../../../src-shared/formats/bracket-notation.ts';
import { GrammarWorkbench } from '../../../src-shared/grammar/workbench.ts';
import { resolveOptions } from '../../../src-shared/options.ts';
import { Random } from '../../../src-shared/random.ts';
import { BracketScorer } from '../../../src-shared/scoring/parseval.ts';
import { normalised, preterminalsOf, spansOf } from '../../../src-shared/treebank/bracket-tree.ts';
import * as baselines from '../../../src-main/models/bracket-baselines/model.ts';
import { dopModels } from '../../../src-main/models/dop/description.ts';
import { Dop } from '../../../src-main/models/dop/dop.ts';
import { collectSubtrees } from '../../../src-main/models/dop/subtrees.ts';
import { annotate } from '../../../src-main/models/pcfg/annotation.ts';
import { pcfg } from '../../../src-main/models/pcfg/description.ts';
import { countRules, TreebankGrammar } from '../../../src-main/models/pcfg/treebank-grammar.ts';
import { writeLearned } from '../../../src-main/models/pcfg/written.ts';
import { decodeSnapshot, encodeSnapshot } from '../../../src-main/models/snapshot.ts';
import { readGum } from '../../../bench/support/bracket-treebanks.ts';
import { hasSharedData } from '../../support/coppice.ts';
import { tokensOf } from '../../support/models.ts';

const treebankOf = (text) =>
  parseBrackets(text).map(({ tree, forms }) => ({
    words: preterminalsOf(tree).map(({ label, word }) => ({ form: forms[word], tag: label })),
    tree: normalised(tree),
  }));

async function train(name, treebank, settings = {}) {
  const description = [pcfg, ...dopModels].find((model) => model.name === name);
  const model = await description.load();
  const options = resolveOptions(description.options, settings);
  const points = [];
  const context = {
    random: new Random(1),
    progress() {},
    note() {},
    plot: (it) => points.push(it),
  };
  const trees = treebank.map(({ tree }) => tree);
  const sentences = treebank.map(({ words }) => words);
  return { model, options, points, parser: model.train(sentences, options, context, { trees }) };
}

function parseText(parser, text) {
  const words = tokensOf(text);
  const forms = words.map(({ form }) => form);
  return formatBrackets(parser.parse([words])[0], forms);
}

const LIKES = '(S (NP John) (VP (V likes) (NP Mary))) (S (NP Peter) (VP (V hates) (NP Susan)))';
const ATTACHMENTS = `
  (S (NP (N she)) (VP (V wanted) (NP (NP (D the) (N dress)) (PP (P on) (NP (D the) (N rack))))))
  (S (NP (N she)) (VP (VP (V saw) (NP (D the) (N dog))) (PP (P with) (NP (N Bob)))))
  (S (NP (D the) (N dog)) (VP (V saw)))
  (S (NP (D the) (N dog)) (VP (V saw)))`;

describe('DOP', () => {
  test('Mary likes Susan has six derivations, whose probabilities add up', () => {
    const { parses, ruleCount, total } = new GrammarWorkbench(LIKES).parse('Mary likes Susan', 5);
    // 20 fragments of S, 8 of VP, 4 of NP and 2 of V, of which three occur twice.
    expect(ruleCount).toBe(31);
    const vp = (2 / 8) * (1 / 2) * (1 / 4) + (1 / 8) * (1 / 4) + (1 / 8) * (1 / 2);
    const expected =
      (1 / 4) * ((2 / 20) * vp + (2 / 20) * (1 / 8) + (1 / 20) * (1 / 4) + (1 / 20) * (1 / 2));
    expect(parses).toMatchObject([
      { derivationCount: 6, probability: expect.closeTo(expected, 12) },
    ]);
    expect(total.probability).toBeCloseTo(expected, 12);
  });

  test.each([
    [LIKES, 'Mary/NP likes/V Susan/NP'],
    [LIKES, 'John/NP likes/V Mary/NP'],
    [ATTACHMENTS, 'she/N saw/V the/D dress/N with/P Bob/N'],
    [ATTACHMENTS, 'the/D dog/N wanted/V Bob/N on/P the/D rack/N'],
  ])('the reduction matches enumerated fragments (%#)', (corpus, sentence) => {
    const words = tokensOf(sentence);
    const listed = new GrammarWorkbench(corpus).parse(words.map(({ form }) => form).join(' '), 99);

    const treebank = treebankOf(corpus);
    const { categories, roots } = annotate(
      treebank.map(({ tree }) => tree),
      treebank.map((it) => it.words),
      { ancestors: 0, siblings: 0, marksDepth: true },
    );
    const counts = countRules(categories, roots);
    const grammar = new TreebankGrammar(counts, 'tagged-words');
    const dop = new Dop(grammar, collectSubtrees(roots, counts, true), 'relative-frequency');
    const { logProbability, found } = dop.weigh(words, 0);

    expect(logProbability).toBeCloseTo(listed.total.logProbability, 10);
    const expected = {};
    for (const { tree, share } of listed.parses) {
      for (const { label, start, end } of spansOf(normalised(parseBrackets(tree)[0].tree))) {
        expected[`${label} ${start} ${end}`] = (expected[`${label} ${start} ${end}`] ?? 0) + share;
      }
    }
    const phrases = found.filter(({ symbol }) => categories[symbol].kind === 'phrase');
    expect(phrases).toHaveLength(Object.keys(expected).length);
    for (const { symbol, start, end, count } of phrases) {
      expect(count).toBeCloseTo(expected[`${categories[symbol].label} ${start} ${end}`], 10);
    }
  });

  test('it remembers which words attach where, which a PCFG cannot', async () => {
    const { parser } = await train('dop1', treebankOf(ATTACHMENTS), { parents: 0 });
    expect(parseText(parser, 'she/N saw/V the/D dog/N with/P Bob/N')).toMatch('(VP (VP');
    expect(parseText(parser, 'she/N wanted/V the/D dress/N on/P Bob/N')).toMatch('(NP (NP');
  });
});

test('the plain PCFG has the treebank’s relative frequencies', async () => {
  const { parser } = await train('pcfg', treebankOf(ATTACHMENTS), { grammar: 'plain' });
  const text = writeLearned(parser.save().counts, 'tags');
  expect(text).toMatch('NP -> D N [0.555555556]\nNP -> N [0.333333333]\nNP -> NP PP [0.111111111]');
  const { parses } = new GrammarWorkbench(text).parse('N V', 1);
  expect(parses[0].probability).toBeCloseTo((3 / 9) * (2 / 5), 8);
});

test('with words as terminals, an unknown word is tagged by its spelling and place', async () => {
  const { parser } = await train('pcfg', treebankOf(ATTACHMENTS), { terminals: 'words' });
  expect(parseText(parser, 'The/_ zebra/_ hunted/_')).toBe(
    '(TOP (S (NP (D The) (N zebra)) (VP (V hunted))))',
  );
});

describe.each(['pcfg', 'dop1', 'ml-dop'])('%s', (name) => {
  test('gives every sentence a tree, and counts the fallbacks', async () => {
    const flat = '(S (NP (D a) (A big) (A red) (N dog)) (VP (V saw) (NP (N Bob) (N Smith))))';
    const { parser } = await train(name, treebankOf(ATTACHMENTS + flat));
    const sentences = [
      'she/N saw/V',
      'Bob/N Smith/N saw/V',
      'the/D the/D',
      'she/N saw/ODD',
      'she/N saw/V Bob/N with/P '.repeat(250).trim(),
    ].map(tokensOf);
    parser.parse(sentences).forEach((tree, at) => {
      expect(tree.label).toBe('TOP');
      expect(preterminalsOf(tree).map(({ word }) => word)).toEqual([...sentences[at].keys()]);
    });
    const fallbacks = Object.entries(parser.takeFallbacks());
    expect(fallbacks.map(([fate, count]) => `${count} ${fate.split(',')[0]}`).sort()).toEqual([
      '1 had no parse',
      '1 had over 80 words',
      '1 had tags that the treebank lacks',
      '2 had no parse even in a looser grammar',
    ]);
    expect(parser.takeFallbacks()).toEqual({});
  });

  test.skipIf(!hasSharedData)('learns from real trees, and parses alike once saved', async () => {
    const gum = readGum('dev');
    const { model, options, parser, points } = await train(name, gum.slice(0, 1200));
    const heldOut = gum.slice(1200).filter(({ words }) => words.length <= 12);
    const sentences = heldOut.map(({ words }) => words);
    const trees = parser.parse(sentences);
    const scorer = new BracketScorer('parseval');
    heldOut.forEach(({ words, tree }, at) =>
      scorer.add(Array(words.length).fill(false), tree, trees[at]),
    );
    expect(scorer.result().f1).toBeGreaterThan(65);
    const loaded = model.load(decodeSnapshot(encodeSnapshot(parser.save())), options);
    expect(loaded.parse(sentences)).toEqual(trees);

    const likelihoods = points.map(({ values }) => values.heldOutLikelihood);
    expect(likelihoods).toHaveLength(name === 'ml-dop' ? options.heldOutIterations : 0);
    expect(likelihoods).toEqual([...new Set(likelihoods)].sort((a, b) => a - b));
  });
});

describe('baselines', () => {
  const trained = (model) => model.train([], {}, { random: new Random(1) });

  test('branch to one side', () => {
    const [right, left] = [baselines.rightBranching, baselines.leftBranching].map(trained);
    expect(parseText(right, 'a/T b/T c/T')).toBe('(X (T a) (X (T b) (T c)))');
    expect(parseText(left, 'a/T b/T c/T')).toBe('(X (X (T a) (T b)) (T c))');
    expect(parseText(left, 'a/T')).toBe('(X (T a))');
  });

  test('random-binary draws the 14 trees over five words equally often', () => {
    const parser = trained(baselines.randomBinary);
    const drawn = Array.from({ length: 7000 }, () => parseText(parser, 'a b c d e'));
    const counts = [...Map.groupBy(drawn, (tree) => tree).values()].map(({ length }) => length);
    expect(counts).toHaveLength(14);
    for (const count of counts) expect(Math.abs(count - 500)).toBeLessThan(80);
    expect(spansOf(parser.parse([tokensOf('a '.repeat(1000).trim())])[0])).toHaveLength(999);
  });
});

test('a sentence whose only parse lies outside the beam is parsed without it', () => {
  const kinds = { TOP: 'phrase', USUAL: 'phrase', RARE: 'phrase', a: 'tag', b: 'tag', c: 'tag' };
  const categories = Object.entries(kinds).map(([label, kind]) => ({ label, kind }));
  const often = 1e7;
  const rules = [
    [often, 0, 1],
    [1, 0, 2, 5],
    [often, 1, 3, 4],
    [1, 2, 3, 4],
  ];
  const words = [3, 4, 5].map((symbol) => [symbol, 'word', 1]);
  const grammar = new TreebankGrammar({ categories, rules, words }, 'tags');
  const sums = (tags) => grammar.sums([...tags].map((tag) => ({ form: 'word', tag })));
  expect(sums('abc').logProbability).toBeCloseTo(-Math.log(often + 1), 9);
});
