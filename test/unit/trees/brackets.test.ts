import { describe, expect, test } from 'vitest';
import { formatBrackets, parseBrackets } from '../../../src-shared/formats/bracket-notation.ts';
import { readSentences } from '../../../src-shared/formats/readers.ts';
import { WRITERS } from '../../../src-shared/formats/writers.ts';
import { bracketFigureOf } from '../../../src-shared/layout/bracket-figure.ts';
import { bracketScene } from '../../../src-shared/layout/bracket-scene.ts';
import { estimateWidth } from '../../../src-shared/layout/scene.ts';
import { bracketMatcher, isTreePattern } from '../../../src-shared/query/match-brackets.ts';
import { Random } from '../../../src-shared/random.ts';
import { pairedF1Bootstrap } from '../../../src-shared/scoring/bootstrap.ts';
import {
  BRACKET_DIMENSIONS,
  LayerBrackets,
} from '../../../src-shared/scoring/bracket-comparison.ts';
import { BracketScorer } from '../../../src-shared/scoring/parseval.ts';
import {
  applyBracketEdit,
  canMove,
  numberedNodes,
} from '../../../src-shared/treebank/bracket-edits.ts';
import {
  normalised,
  preterminalsOf,
  spansOf,
  treeOfSpans,
  withPunctuation,
} from '../../../src-shared/treebank/bracket-tree.ts';
import { textColumns, treeColumns } from '../../../src-shared/treebank/columns.ts';
import { bracketLayerTree, layerTreeOf } from '../../../src-shared/treebank/dependency-tree.ts';
import { impliedBrackets } from '../../../src-shared/treebank/implied-brackets.ts';
import { formsOf, sentenceOf } from '../../../src-shared/treebank/sentence-brackets.ts';
import { GOLD_BRACKETS, PARSED_BRACKETS, randomBrackets, treeIn } from '../../support/brackets.ts';

const read = (text, name = 'trees.mrg') => Array.fromAsync(readSentences([text], name));
const write = async (format, sentences) =>
  (await Array.fromAsync(WRITERS[format].write(sentences))).join('');
const squeezed = (text) => text.replace(/\s/g, '');
const letters = (count) => [...'abcdefghijkl'].slice(0, count);
const sentencesIn = (text) => parseBrackets(text).map((each) => sentenceOf(each));
const spanNames = (tree) => spansOf(tree).map(({ start, end }) => `${start}-${end}`);

function columnsOf(text) {
  const sentences = sentencesIn(text);
  const size = { sentences: sentences.length, words: sentences.flatMap(formsOf).length };
  const own = textColumns(
    size,
    sentences.map((sentence) => ({ sentence, split: null })),
    {},
  );
  const trees = sentences.map((each, position) => ({
    position,
    tree: layerTreeOf(each),
    state: 'sound',
  }));
  const all = { ...own, ...treeColumns(own.start.ids, trees) };
  return (name) => all[name];
}

