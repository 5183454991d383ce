import { beforeAll, expect, test } from 'vitest';
import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { resolveOptions } from '../../../src-shared/options.ts';
import { Random } from '../../../src-shared/random.ts';
import { spansOf, treeOfSpans } from '../../../src-shared/treebank/bracket-tree.ts';
import { Reader } from '../../../src-main/models/spans/reader.ts';
import { createEstimator } from '../../../src-main/models/rnng-vae/estimators.ts';
import { decodeSnapshot, encodeSnapshot } from '../../../src-main/models/snapshot.ts';
import { bracketScore } from '../../../src-main/models/spans/bracket-whole.ts';
import { urnng } from '../../../src-main/models/urnng/description.ts';
import { BINARY_TREES, spansAmong } from '../../../src-main/models/urnng/span-crf.ts';
import { createUrnng, SpanPreferences } from '../../../src-main/models/urnng/urnng.ts';
import { useBackend } from '../../../src-main/tensors/backend.ts';
import { quietly } from '../../../bench/support/treebanks.ts';
import { allBinaryTrees, allTuples, logSumExp, sum } from '../../support/enumeration.ts';
import { tokensOf, train } from '../../support/models.ts';
import { expectClose, finiteDifferences } from '../../support/numbers.ts';
import { fastestBackend } from '../../support/tensors.ts';

/**
 * Clauses within clauses, each verb agreeing with its noun. An RNNG can model any finite-state
 * language along any tree, so only such nesting makes one tree better than another.
 */
function nestedClauses(random) {
  const [words, spans] = [[], []];
  const addClause = (depth) => {
    const [span, kind] = [{ label: 'S', start: words.length, end: 0 }, 'abcdef'[random.below(6)]];
    spans.push(span);
    words.push(`noun-${kind}`);
    if (depth < 5 && random.uniform() < 0.75) addClause(depth + 1);
    span.end = words.push(`verb-${kind}`);
  };
  addClause(1);
  const [tokens, gold] = [tokensOf(words.join(' ')), treeOfSpans(spans, words)];
  return { tokens, gold, tags: words, mask: words.map(() => false) };
}

const toyRandom = new Random(1);
const TOY = Array.from({ length: 400 }, () => nestedClauses(toyRandom));
const TOY_TOKENS = TOY.map(({ tokens }) => tokens);
const SMALL = { size: 16, batch: 8, minWords: 0, branching: 0, start: 'none' };
const FROM_SCRATCH = {
  ...SMALL,
  epochs: 5,
  decoderEpochs: 1,
  decoderWeight: 1,
  encoderRate: 0.003,
  decoderRate: 0.01,
};

/** A tree's spans come parents first, so each phrase's left child follows it. */
function leavesOf(spans, length) {
  const row = length + 1;
  const ofPhrases = spans.flatMap(([start, end], k) =>
    end - start > 1 ? [end * row + start + 1, (start + 1) * row + spans[k + 1][1] + 1] : [],
  );
  return [1, ...ofPhrases];
}

function randomScores(length, seed) {
  const random = new Random(seed);
  return new Float64Array((length + 1) ** 2).map(() => 2 * random.uniform() - 1);
}

function enumerated(scores, length) {
  const spans = allBinaryTrees(length);
  const trees = spans.map((tree) => leavesOf(tree, length));
  const weights = trees.map((leaves) => sum(leaves.map((leaf) => scores[leaf])));
  const logPartition = logSumExp(weights);
  const probabilities = weights.map((weight) => Math.exp(weight - logPartition));
  return { spans, trees, logPartition, probabilities };
}

function untrained(actionBias) {
  const options = resolveOptions(urnng.options, { size: 6 });
  const preferences = new SpanPreferences(
    Reader.fit([tokensOf('a/NOUN')], options, () => {}),
    options,
  );
  const source = { sentences: [tokensOf('a')], random: new Random(2) };
  const saved = createUrnng(source, preferences, options).save({ withOptimiser: false });
  saved.decoder.arrays.actionBias = [Float32Array.from(actionBias)];
  saved.decoder.arrays.actions = [saved.decoder.arrays.actions[0].map((weight) => 10 * weight)];
  return { decoder: createUrnng(saved, preferences, options).decoder, options };
}

