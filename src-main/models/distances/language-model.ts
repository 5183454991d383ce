import type { Random } from '../../../src-shared/random.ts';
import { kernels } from '../../tensors/backend.ts';
import { gather, multiply } from '../../tensors/ops.ts';
import type { Parameters } from '../../tensors/parameters.ts';
import { indexed, numbered } from '../../tensors/rows.ts';
import { SoftmaxLayer } from '../../tensors/softmax-layer.ts';
import { seedGradient, type Tensor } from '../../tensors/tape.ts';
import { NO_DROPOUT, type Dropout, type Network } from './network.ts';
import { table } from './ops.ts';

const EMBEDDING_DEVIATION = 0.5;

export interface Shape {
  symbols: number;
  width: number;
  isBackward: boolean;
}

export interface Learning {
  dropout: number;
  distanceCost: number;
  random: Random;
}

function dropoutOf({ dropout, random }: Learning, batch: number): Dropout {
  if (dropout === 0) return NO_DROPOUT;
  return (input) => {
    const { rows, columns } = input.value;
    const mask = table(batch, columns, () => (random.uniform() < dropout ? 0 : 1 / (1 - dropout)));
    const sequences = numbered(rows, (row) => row % batch);
    return multiply(input, gather(mask, sequences));
  };
}

/**
 * A network between an embedding and a softmax, reading in one direction. One more symbol opens and
 * closes each sequence, and pads the shorter ones of a batch, which changes nothing before it.
 */
export class LanguageModel {
  readonly parameters: Parameters;
  readonly network: Network;
  readonly #shape: Shape;
  readonly #embeddings: Tensor;
  readonly #output: SoftmaxLayer;

  constructor(parameters: Parameters, network: Network, shape: Shape) {
    const { symbols, width } = shape;
    this.parameters = parameters;
    this.network = network;
    this.#shape = shape;
    this.#embeddings = parameters.matrix('embeddings', symbols + 1, width, EMBEDDING_DEVIATION);
    this.#output = new SoftmaxLayer(parameters, 'output', width, symbols + 1);
  }

  /** What is read at this row of the time-major batch. */
  #symbolAt(batch: number[][], row: number): number {
    const [sequence, step] = [batch[row % batch.length], Math.floor(row / batch.length)];
    const { isBackward, symbols } = this.#shape;
    return sequence[isBackward ? sequence.length - step : step - 1] ?? symbols;
  }

  #embed(batch: number[][]): Tensor {
    const steps = 1 + Math.max(...batch.map(({ length }) => length));
    const symbols = numbered(steps * batch.length, (row) => this.#symbolAt(batch, row));
    return gather(this.#embeddings, symbols);
  }

  /**
   * The log-likelihood of the sequences, ends included, and the sum of their distances. In learning
   * it seeds the gradient of the first less the cost of the second.
   */
  observe(batch: number[][], learning?: Learning): { logLikelihood: number; distance: number } {
    const drop = learning ? dropoutOf(learning, batch.length) : NO_DROPOUT;
    const { states, shares } = this.network.read(drop(this.#embed(batch)), batch.length, drop);
    const rows = numbered(states.value.rows, (row) => row).filter(
      (row) => Math.floor(row / batch.length) <= batch[row % batch.length].length,
    );
    const outcomes = indexed(rows, (row) => this.#symbolAt(batch, row + batch.length));
    const logProbabilities = this.#output.observe(drop(states), { rows, outcomes }, 1);
    const distances = kernels.download(shares.value);
    if (learning && shares.tape) {
      const costs = new Float32Array(distances.length);
      for (const row of rows) costs[row] = -learning.distanceCost;
      seedGradient(shares, costs);
    }
    return {
      logLikelihood: logProbabilities.reduce((sum, each) => sum + each, 0),
      distance: rows.reduce((sum, row) => sum + distances[row], 0),
    };
  }

  /** For each sequence, between each symbol and the next. */
  distances(batch: number[][]): number[][] {
    const all = kernels.download(this.network.distances(this.#embed(batch), batch.length).value);
    return batch.map(({ length }, sequence) =>
      Array.from({ length: length - 1 }, (_, gap) => {
        // The step that reads the symbol on the far side of the gap.
        const step = this.#shape.isBackward ? length - gap : gap + 2;
        return all[step * batch.length + sequence];
      }),
    );
  }
}
