import { describe, expect, test } from 'vitest';
import { resolveOptions } from '../../../src-shared/options.ts';
import { Random } from '../../../src-shared/random.ts';
import { preterminalsOf, spansOf } from '../../../src-shared/treebank/bracket-tree.ts';
import { spansOfDistances, wordFirstSpans } from '../../../src-shared/treebank/distances.ts';
import { Ensemble } from '../../../src-main/models/distances/ensemble.ts';
import { logGates } from '../../../src-main/models/distances/gates.ts';
import { LanguageModel } from '../../../src-main/models/distances/language-model.ts';
import { OnLstm } from '../../../src-main/models/distances/on-lstm.ts';
import { table } from '../../../src-main/models/distances/ops.ts';
import { Prpn } from '../../../src-main/models/distances/prpn.ts';
import { Symbols } from '../../../src-main/models/distances/symbols.ts';
import { describeModel } from '../../../src-main/models/registry.ts';
import { decodeSnapshot, encodeSnapshot } from '../../../src-main/models/snapshot.ts';
import { bracketScore } from '../../../src-main/models/spans/bracket-whole.ts';
import { kernels, useBackend } from '../../../src-main/tensors/backend.ts';
import { scoped } from '../../../src-main/tensors/matrix.ts';
import { Parameters } from '../../../src-main/tensors/parameters.ts';
import { tokensOf, train } from '../../support/models.ts';
import { expectGradientsToMatch, fastestBackend, onEachBackend } from '../../support/tensors.ts';
import { toySentences } from '../../support/toy-grammar.ts';

const SYMBOLS = 3;
const BATCH = [
  [0, 2, 1, 1, 2],
  [2, 0, 1],
];
const VARIANTS = [
  ['prpn', { memory: 3 }],
  ['prpn', { attention: true, gate: 'hardtanh', leeway: 0, sharpness: 2 }],
  ['on-lstm', { levels: 3 }],
  ['on-lstm', { levels: 2, layers: 3, masterGates: 'separate' }],
];

function languageModel(parameters, name, settings, isBackward = false) {
  const options = resolveOptions(describeModel(name).options, { width: 6, ...settings });
  const network = new (name === 'prpn' ? Prpn : OnLstm)(parameters, options);
  return new LanguageModel(parameters, network, { symbols: SYMBOLS, width: 6, isBackward });
}

onEachBackend('the language models', () => {
  test.each(VARIANTS)('%s %o has the gradient of finite differences', (name, settings) => {
    const build = (parameters) => {
      const model = languageModel(parameters, name, settings);
      return () => {
        const learning = { dropout: 0.2, distanceCost: 0.7, random: new Random(3) };
        const { logLikelihood, distance } = model.observe(BATCH, learning);
        return logLikelihood - learning.distanceCost * distance;
      };
    };
    expectGradientsToMatch(build, { step: 0.004 });
  });
});

describe.each(VARIANTS)('%s %o', (name, settings) => {
  const made = async (isBackward) => {
    await useBackend(fastestBackend);
    return languageModel(new Parameters(new Random(5)), name, settings, isBackward);
  };

  test('is blind to padding and to what it has yet to read', async () => {
    const model = await made(false);
    const logLikelihood = (batch) => scoped(() => model.observe(batch).logLikelihood);
    expect(logLikelihood(BATCH)).toBeCloseTo(
      logLikelihood([BATCH[0]]) + logLikelihood([BATCH[1]]),
      4,
    );
    const beforeLast = (last) =>
      scoped(() => {
        const inputs = table(5, 6, (row, column) => Math.sin(row < 4 ? row + 7 * column : last));
        const { states } = model.network.read(inputs, 1, (input) => input);
        return [...kernels.download(states.value)];
      });
    expect(beforeLast(1).slice(0, 24)).toEqual(beforeLast(2).slice(0, 24));
    expect(beforeLast(1).slice(24)).not.toEqual(beforeLast(2).slice(24));
  });

  test('read backwards, gives the mirror image of the distances', async () => {
    const [forward, backward] = [await made(false), await made(true)];
    const mirrored = (batch) => batch.map((sequence) => sequence.toReversed());
    expect(scoped(() => backward.distances(BATCH))).toEqual(
      mirrored(scoped(() => forward.distances(mirrored(BATCH)))),
    );
  });
});

