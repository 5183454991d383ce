// The neural PCFG and, given an encoder, the compound PCFG.
import type { SpanMatrix } from '../../../src-shared/charts/spans.ts';
import { Random } from '../../../src-shared/random.ts';
import { mean, sum } from '../../../src-shared/sums.ts';
import { scoped } from '../../tensors/matrix.ts';
import { Parameters, type SavedParameters } from '../../tensors/parameters.ts';
import { Reader, type SavedReader } from '../spans/reader.ts';
import type { BracketModel } from '../model.ts';
import { runEpochs } from '../training/epochs.ts';
import { Chart } from './chart.ts';
import type { NeuralOptions } from './description.ts';
import { draw, Encoder, seedDivergence } from './encoder.ts';
import { examplesOf, perplexityOf } from './examples.ts';
import type { Grammar, GrammarSize, Probabilities } from './grammar.ts';
import { Network } from './network.ts';
import { parserOf } from './parser.ts';

/** Of training: the last part, over which the learning rate falls to nothing. */
const COOLING_SHARE = 1 / 3;
const IMPORTANCE_SAMPLES = 8;

interface Saved {
  reader: SavedReader;
  parameters: SavedParameters;
}

export class NeuralGrammar implements Grammar {
  readonly size: GrammarSize;
  readonly #network: Network;
  readonly #encoder?: Encoder;

  constructor(parameters: Parameters, terminals: number, options: NeuralOptions) {
    const { latent = 0, encoderWidth = 0 } = options;
    this.size = options;
    this.#network = new Network(parameters, { ...options, latent, terminals });
    if (latent > 0) this.#encoder = new Encoder(parameters, terminals, encoderWidth, latent);
  }

  /** At the mean of each sentence's vector. */
  probabilities(sentences: number[][]): Probabilities {
    return this.#network.probabilities(sentences, this.#encoder?.encode(sentences).mean);
  }

  /** Leaving the vector out sets it to 0, the mean of its prior. */
  typical(sentences: number[][]): Probabilities {
    return this.#network.probabilities(sentences);
  }

  /** Seeds `weight` times the objective: the log-likelihood, or its lower bound from one draw. */
  seed(
    sentences: number[][],
    clues: SpanMatrix[],
    weight: number,
    random: Random,
  ): Record<string, number> {
    const gaussian = this.#encoder?.encode(sentences);
    const z = gaussian && draw(gaussian, random).z;
    const chart = new Chart(this.#network.probabilities(sentences, z), clues);
    chart.seed(weight);
    const logLikelihood = sum(chart.logTotals);
    if (!gaussian) return { logLikelihood };
    const divergence = seedDivergence(gaussian, weight);
    return { elbo: logLikelihood - divergence, divergence };
  }

  /** Exact without an encoder. With one, by importance sampling, which errs on the low side. */
  logProbabilities(sentences: number[][], random: Random): Iterable<number> {
    const gaussian = this.#encoder?.encode(sentences);
    if (!gaussian) return new Chart(this.probabilities(sentences)).logTotals;
    const samples = Array.from({ length: IMPORTANCE_SAMPLES }, () =>
      scoped(() => {
        const { z, logRatios } = draw(gaussian, random);
        const { logTotals } = new Chart(this.#network.probabilities(sentences, z));
        return logTotals.map((total, sentence) => total + logRatios[sentence]);
      }),
    );
    return sentences.map((_, sentence) => {
      const logWeights = samples.map((sample) => sample[sentence]);
      const largest = Math.max(...logWeights);
      return largest + Math.log(mean(logWeights.map((log) => Math.exp(log - largest))));
    });
  }
}

function assemble(source: Random | SavedParameters, reader: Reader, options: NeuralOptions) {
  const parameters = new Parameters(source);
  const grammar = new NeuralGrammar(parameters, reader.terminals.size, options);
  const save = (withOptimiser: boolean): Saved => ({
    reader: reader.saved,
    parameters: parameters.save({ withOptimiser }),
  });
  return { parameters, grammar, save, parser: parserOf(grammar, reader, () => save(false)) };
}

export const model: BracketModel<NeuralOptions> = {
  train(corpus, options, context) {
    const { reader, items, heldOut } = examplesOf(corpus, options, context);
    const source = (context.resumeFrom as Saved | undefined)?.parameters ?? context.random;
    const { parameters, grammar, save, parser } = assemble(source, reader, options);
    const step = (batch: typeof items, through: number) =>
      parameters.ascend(options.rate * Math.min(1, (1 - through) / COOLING_SHARE), () =>
        grammar.seed(
          batch.map(({ tokens }) => tokens),
          batch.map(({ clues }) => clues),
          1 / options.batch,
          context.random,
        ),
      );
    const review = () => {
      // The same noise each time, so that the curve shows the model's changes alone.
      const random = new Random(1);
      const values = perplexityOf(heldOut, (batch) => grammar.logProbabilities(batch, random));
      return { values, parser };
    };
    runEpochs(
      items,
      {
        phases: [{ name: 'Training', epochs: options.epochs, step, review }],
        batch: options.batch,
        rates: 'rate',
        state: () => save(true),
      },
      context,
    );
    return parser;
  },

  load(snapshot, options) {
    const { reader, parameters } = snapshot as Saved;
    return assemble(parameters, new Reader(reader, options), options).parser;
  },
};