describe('reading and writing', () => {
  const TRICKY = `${GOLD_BRACKETS}( (NP=2 (-LRB- -LRB-) (NN cat-LRB-s-RRB-) (SYM -LCB-) (NN _) (# #)) (FRAG (UH oh)) )
    (S (NP John) (VP likes (NP the dog))) (NN alone)`;

  test('traces, function tags, a branching top and bare words come back through every format', async () => {
    const sentences = await read(TRICKY);
    expect(sentences.map((each) => formsOf(each).join(' ')).slice(1)).toEqual([
      'It tried to give up',
      '( cat(s) -LCB- _ # oh',
      'John likes the dog',
      'alone',
    ]);
    for (const format of ['brackets', 'conllu', 'jsonl', 'csv']) {
      const again = await read(await write(format, sentences), `x${WRITERS[format].extensions[0]}`);
      expect(squeezed(await write('brackets', again)), format).toBe(squeezed(TRICKY));
    }
  });

  test('line ends, banners and the file’s name change nothing', async () => {
    const messy = `\uFEFF*x* Copyright *x*\r\n\r\n${GOLD_BRACKETS.replaceAll('\n', '\r\n  \r\n').trim()}`;
    expect(await write('brackets', await read(messy, 'trees.txt'))).toBe(
      await write('brackets', await read(GOLD_BRACKETS)),
    );
  });

  test('a word with a space or a bracket reads back', async () => {
    const forms = ['Hà Nội', ':-)'];
    const [{ forms: again }] = parseBrackets(formatBrackets(treeOfSpans([], ['N', '(']), forms));
    expect(again).toEqual(forms);
  });

  test.each([
    ['(S (NN a))\n(S (NP (NN b)\n (VP (VB c))', /line 2: .*unbalanced: it lacks 2 closing/],
    ['(ROOT (S (NN a))\n(ROOT (S (NN b))))', /line 1: .*unbalanced: it lacks 1 closing/],
    ['(S (NN a))\n(S (NN b)))', /line 2: .*unbalanced: a \) closes nothing/],
    ['(S (NN a)) b)', /line 1: "b" stands outside every tree/],
    ['(S (NN a) (NP))', /line 1: "\(NP\)" holds no word/],
    ['( (S (-NONE- *)))', /only traces/],
    ['(S (NN a)\n'.repeat(2000), /line 1: .*unbalanced/],
    ['(S '.repeat(1001), /at most 1,000 levels/],
    [`(S ${'(NN a) '.repeat(1001)})`, /at most 1,000 words/],
  ])('a broken file gets a message that names the cause (%#)', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });

  test('the deepest tree allowed is written, drawn and scored', async () => {
    const text = `${'(S (NN a) '.repeat(999)}${')'.repeat(999)}`;
    const sentences = await read(text);
    expect(squeezed(await write('brackets', sentences))).toBe(squeezed(text));
    expect(await write('svg', sentences)).toContain('</svg>');
    expect(score('evalb', text, text).f1).toBe(100);
  });
});

describe('operations', () => {
  test('normalising drops traces, function tags and the phrases left empty', () => {
    const { tree, forms } = parseBrackets(GOLD_BRACKETS)[1];
    expect(formatBrackets(normalised(tree), forms)).toBe(
      '(TOP (S (NP (PRP It)) (VP (VBD tried) (S (VP (TO to) (VP (VB give) (PRT (RP up))))))))',
    );
  });

  test('a dependency tree implies its gapless phrases', () => {
    expect(spanNames(impliedBrackets([2, 3, 0, 5, 3], letters(5)))).toEqual(['0-5', '0-2', '3-5']);
    expect(spanNames(impliedBrackets([3, 0, 2, 2], letters(4)))).toEqual(['0-4']);
  });

  test('punctuation hangs as high as it can', () => {
    const mask = [true, false, true, false, false, true];
    const tree = withPunctuation(treeIn('(X a (X b c))'), mask, new Array(6).fill(''));
    expect(formatBrackets(tree, [...'“a,bc.'])).toBe('(X “ a , (X b c) .)');
  });
});

function score(protocol, gold, predicted, maxLength = null) {
  const scorer = new BracketScorer(protocol, maxLength);
  const parses = parseBrackets(predicted);
  parseBrackets(gold).forEach(({ tree, forms }, index) =>
    scorer.add(
      forms.map((form) => form === '.'),
      tree,
      parses[index].tree,
    ),
  );
  return scorer.result();
}

