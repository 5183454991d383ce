import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bestParses } from '../../../src-shared/charts/cky-parses.ts';
import { posteriors } from '../../../src-shared/charts/cky-posteriors.ts';
import { Chart } from '../../../src-shared/charts/cky.ts';
import { readGrammar, writeGrammar } from '../../../src-shared/grammar/notation.ts';
import { Pcfg } from '../../../src-shared/grammar/pcfg.ts';
import { probabilityText } from '../../../src-shared/grammar/probability-text.ts';
import { GrammarWorkbench } from '../../../src-shared/grammar/workbench.ts';
import { Random } from '../../../src-shared/random.ts';
import { ROOT } from '../../support/coppice.ts';

const resource = (name) => readFileSync(`${ROOT}/resources/grammars/${name}`, 'utf8');
const parse = (grammar, sentence, count = 10) =>
  new GrammarWorkbench(grammar).parse(sentence, count);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const probabilities = ({ parses }) => parses.map(({ probability }) => probability);

test('the lecture’s four probabilities', () => {
  const telescope = parse(resource('1-telescope.pcfg'), 'I saw John with my telescope');
  expect(probabilities(telescope)).toEqual([5.2040625e-5, 2.081625e-5]);
  expect(telescope.parses[0].tree).toBe(
    '(S (NP I) (VP (V saw) (NP (NP John) (PP (P with) (NP (Det my) (N telescope))))))',
  );
  expect(telescope.total.probability).toBe(7.2856875e-5);
  const attached = telescope.cells.find(({ start, end }) => start === 2 && end === 6).entries[0];
  expect(attached).toMatchObject({ symbol: 'NP', posterior: expect.closeTo(5 / 7, 12) });

  const flight = parse(resource('2-dinner-flight.pcfg'), 'book the dinner flight');
  expect(probabilities(flight)).toEqual([2.16e-6, 3.0375e-7]);
});

/** Every parse of `symbols` over the span, with at most `chain` unary rules in a row. */
function enumerate(rules, words, chain) {
  function sequences([first, ...rest], start, end, left) {
    if (rest.length === 0) return trees(first, start, end, left);
    const found = [];
    for (let split = start + 1; split <= end - rest.length; split++) {
      const tails = sequences(rest, split, end, chain);
      for (const head of trees(first, start, split, chain)) {
        for (const { p, nodes } of tails)
          found.push({ p: head.p * p, nodes: head.nodes.concat(nodes) });
      }
    }
    return found;
  }
  function trees(symbol, start, end, left) {
    const readings = end - start === 1 ? words[start].filter((it) => it.symbol === symbol) : [];
    const found = readings.map(({ probability }) => ({ p: probability, nodes: [] }));
    for (const { parent, children, probability } of rules) {
      if (parent !== symbol || (children.length === 1 && left === 0)) continue;
      for (const { p, nodes } of sequences(children, start, end, left - 1)) {
        found.push({ p: p * probability, nodes });
      }
    }
    return found.map(({ p, nodes }) => ({ p, nodes: [`${symbol} ${start} ${end}`, ...nodes] }));
  }
  return trees(0, 0, words.length, chain);
}

const nodesOf = ({ symbol, start, end, children }) => [
  `${symbol} ${start} ${end}`,
  ...children.flatMap(nodesOf),
];

function expectEnumerated(rules, words, chain, digits) {
  const all = enumerate(rules, words, chain).sort((first, second) => second.p - first.p);
  const grammar = new Pcfg(['A', 'B', 'C', 'D'], 0, rules);
  const sums = new Chart(grammar, words, 'sum');
  const best = bestParses(new Chart(grammar, words, 'best'), 25);
  expect(best).toHaveLength(Math.min(25, all.length));
  if (all.length === 0) return (expect(sums.logProbability).toBe(-Infinity), 0);

  const total = sum(all.map(({ p }) => p));
  expect(sums.logProbability).toBeCloseTo(Math.log(total), digits);
  const byNodes = new Map(all.map(({ p, nodes }) => [nodes.join(), p]));
  expect(new Set(best.map(({ root }) => nodesOf(root).join())).size).toBe(best.length);
  best.forEach(({ root, logProbability }, rank) => {
    expect(logProbability).toBeCloseTo(Math.log(all[rank].p), 9);
    expect(logProbability).toBeCloseTo(Math.log(byNodes.get(nodesOf(root).join())), 9);
  });
  const expected = {};
  for (const { p, nodes } of all)
    for (const node of nodes) expected[node] = (expected[node] ?? 0) + p / total;
  const found = posteriors(sums);
  expect(found).toHaveLength(Object.keys(expected).length);
  for (const { symbol, start, end, count } of found) {
    expect(count).toBeCloseTo(expected[`${symbol} ${start} ${end}`], digits);
  }
  return all.length;
}