function logJoints(decoder, symbols) {
  const { length } = symbols;
  const trees = allBinaryTrees(length);
  const plan = decoder.newPlan(length * trees.length);
  for (const spans of trees)
    plan.addTree(symbols, BINARY_TREES.headsOf(leavesOf(spans, length), length));
  return [...decoder.run(plan, 0, 0).logProbabilities];
}

beforeAll(() => useBackend(fastestBackend));

test.each([1, 2, 3, 6])('the span CRF over %i words matches enumeration', (length) => {
  const scores = randomScores(length, length);
  const { spans, logPartition, probabilities } = enumerated(scores, length);
  const q = new TreeDistribution().load(BINARY_TREES.chart(length), scores);
  const expected = new Float64Array(scores.length);
  spans.forEach((tree, k) => {
    for (const [start, end] of tree)
      if (end - start > 1) expected[start * (length + 1) + end] += probabilities[k];
  });
  expectClose([q.logPartition], [logPartition], 1e-9);
  expectClose(spansAmong(q.marginals(), length), expected, 1e-9);
});

test('the decoder’s probabilities of all sentences and binary trees sum to 1', () => {
  const { decoder } = untrained([-3, 0, 0, 0]);
  let missing = 1;
  for (let length = 1; length <= 5; length++) {
    for (const symbols of allTuples(length, 2))
      missing -= sum(logJoints(decoder, symbols).map(Math.exp));
    expect(missing).toBeGreaterThan(0);
  }
  expect(missing).toBeLessThan(0.001);
});

test('the estimators’ gradients are right over binary trees too', () => {
  const { decoder, options } = untrained([0, 0, 0, 0]);
  const symbols = [1, 0, 0, 1];
  function estimate(estimator, scores, copies = 1) {
    const drawn = createEstimator({
      ...{ decoder, sentences: copies, words: 4 * copies, random: new Random(3) },
      options: { ...options, estimator, decoderWeight: 1, temperature: 1 },
    });
    const q = new TreeDistribution().load(BINARY_TREES.chart(4), scores);
    for (let copy = 0; copy < copies; copy++) drawn.draw(symbols, scores, q);
    const gradient = new Float64Array(scores.length);
    return { value: drawn.estimate(Array(copies).fill(gradient), 0), gradient };
  }
  const [scores, joints] = [randomScores(4, 1), logJoints(decoder, symbols)];
  const exact = finiteDifferences(
    (at) => sum(enumerated(at, 4).probabilities.map((probability, k) => probability * joints[k])),
    scores,
  );
  expect(Math.max(...exact.map(Math.abs))).toBeGreaterThan(0.03);
  expectClose(estimate('score-function', scores, 4000).gradient, exact, 0.006);
  const relaxed = finiteDifferences((at) => estimate('relaxed', at).value, scores, 0.002);
  expect(Math.max(...relaxed.map(Math.abs))).toBeGreaterThan(0.003);
  expectClose(estimate('relaxed', scores).gradient, relaxed, 0.0004);
});

test('from scratch it finds nested clauses, resumes to the same result and parses alike once saved', async () => {
  const { model, options, parser, checkpoints } = await train('urnng', TOY_TOKENS, FROM_SCRATCH);
  expect(bracketScore(parser, TOY).recall).toBeGreaterThan(90);
  const stored = (snapshot) => decodeSnapshot(encodeSnapshot(snapshot));
  expect(model.load(stored(parser.save()), options).parse(TOY_TOKENS)).toEqual(
    parser.parse(TOY_TOKENS),
  );
  const { state, randomState } = checkpoints.at(-2);
  const random = Object.assign(new Random(99), { state: randomState });
  const resumed = await train('urnng', TOY_TOKENS, FROM_SCRATCH, {
    random,
    resumeFrom: stored(state),
  });
  expect(resumed.parser.save()).toEqual(parser.save());
});

test('it takes up the trees that it starts from', async () => {
  const options = resolveOptions(urnng.options, { ...SMALL, epochs: 0, decoderEpochs: 0 });
  const leftBranching = TOY_TOKENS.map((tokens) =>
    tokens.map((_, end) => ({ start: 0, end: end + 1 })),
  );
  const parser = (await urnng.load()).train(TOY_TOKENS, options, quietly(1), leftBranching);
  const starts = parser
    .parse(TOY_TOKENS.slice(0, 50))
    .flatMap(spansOf)
    .map(({ start }) => start);
  expect(new Set(starts)).toEqual(new Set([0]));
});