describe('PARSEVAL', () => {
  test('each protocol counts its own brackets', () => {
    const [parseval, evalb, induction] = ['parseval', 'evalb', 'induction'].map((protocol) =>
      score(protocol, GOLD_BRACKETS, PARSED_BRACKETS),
    );
    // S, NP, NP of the first, and all seven of the second, where PRT is ADVP.
    expect(parseval.brackets).toEqual({ gold: 13, predicted: 13, matched: 10 });
    expect(parseval.unlabelled.f1).toBeCloseTo((100 * 11) / 13);
    expect(parseval.sentenceAverage.f1).toBeCloseTo(75);
    expect(parseval.crossing).toEqual({ average: 0.5, none: 50, atMostTwo: 100 });
    expect(parseval.labels[0]).toEqual({ label: 'NP', gold: 4, recall: 75 });
    expect(parseval.exact).toBe(50);
    expect(evalb.brackets).toEqual({ gold: 15, predicted: 15, matched: 12 });
    expect(induction.brackets).toEqual({ gold: 9, predicted: 9, matched: 7 });
  });

  test('EVALB counts punctuation in a length, and rejects other punctuation tags', () => {
    expect(score('evalb', GOLD_BRACKETS, PARSED_BRACKETS, 7).leftOut.tooLong).toBe(1);
    expect(score('induction', GOLD_BRACKETS, PARSED_BRACKETS, 7).leftOut.tooLong).toBe(0);
    const retagged = PARSED_BRACKETS.replace('(. .)', '(NN .)');
    expect(score('evalb', GOLD_BRACKETS, retagged).leftOut.rejected).toBe(1);
    expect(score('parseval', GOLD_BRACKETS, retagged).brackets.matched).toBe(10);
  });

  test('the baselines and the bound are those of enumerated binary trees', () => {
    const binary = (start, end) =>
      end - start === 1
        ? [[]]
        : Array.from({ length: end - start - 1 }, (_, at) => start + at + 1).flatMap((split) =>
            binary(start, split).flatMap((left) =>
              binary(split, end).map((right) => [{ label: 'X', start, end }, ...left, ...right]),
            ),
          );
    const random = new Random(1);
    for (let trial = 0; trial < 40; trial++) {
      const words = 2 + random.below(5);
      const gold = formatBrackets(randomBrackets(random, words), letters(words));
      const { baselines, f1 } = score('induction', gold, gold);
      const all = binary(0, words).map(
        (spans) =>
          score(
            'induction',
            gold,
            formatBrackets(treeOfSpans(spans, letters(words)), letters(words)),
          ).f1,
      );
      expect(f1).toBe(100);
      expect(baselines).toEqual({
        'right-branching': all[0],
        'left-branching': all.at(-1),
        'upper-bound': Math.max(...all),
      });
    }
  });

  test('every count of the analysis is that of the brackets it opens', () => {
    const comparison = new LayerBrackets(columnsOf(PARSED_BRACKETS), columnsOf(GOLD_BRACKETS), {
      protocol: 'parseval',
    });
    expect(comparison.breakdown('all')).toEqual([
      { name: 'all', gold: 13, found: 10, predicted: 13, right: 10, crossing: 1 },
    ]);
    for (const dimension of BRACKET_DIMENSIONS) {
      for (const { name, ...counts } of comparison.breakdown(dimension)) {
        for (const [outcome, count] of Object.entries(counts)) {
          expect(
            [0, 1].flatMap((at) => comparison.find({ dimension, name, outcome }, at)),
          ).toHaveLength(count);
        }
      }
    }
    expect(comparison.wordsIn({ dimension: 'all', name: 'all', outcome: 'crossing' }, 0)).toEqual([
      2, 3,
    ]);
  });

  test('the bootstrap’s interval holds the difference in F1', () => {
    const tally = (matched) => ({ gold: 10, predicted: 10, matched });
    const pairs = Array.from({ length: 100 }, (_, at) => [tally(6 + 2 * (at % 2)), tally(6)]);
    const { points, low, high } = pairedF1Bootstrap(pairs);
    expect(points).toBeCloseTo(10);
    // The standard error is 1.
    expect([low, high].map(Math.round)).toEqual([8, 12]);
  });
});