test.each([1, 1e-55])('a beam keeps the entries of most merit, with words near %d', (size) => {
  const random = new Random(1);
  const symbols = [0, 1, 2, 3];
  const rules = symbols.flatMap((parent) =>
    symbols.map((left) => ({ parent, children: [left, parent], probability: random.uniform() })),
  );
  const grammar = new Pcfg(['A', 'B', 'C', 'D'], 0, rules);
  const words = [0, 1, 2].map(() =>
    symbols.map((symbol) => ({ symbol, probability: size * 1e-12 ** random.uniform() })),
  );
  const frequencies = new Float64Array(grammar.stateCount).map(() => 1 + random.below(100));
  const whole = new Chart(grammar, words, 'sum');
  const narrow = new Chart(grammar, words, 'sum', { beam: { frequencies, width: 1e-3 } });
  const meritsIn = (chart, start, end) =>
    [...chart.cell(start, end).states].map(
      (state) => chart.logOf(state, start, end) + Math.log(frequencies[state]),
    );
  const within = (merits) =>
    merits.filter((merit) => merit >= Math.max(...merits) + Math.log(1e-3));
  for (const start of [0, 1, 2]) {
    expect(meritsIn(narrow, start, start + 1)).toEqual(within(meritsIn(whole, start, start + 1)));
  }
  expect(narrow.cell(0, 2).states.length).toBeLessThan(whole.cell(0, 2).states.length);
  expect(within(meritsIn(narrow, 0, 2))).toEqual(meritsIn(narrow, 0, 2));
  expect(narrow.logProbability).toBeLessThan(whole.logProbability);
});

describe('sums, k-best lists and posteriors match enumeration', () => {
  // The tiny weights spread one cell's entries over several scales.
  test.each([1, 1e-14])('random grammars with unary and long rules, weights near %d', (size) => {
    let ambiguous = 0;
    for (let seed = 1; seed <= 80; seed++) {
      const random = new Random(seed);
      const weight = () => (0.05 + 0.9 * random.uniform()) * size ** random.uniform();
      const rules = new Map();
      while (rules.size < 9) {
        const parent = random.below(3);
        const children = Array.from({ length: 1 + random.below(4) }, () => random.below(4));
        if (children.length === 1 && children[0] <= parent) continue;
        rules.set(`${parent} ${children}`, { parent, children, probability: weight() });
      }
      const words = Array.from({ length: 1 + (seed % 5) }, () =>
        [0, 1, 2, 3]
          .filter(() => random.below(3) > 0)
          .map((symbol) => ({ symbol, probability: weight() * size })),
      );
      if (expectEnumerated([...rules.values()], words, 4, 9) > 1) ambiguous++;
    }
    expect(ambiguous).toBeGreaterThan(20);
  });

  test('interlocking unary cycles', () => {
    const rules = [
      [0, [1], 0.03],
      [1, [0], 0.02],
      [1, [1], 0.01],
      [0, [1, 2], 0.4],
    ].map(([parent, children, probability]) => ({ parent, children, probability }));
    const words = [[{ symbol: 0, probability: 0.3 }], [{ symbol: 2, probability: 0.5 }]];
    expect(expectEnumerated(rules, words, 10, 9)).toBeGreaterThan(1000);
  });
});

