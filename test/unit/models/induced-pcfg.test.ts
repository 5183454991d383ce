import { describe, expect, test } from 'vitest';
import { spanCount } from '../../../src-shared/charts/spans.ts';
import { parseBrackets } from '../../../src-shared/formats/bracket-notation.ts';
import { METRICS } from '../../../src-shared/metrics.ts';
import { Random } from '../../../src-shared/random.ts';
import { sum } from '../../../src-shared/sums.ts';
import { preterminalsOf, spansOf } from '../../../src-shared/treebank/bracket-tree.ts';
import { bracketLayerTree } from '../../../src-shared/treebank/dependency-tree.ts';
import { LayerShape } from '../../../src-shared/treebank/layer-shape.ts';
import { Chart } from '../../../src-main/models/induced-pcfg/chart.ts';
import { childrenOf } from '../../../src-main/models/induced-pcfg/grammar.ts';
import { NeuralGrammar } from '../../../src-main/models/induced-pcfg/neural.ts';
import { posteriorsOf } from '../../../src-main/models/induced-pcfg/posteriors.ts';
import { ScalarGrammar } from '../../../src-main/models/induced-pcfg/scalar.ts';
import { decodeSnapshot, encodeSnapshot } from '../../../src-main/models/snapshot.ts';
import { bracketScore, bracketWhole } from '../../../src-main/models/spans/bracket-whole.ts';
import { scoped } from '../../../src-main/tensors/matrix.ts';
import { constant } from '../../../src-main/tensors/ops.ts';
import { Parameters } from '../../../src-main/tensors/parameters.ts';
import { tokensOf, train } from '../../support/models.ts';
import { expectClose, randomArray } from '../../support/numbers.ts';
import { phraseTreebank, QUICK_PCFG } from '../../support/phrase-grammar.ts';
import { expectGradientsToMatch, hasNative, onEachBackend } from '../../support/tensors.ts';
import { toySentences } from '../../support/toy-grammar.ts';

const [N, T, TERMINALS] = [2, 3, 4];
const SIZE = { nonterminals: N, preterminals: T };
const COLUMNS = (N + T) ** 2;
const MODELS = ['scalar-pcfg', 'neural-pcfg', 'compound-pcfg'];

const sentencesOf = (random, count, length) =>
  Array.from({ length: count }, () => Array.from({ length }, () => random.below(TERMINALS)));
const cluesOf = (random, sentences) =>
  sentences.map(({ length }) => randomArray(random, spanCount(length)));

/** Every labelled tree of a sentence, with its weight and the entries of the tables that it uses. */
function derivations([roots, rules, words], sentence, clues) {
  function over(start, end) {
    if (end - start === 1) {
      return Array.from({ length: T }, (_, category) => {
        const at = category * TERMINALS + sentence[start];
        const top = N + category;
        return { top, weight: words[at], uses: [[2, at]], nodes: [[start, end, category]] };
      });
    }
    const span = start * (sentence.length + 1) + end;
    const found = [];
    for (let split = start + 1; split < end; split++) {
      const rights = over(split, end);
      for (const left of over(start, split))
        for (const right of rights)
          for (let top = 0; top < N; top++) {
            const at = top * COLUMNS + columnOf[left.top][right.top];
            found.push({
              top,
              weight: rules[at] * left.weight * right.weight * Math.exp(clues[span]),
              uses: [[1, at], ...left.uses, ...right.uses],
              nodes: [[start, end, top], ...left.nodes, ...right.nodes],
            });
          }
    }
    return found;
  }
  const columnOf = Array.from({ length: N + T }, () => []);
  for (let column = 0; column < COLUMNS; column++) {
    const [left, right] = childrenOf(column, SIZE);
    columnOf[left][right] = column;
  }
  const trees = over(0, sentence.length).map((tree) => ({
    ...tree,
    weight: tree.weight * roots[tree.top],
    uses: [[0, tree.top], ...tree.uses],
  }));
  return { trees, total: sum(trees.map(({ weight }) => weight)) };
}