describe('editing', () => {
  function edited(text, edit) {
    const [sentence] = sentencesIn(text);
    return formatBrackets(
      applyBracketEdit(sentence, layerTreeOf(sentence), edit).tree.brackets,
      formsOf(sentence),
    );
  }
  const TREE = '(S (NP a b) (VP c (NP (-NONE- *)) (PP d)))';

  test.each([
    [{ kind: 'group', start: 1, end: 3, label: 'X' }, '(S a (X b c) (NP (-NONE- *)) (PP d))'],
    [
      { kind: 'group', start: 0, end: 2, label: 'X' },
      '(S (X (NP a b)) (VP c (NP (-NONE- *)) (PP d)))',
    ],
    [{ kind: 'ungroup', node: 7 }, '(S (NP a b) c (NP (-NONE- *)) (PP d))'],
    [{ kind: 'relabel', node: 1, label: 'DT' }, '(S (NP (DT a) b) (VP c (NP (-NONE- *)) (PP d)))'],
    [{ kind: 'move', node: 2, parent: 7 }, '(S (NP a) (VP b c (NP (-NONE- *)) (PP d)))'],
    [{ kind: 'move', node: 4, parent: 5 }, '(S (NP a b) (VP c (NP (-NONE- *))) (PP d))'],
  ])('%j', (edit, result) => expect(edited(TREE, edit)).toBe(result));

  test('an impossible edit is refused', () => {
    expect(() => edited(TREE, { kind: 'move', node: 1, parent: 7 })).toThrow(/order of the words/);
    expect(() => edited(TREE, { kind: 'ungroup', node: 5 })).toThrow(/top of the tree/);
    expect(() => edited(TREE, { kind: 'relabel', node: 5, label: 'a)' })).toThrow(/a bracket/);
  });

  test('no group or allowed move reorders words or leaves an empty phrase', () => {
    const random = new Random(2);
    for (let trial = 0; trial < 60; trial++) {
      const words = 1 + random.below(6);
      const tree = randomBrackets(random, words);
      const sentence = sentenceOf({ tree, forms: letters(words) });
      const nodes = numberedNodes(tree);
      const edits = nodes.flatMap((node) =>
        nodes.flatMap((other) => [
          ...(canMove(node, other)
            ? [{ kind: 'move', node: node.number, parent: other.number }]
            : []),
          ...(node.start < other.end
            ? [{ kind: 'group', start: node.start, end: other.end, label: 'NEW' }]
            : []),
        ]),
      );
      for (const edit of edits) {
        const { brackets } = applyBracketEdit(sentence, bracketLayerTree(tree, words), edit).tree;
        const spans = spansOf(brackets);
        expect(preterminalsOf(brackets).map(({ word }) => word)).toEqual([
          ...letters(words).keys(),
        ]);
        expect(spans.every(({ start, end }) => start < end)).toBe(true);
        if (edit.kind === 'group')
          expect(spans).toContainEqual({ label: 'NEW', start: edit.start, end: edit.end });
      }
    }
  });
});

test('no two texts of a drawing overlap', () => {
  const random = new Random(3);
  for (let trial = 0; trial < 60; trial++) {
    const words = 1 + random.below(10);
    const [layer, reference] = ['run', 'gold'].map((name) => {
      const text = formatBrackets(randomBrackets(random, words), letters(words));
      return {
        name,
        tree: bracketLayerTree(treeIn(text.replaceAll('NP', 'NP-SBJ-LONG-12')), words),
      };
    });
    const sentence = sentenceOf({ tree: layer.tree.brackets, forms: letters(words) });
    const figure = bracketFigureOf(sentence, [], 'parseval', layer, reference);
    const arrangement = ['overlaid', 'stacked', 'beside'][trial % 3];
    const { nodes } = bracketScene(figure, { arrangement }, estimateWidth);
    const meet = (a, b) =>
      2 * Math.abs(a.x - b.x) < a.width + b.width - 0.01 &&
      2 * Math.abs(a.y - b.y) < a.height + b.height - 0.01;
    expect(
      nodes.filter((node) => nodes.some((other) => other !== node && meet(node, other))),
    ).toEqual([]);
  }
});

describe('search', () => {
  function found(query, key = 'words') {
    const matcher = bracketMatcher(query, columnsOf(GOLD_BRACKETS));
    const [readKey, results] = [matcher.keyReader(key), []];
    for (const sentence of [0, 1]) matcher.each(sentence, () => results.push(readKey()));
    return results;
  }

  test.each([
    ['NP < DT', ['The dog', 'a cat']],
    ['NP-SBJ !< -NONE-', ['The dog', 'It']],
    ['VP < (PP < (IN < with))', ['saw a cat with binoculars']],
    ['VP << RP !< VBD', ['to give up', 'give up']],
    ['NP >> VP > PP', ['binoculars']],
    ['NP $+ PP', ['a cat']],
    ['PP|PRT $ VBD|VB', ['with binoculars', 'up']],
    ['__ <, /VB./ <- S', ['tried to give up']],
    ['!PRT <: PRP|RP', ['It']],
  ])('%s', (query, words) => {
    expect(isTreePattern(query)).toBe(true);
    expect(found(query)).toEqual(words);
  });

  test('matches are grouped by their rule', () =>
    expect(found('PP', 'rule')).toEqual(['PP → IN NP']));

  test('words and Grew requests are told from patterns, and mistakes are placed', () => {
    expect(['the dog', 'costs $ 5', 'pattern { A << B }'].filter(isTreePattern)).toEqual([]);
    expect(() => found('NP < (DT')).toThrow(/column 9.*\)/);
    expect(() => found('NP', 'X.lemma')).toThrow(/label, rule/);
  });
});