describe('hard grammars', () => {
  test('a unary cycle has endless parses, and an exact total', () => {
    const result = parse("S -> A [0.5] | 'a' [0.5]\nA -> S [0.8] | 'b' [0.2]", 'a', 3);
    expect(probabilities(result)).toEqual([0.5, 0.2, 0.08]);
    expect(result.parses[1].tree).toBe('(S (A (S a)))');
    expect(result.total.probability).toBeCloseTo(0.5 / 0.6, 12);
    expect(result.hasMoreParses).toBe(true);
  });

  test('nothing underflows, even beside a symbol that is 10^1000 times as likely', () => {
    const grammar = `S -> X 'end' [0.5] | Y [0.5]
      X -> X 'a' [0.000001] | 'a' [0.999999]
      Y -> Y 'a' [0.9] | 'a' [0.1]`;
    const { parses, total } = parse(grammar, `${'a '.repeat(201)}end`);
    const expected = Math.log(0.5 * 0.999999) + 200 * Math.log(1e-6);
    expect(parses.map((it) => it.logProbability)).toEqual([expect.closeTo(expected, 8)]);
    expect(probabilityText(total.logProbability, 7)).toBe('4.999995e-1201');
  });

  test('ties among 10^20 parses', () => {
    const { parses, total } = parse("S -> S S [0.5] | 'a' [0.5]", 'a '.repeat(40), 50);
    expect(new Set(parses.map(({ tree }) => tree)).size).toBe(50);
    // Catalan's number for 40 words.
    expect(Math.exp(total.logProbability + 79 * Math.LN2) / 6.804253717299758e20).toBeCloseTo(1, 9);
  });

  test('a sentence with no parse says how far the grammar got', () => {
    const result = parse(resource('1-telescope.pcfg'), 'with my telescope John');
    expect(result).toMatchObject({ parses: [], total: null });
    expect(result.noParse).toMatch(/one S.*"with my telescope" \(PP\), "John" \(NP\)/);
  });

  test.each([
    ["S -> 'a' [0.5] | 'b' [0.3]", 'a', /line 1: The rules for S sum to 0.8, not 1/],
    ["S -> A [0.5] | 'a' [0.5]\nA -> B [1]\nB -> A [1]", 'a', /unary cycle through A, B/],
    ["S -> 'a' [1]", 'a zebra', /does not have the word "zebra"/],
    ["S -> 'a' [1]", 'a.', /"a\."\. Remove its punctuation/],
    ['S -> dog [1]', 'dog', /words need quotation marks/],
    ["S -> 'a' [1]", ' ', /no words/],
    ["S -> 'a' [1]", 'a '.repeat(301), /301 words.*at most 300/],
    ["\nS -> 'a [1]", 'a', /line 2: A ' has no partner/],
    ["S -> 'a' [1", 'a', /A \[ has no partner/],
    ["S -> 'a' [high]", 'a', /"\[high\]" is no probability/],
    ["S -> 'a' [1.5]", 'a', /no probability/],
    ["S -> 'a' [0.5] | [0.5]", 'a', /Empty rules/],
    ["S -> 'a' [0.5] | 'b'", 'a', /S -> 'b' has no probability/],
    ["S -> 'a' [0.5] 'b' [0.5]", 'a', /run together/],
    ["S -> 'a' [0.5]\nS -> 'a' [0.5]", 'a', /line 2: .* also on line 1/],
    ["S = 'a'", 'a', /is no rule/],
    ["%start T\nS -> 'a'", 'a', /start symbol T has no rules/],
    ['# nothing', 'a', /no rules/],
    ['# two\n(S (NP a)', 'a', /line 2/],
  ])('%j is refused with its cause', (grammar, sentence, message) => {
    expect(() => parse(grammar, sentence)).toThrow(message);
  });
});

describe('the notation', () => {
  const clean = `S -> N' "don't" [0.25] | '#' [0.75]\nN' -> 'é' [1.0]`;

  test.each([
    `\uFEFF# comment\r\n\r\nS→N' "don't"[.25]|'#'[7.5e-1] # more\r\nN'->'e\u0301' [1]`,
    `S -> N' ‘don't’ [0,25] \\\n | “#” [0,75]\nN' --> 'é'`,
    `S -> N' "don't" [0.25]\n  | '#' [0.75]\n%start S\nN' -> 'é' [1.]\n`,
    writeGrammar(readGrammar(clean).rules),
  ])('%j reads as the clean one does', (typed) => {
    expect(writeGrammar(readGrammar(typed).rules)).toBe(
      `S -> N' "don't" [0.25]\nS -> '#' [0.75]\nN' -> 'é' [1]\n`,
    );
  });

  test('what is decided for the writer is said', () => {
    const result = parse("S -> 'a' | 'b' T\nT -> 'c' [0.333] | 'd' [0.666]", 'A');
    expect(probabilities(result)).toEqual([0.5]);
    expect(result.notes.join()).toMatch(/S have no prob.*T only nearly.*"A" is read as "a"/);
  });
});