onEachBackend('the chart', () => {
  test.each([2, 3, 4, 5])(
    'sums, counts and posteriors match enumeration over %i words',
    (length) => {
      const random = new Random(length);
      const grammar = new ScalarGrammar(SIZE, TERMINALS, random);
      const sentences = sentencesOf(random, 2, length);
      const clues = cluesOf(random, sentences);
      const [counts, expectedCounts] = [grammar.noCounts(), grammar.noCounts()];
      const logLikelihood = grammar.expect(sentences, clues, counts);
      let expectedLikelihood = 0;

      posteriorsOf(grammar, sentences, clues).forEach((posterior, index) => {
        const { trees, total } = derivations(grammar.tables, sentences[index], clues[index]);
        expectedLikelihood += Math.log(total);
        const byCategory = Array.from({ length: spanCount(length) }, () => new Array(T).fill(0));
        const spans = new Float64Array(spanCount(length));
        for (const { weight, uses, nodes } of trees) {
          for (const [table, at] of uses) expectedCounts[table][at] += weight / total;
          for (const [start, end, category] of nodes) {
            byCategory[start * (length + 1) + end][category] += weight;
            if (end - start > 1) spans[start * (length + 1) + end] += weight / total;
          }
        }
        const likeliest = byCategory.map((weights) => weights.indexOf(Math.max(...weights)));
        expectClose(posterior.spans, spans, 1e-5);
        spans.forEach((_, span) => {
          if (spans[span] > 0) expect(posterior.phraseCategories[span]).toBe(likeliest[span]);
        });
        expect(posterior.wordCategories).toEqual(
          sentences[index].map((_, word) => likeliest[word * (length + 2) + 1]),
        );
      });
      expect(logLikelihood).toBeCloseTo(expectedLikelihood, 4);
      counts.forEach((table, index) => expectClose(table, expectedCounts[index], 1e-5));
    },
  );

  test('gates give each sentence the renormalised rules that enumeration uses', () => {
    const random = new Random(1);
    const grammar = new ScalarGrammar(SIZE, TERMINALS, random);
    const sentences = sentencesOf(random, 3, 5);
    const clues = cluesOf(random, sentences);
    const gates = Float32Array.from(randomArray(random, 3 * COLUMNS, 2), Math.exp);
    const { logTotals } = scoped(() => {
      const own = { ...grammar.probabilities(sentences), gates: constant(gates, 3, COLUMNS) };
      return new Chart(own, clues);
    });
    const expected = sentences.map((sentence, index) => {
      const [roots, shared, words] = grammar.tables;
      const gated = shared.map((rule, at) => rule * gates[index * COLUMNS + (at % COLUMNS)]);
      const rowOf = (at) => gated.subarray(at - (at % COLUMNS)).subarray(0, COLUMNS);
      const rules = gated.map((rule, at) => rule / sum(rowOf(at)));
      return Math.log(derivations([roots, rules, words], sentence, clues[index]).total);
    });
    expectClose(logTotals, expected, 1e-5);
  });

  test('sixty improbable words and large clues neither underflow nor overflow', () => {
    const random = new Random(1);
    const grammar = new ScalarGrammar(SIZE, TERMINALS, random);
    grammar.tables[2] = grammar.tables[2].map((probability) => probability * 1e-20);
    const clues = [randomArray(random, spanCount(60), 20)];
    const [{ spans }] = posteriorsOf(grammar, sentencesOf(random, 1, 60), clues);
    expect(sum(spans)).toBeCloseTo(59, 2);
  });

  test.each([0, 3])('gradients match finite differences with %i latent numbers', (latent) => {
    const random = new Random(2);
    const sentences = sentencesOf(random, 2, 5);
    const clues = cluesOf(random, sentences);
    const options = { ...SIZE, width: 6, latent, encoderWidth: 4 };
    const build = (parameters) => {
      const grammar = new NeuralGrammar(parameters, TERMINALS, options);
      return () => {
        const { elbo, logLikelihood } = grammar.seed(sentences, clues, 1, new Random(3));
        return elbo ?? logLikelihood;
      };
    };
    expectGradientsToMatch(build, { step: 0.003, tolerance: 0.04 });
  });

  test('the compound grammar’s importance weights average to the likelihood', () => {
    const options = { ...SIZE, width: 6, latent: 1, encoderWidth: 4 };
    const parameters = new Parameters(new Random(1));
    new NeuralGrammar(parameters, TERMINALS, options);
    // With no path from the vector to the rules, the true likelihood is the typical one.
    const saved = parameters.save({ withOptimiser: false });
    for (const [name, [values]] of Object.entries(saved.arrays)) {
      if (name.endsWith('.latent')) values.fill(0);
      if (/^encoder\.(mean|deviation)\.bias/.test(name)) values.fill(0.5);
    }
    const grammar = new NeuralGrammar(new Parameters(saved), TERMINALS, options);
    const copies = new Array(200).fill([0, 1, 2]);
    scoped(() => {
      const [truth] = new Chart(grammar.typical(copies)).logTotals;
      const estimates = [...grammar.logProbabilities(copies, new Random(1))];
      expect(sum(estimates.map((log) => Math.exp(log - truth))) / 200).toBeCloseTo(1, 1);
    });
  });
});

const phraseSentences = (count, seed) =>
  parseBrackets(phraseTreebank(count, seed)).map(({ tree, forms }) => {
    const tokens = tokensOf(forms.join(' '));
    return { tokens, tags: forms, mask: forms.map(() => false), gold: tree };
  });
