// Ordered neurons (Shen et al. 2019): an LSTM that can erase a level only with all those below it.
import {
  add,
  concat,
  matMul,
  multiply,
  repeatedLayer,
  softmax,
  splitColumns,
  tanh,
  zeros,
} from '../../tensors/ops.ts';
import type { Layer, Parameters } from '../../tensors/parameters.ts';
import { numbered } from '../../tensors/rows.ts';
import type { Tensor } from '../../tensors/tape.ts';
import type { OnLstmOptions } from './description.ts';
import { NO_DROPOUT, type Dropout, type Network } from './network.ts';
import { sigmoid, subtract, table } from './ops.ts';

export class OnLstm implements Network {
  readonly #layers: { input: Layer; recurrent: Tensor }[];
  readonly #width: number;
  readonly #levels: number;
  /** The widths of the parts of a step's sums: plain gates, new content, and one or two masters. */
  readonly #parts: number[];

  constructor(parameters: Parameters, { width, levels, layers, masterGates }: OnLstmOptions) {
    this.#width = width;
    this.#levels = Math.min(levels, width);
    this.#parts = [3 * width, width, this.#levels];
    if (masterGates === 'separate') this.#parts.push(this.#levels);
    const sums = this.#parts.reduce((sum, part) => sum + part);
    this.#layers = Array.from({ length: layers }, (_, layer) => ({
      input: parameters.linear(`${layer}.input`, width, sums),
      recurrent: parameters.weights(`${layer}.recurrent`, width, sums),
    }));
  }

  /**
   * With cumax the running sum of a softmax over the levels, and f, i and o an LSTM's gates:
   *
   *   F = cumax(erase)    I = 1 - cumax(write)    ω = F I
   *   c' = (F - ω (1 - f)) c + (I - ω (1 - i)) tanh(new)    h' = o tanh(c')
   *
   * The distance is the expected share of the levels that F erases.
   */
  #runLayer(layer: number, inputs: Tensor, batch: number) {
    const [width, levels] = [this.#width, this.#levels];
    const levelOf = (unit: number) => Math.floor((unit * levels) / width);
    const fromLevel = table(levels, width, (level, unit) => Number(levelOf(unit) >= level));
    const belowLevel = table(levels, width, (level, unit) => Number(levelOf(unit) < level));
    const { input, recurrent } = this.#layers[layer];
    const sumsOf = repeatedLayer(recurrent, input(inputs));
    const [states, erasures]: Tensor[][] = [[], []];
    let [hidden, cell] = [zeros(batch, width), zeros(batch, width)];
    for (let first = 0; first < inputs.value.rows; first += batch) {
      const rows = numbered(batch, (row) => first + row);
      const [gates, fresh, ...masters] = splitColumns(sumsOf(hidden, rows), this.#parts);
      // The first two stand for 1 - f and 1 - i.
      const [lose, refuse, show] = splitColumns(sigmoid(gates), [width, width, width]);
      const [erase, write = erase] = masters.map(softmax);
      const [masterForget, masterInput] = [matMul(erase, fromLevel), matMul(write, belowLevel)];
      const overlap = multiply(masterForget, masterInput);
      cell = add(
        multiply(subtract(masterForget, multiply(overlap, lose)), cell),
        multiply(subtract(masterInput, multiply(overlap, refuse)), tanh(fresh)),
      );
      hidden = multiply(show, tanh(cell));
      states.push(hidden);
      erasures.push(erase);
    }
    const erased = table(levels, 1, (level) => level / (levels - 1));
    return { states: concat(states, 'rows'), shares: matMul(concat(erasures, 'rows'), erased) };
  }

  /** The distances are the middle layer's: the second of the paper's three. */
  read(inputs: Tensor, batch: number, drop: Dropout) {
    const layers = [this.#runLayer(0, inputs, batch)];
    for (let layer = 1; layer < this.#layers.length; layer++)
      layers.push(this.#runLayer(layer, drop(layers[layer - 1].states), batch));
    const { shares } = layers[Math.floor(layers.length / 2)];
    return { states: layers[layers.length - 1].states, shares };
  }

  distances(inputs: Tensor, batch: number): Tensor {
    return this.read(inputs, batch, NO_DROPOUT).shares;
  }

  /** The mark erases, and so does the word after it. */
  acrossMark(before: number, after: number): number {
    return before + after;
  }
}