test('a sharp gate is open back to the nearest larger distance, and no further', async () => {
  await useBackend(fastestBackend);
  const heights = [0, 9, 1, 4, 2, 3, 8, 5];
  const rows = heights.length;
  const gates = scoped(() => {
    const distances = table(rows, 1, (step) => heights[step]);
    const lookback = { rows, batch: 1, slots: rows, back: 1 };
    const sharp = { gate: 'hardtanh', sharpness: 10, leeway: 0 };
    return kernels.download(logGates(distances, distances, lookback, sharp).value).map(Math.exp);
  });
  for (let step = 1; step < rows; step++) {
    const larger = heights.findLastIndex((height, at) => at < step && height > heights[step]);
    for (let slot = 0; slot < rows; slot++) {
      const isOpen = step - 1 - slot >= Math.max(larger, 0);
      expect(gates[step * rows + slot]).toBeCloseTo(Number(isOpen), 4);
    }
  }
});

test('the networks’ distances are averaged, added across a comma, and the smaller across a hyphen', async () => {
  await useBackend(fastestBackend);
  const marks = [',', '', '-', '.'];
  const tokens = tokensOf('D N V N').map((token, at) => ({ ...token, marksAfter: marks[at] }));
  const options = resolveOptions(describeModel('on-lstm').options, { networks: 2 });
  const symbols = Symbols.fit([tokens], [tokens], options, () => {});
  const ensemble = new Ensemble(OnLstm, options, { symbols: symbols.saved, random: new Random(1) });
  const [forward, backward] = ensemble.members.map(
    (member) => scoped(() => member.distances([symbols.of(tokens)]))[0],
  );
  const mean = forward.map((distance, gap) => (distance + backward[gap]) / 2);
  expect(ensemble.distances([tokens])).toEqual([
    [mean[0] + mean[1], mean[2], Math.min(mean[3], mean[4])].map((each) => expect.closeTo(each, 6)),
  ]);
});

const TOY = toySentences(500).map(({ tokens }) => tokens);
const UNSEEN = toySentences(200, 2);
const QUICK = { networks: 2, epochs: 2, width: 8, batch: 4 };
const stored = (snapshot) => decodeSnapshot(encodeSnapshot(snapshot));

describe.each([
  ['prpn', { networks: 3, epochs: 3, width: 16, direction: 'forward' }],
  ['on-lstm', { networks: 4, epochs: 3 }],
])('%s', (name, enough) => {
  test('recovers most of a toy grammar, while its held-out perplexity falls', async () => {
    const { parser, points } = await train(name, TOY, enough);
    const { f1, baselines } = bracketScore(parser, UNSEEN);
    const baseline = Math.max(baselines['right-branching'], baselines['left-branching']);
    expect(f1).toBeGreaterThan(Math.max(65, baseline + 15));
    const perplexities = points.flatMap(({ values }) => values.perplexity ?? []);
    expect(perplexities).toHaveLength(enough.epochs + 1);
    expect(perplexities[0]).toBeGreaterThan(7);
    expect(perplexities.at(-1)).toBeLessThan(2);
  });

  test('resumes to the same weights, and parses alike once saved', async () => {
    const [corpus, settings] = [TOY.slice(0, 20), { ...QUICK, dropout: 0.1 }];
    const { model, options, parser, checkpoints } = await train(name, corpus, settings);
    expect(model.load(stored(parser.save()), options).parse(corpus)).toEqual(parser.parse(corpus));
    const [{ state, randomState }] = checkpoints;
    const random = Object.assign(new Random(99), { state: randomState });
    const resumed = await train(name, corpus, settings, { random, resumeFrom: stored(state) });
    expect(resumed.parser.save()).toEqual(parser.save());
  });

  test.each(['default', 'published'])(
    'as %s, learns from one untagged word and parses any sentence by its distances',
    async (preset) => {
      const settings = { ...QUICK, preset, epochs: 1, networks: 1 };
      const { parser } = await train(name, [tokensOf('yes/_')], settings);
      const long = TOY.flat()
        .slice(0, 1000)
        .map((token, at) => ({ ...token, marksAfter: at % 3 ? '' : ',' }));
      const sentences = [tokensOf('no/_'), long, long.slice(0, 1), long.slice(0, 4)];
      parser.parse(sentences).forEach((tree, index) => {
        const { length } = sentences[index];
        expect(preterminalsOf(tree)).toHaveLength(length);
        expect(tree.distances.filter(Number.isFinite)).toHaveLength(length - 1);
        if (length === 1) return;
        const gaps = tree.distances.slice(1);
        const decoded =
          preset === 'published' ? wordFirstSpans([-Infinity, ...gaps]) : spansOfDistances(gaps);
        expect(spansOf(tree)).toEqual(decoded);
      });
    },
  );
});