const toyTokens = toySentences(200).map(({ tokens }) => tokens);
const SMALL = { nonterminals: 4, preterminals: 6 };
const briefly = (name) =>
  name === 'scalar-pcfg' ? { ...SMALL, iterations: 2 } : { ...SMALL, width: 8, epochs: 2 };
const stored = (snapshot) => decodeSnapshot(encodeSnapshot(snapshot));

describe.skipIf(!hasNative)('training', () => {
  test('EM never lowers its objective, under punctuation and smoothing too', async () => {
    const marked = toyTokens.map((tokens) =>
      tokens.map((token) => ({ ...token, marksAfter: token.tag === 'A' ? ',' : '' })),
    );
    const settings = { ...SMALL, iterations: 25, smoothing: 0.5 };
    const { points } = await train('scalar-pcfg', marked, settings);
    const objectives = points.map(({ values }) => values.objective);
    objectives.slice(1).forEach((next, at) => expect(next).toBeGreaterThan(objectives[at] - 1e-6));
    expect(objectives.at(-1)).toBeGreaterThan(objectives[0] + 0.3);
    expect(points.at(-1).values.perplexity).toBeLessThan(points[0].values.perplexity);
  });

  test.each(MODELS.slice(1))(
    '%s recovers most of a small grammar from words alone',
    async (name) => {
      const corpus = phraseSentences(300, 1).map(({ tokens }) => tokens);
      const { parser, points } = await train(name, corpus, QUICK_PCFG);
      const { f1, baselines } = bracketScore(parser, phraseSentences(100, 2));
      expect(baselines['right-branching']).toBeLessThan(60);
      expect(f1).toBeGreaterThan(75);
      const perplexities = points.flatMap(({ values }) => values.perplexity ?? []);
      expect(perplexities.at(-1)).toBeLessThan(perplexities[0] / 3);
      expect(Object.keys(METRICS)).toEqual(
        expect.arrayContaining(Object.keys(points.at(-1).values)),
      );
    },
  );

  test.each(MODELS)('%s resumes, saves and loads to the same result', async (name) => {
    const few = toyTokens.slice(0, 20);
    const whole = await train(name, few, briefly(name));
    const [{ state, randomState }] = whole.checkpoints;
    const random = Object.assign(new Random(99), { state: randomState });
    const resumed = await train(name, few, briefly(name), { random, resumeFrom: stored(state) });
    expect(resumed.parser.save()).toEqual(whole.parser.save());
    expect(resumed.points.length).toBeLessThan(whole.points.length);
    const loaded = whole.model.load(stored(whole.parser.save()), whole.options);
    expect(loaded.parse(toyTokens)).toEqual(whole.parser.parse(toyTokens));
  });

  test.each(MODELS)('%s learns from one untagged sentence, and parses any length', async (name) => {
    const { parser } = await train(name, [tokensOf('dogs/_ bark/_')], briefly(name));
    const sentences = [1, 2, 1000].map((length) => {
      const tags = new Array(length).fill('_');
      const tokens = tokensOf(tags.map((_, word) => `w${word}/_`).join(' '));
      return { tokens, tags, mask: tags.map(() => false) };
    });
    const trees = bracketWhole(parser, sentences);
    expect(trees.map((tree) => preterminalsOf(tree).length)).toEqual([1, 2, 1000]);
    expect(spansOf(trees[2]).length).toBeGreaterThan(950);
    expect(trees[1].label).toMatch(/^X[1-4]$/);
    const shape = new LayerShape();
    shape.admits(bracketLayerTree(trees[2], 1000));
    expect(shape.result()).toEqual({ structure: 'bracket', hasPhraseLabels: false });
  });

  test('a list of single words is refused', async () => {
    await expect(train('neural-pcfg', [tokensOf('dogs')])).rejects.toThrow(/has one word/);
  });

  test('trees lean left in a verb-final corpus, and keep within punctuation', async () => {
    const spansAfter = async (text, sentence) => {
      const settings = { ...SMALL, epochs: 0, branching: 5, punctuation: 10, closers: 0 };
      const { parser } = await train('neural-pcfg', [tokensOf(text)], settings);
      return spansOf(parser.parse([sentence])[0]).map(({ start, end }) => `${start}-${end}`);
    };
    const sentence = tokensOf('NOUN NOUN NOUN NOUN NOUN NOUN');
    sentence[2].marksAfter = ',';
    expect((await spansAfter('NOUN VERB NOUN', sentence)).join()).toBe('0-6,0-3,1-3,3-6,4-6');
    expect((await spansAfter('NOUN NOUN VERB', sentence)).join()).toBe('0-6,0-3,0-2,3-6,3-5');
  });
});
