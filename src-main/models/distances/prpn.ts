// The parse, read and predict networks of Shen et al. 2018.
import {
  add,
  addGathered,
  concat,
  gather,
  gatherTuples,
  growingTable,
  matMul,
  multiply,
  products,
  relu,
  softmax,
  splitColumns,
  tanh,
  zeros,
} from '../../tensors/ops.ts';
import type { Layer, Parameters } from '../../tensors/parameters.ts';
import { numbered } from '../../tensors/rows.ts';
import type { Tensor } from '../../tensors/tape.ts';
import type { PrpnOptions } from './description.ts';
import { logGates, rowsInSight } from './gates.ts';
import type { Dropout, Network } from './network.ts';
import { lstmStep, sigmoid, table } from './ops.ts';

/** Distances start nearly equal, where every gate still has a slope. */
const FIRST_SPREAD = 0.1;

export class Prpn implements Network {
  readonly #options: PrpnOptions;
  readonly #parsing: { window: Layer; distance: Tensor };
  readonly #reading: { weights: Tensor; bias: Tensor };
  readonly #predicting: { distance: Layer; output: Layer };
  /** Without them, all that a gate lets through weighs alike. */
  readonly #keys?: { ofInput: Layer; ofState: Tensor; ofPrediction: Layer };

  constructor(parameters: Parameters, options: PrpnOptions) {
    const { width, window, attention } = options;
    this.#options = options;
    this.#parsing = {
      window: parameters.linear('parse.window', window * width, width),
      distance: parameters.matrix('parse.distance', width, 1, FIRST_SPREAD / Math.sqrt(width)),
    };
    this.#reading = {
      weights: parameters.weights('read.weights', 2 * width, 4 * width),
      bias: parameters.matrix('read.bias', 1, 4 * width, 0),
    };
    this.#predicting = {
      distance: parameters.linear('predict.distance', width, 1),
      output: parameters.linear('predict.output', 2 * width, width),
    };
    if (!attention) return;
    this.#keys = {
      ofInput: parameters.linear('read.inputKey', width, width),
      ofState: parameters.weights('read.stateKey', width, width),
      ofPrediction: parameters.linear('predict.key', width, width),
    };
  }

  /** The parse network: a convolution over each symbol and those just before it. */
  distances(inputs: Tensor, batch: number): Tensor {
    const slots = this.#options.window;
    const inWindow = rowsInSight({ rows: inputs.value.rows, batch, slots, back: 0 });
    const features = relu(this.#parsing.window(gatherTuples(inputs, inWindow, slots)));
    return matMul(features, this.#parsing.distance);
  }

  /** Whoever looks across the mark is stopped by the larger. */
  acrossMark(before: number, after: number): number {
    return Math.max(before, after);
  }

  read(inputs: Tensor, batch: number, drop: Dropout) {
    const shares = sigmoid(this.distances(inputs, batch));
    const memories = this.#remember(inputs, shares, batch);
    return { states: this.#predict(memories, shares, batch, drop), shares };
  }

  #lookback({ value: { rows } }: Tensor, batch: number, back: number) {
    return { rows, batch, back, slots: Math.min(this.#options.memory, rows / batch) };
  }

  /** A weighted mean of the memories, by their gates times softmax(key · memory / √width). */
  #summary(memories: Tensor, gates: Tensor, key?: Tensor): Tensor {
    const count = gates.value.rows;
    if (!key) return products(softmax(gates), memories, count);
    const scale = table(1, 1, () => 1 / Math.sqrt(this.#options.width));
    const matches = products(multiply(key, scale), memories, count, 'second');
    return products(softmax(add(gates, matches)), memories, count);
  }

  /** The read network: an LSTM that goes on from a summary of its earlier states, not from the last. */
  #remember(inputs: Tensor, distances: Tensor, batch: number): Tensor {
    const { width } = this.#options;
    const lookback = this.#lookback(inputs, batch, 1);
    const { rows, slots } = lookback;
    const gates = logGates(distances, distances, lookback, this.#options);
    const inSight = rowsInSight(lookback);
    const step = lstmStep(this.#reading.weights, this.#reading.bias);
    const hiddenOf = (states: Tensor) => splitColumns(states, [width, width])[0];
    const keys = this.#keys && { ...this.#keys, ofInputs: this.#keys.ofInput(inputs) };
    const states = growingTable(rows, 2 * width, inputs.tape);
    let state = zeros(batch, 2 * width);
    for (let first = 0; first < rows; first += batch) {
      const own = numbered(batch, (row) => first + row);
      if (first > 0) {
        const key = keys && addGathered(matMul(hiddenOf(state), keys.ofState), keys.ofInputs, own);
        state = this.#summary(
          gather(states.table, inSight.subarray(first * slots, (first + batch) * slots)),
          gather(gates, own),
          // A key meets the hidden half of a state, and not its cell.
          key && concat([key, zeros(batch, width)], 'columns'),
        );
      }
      state = step(gather(inputs, own), state);
      states.append(state);
    }
    return hiddenOf(states.table);
  }

  /** The predict network: it guesses the next distance, and sums up what that would let be seen. */
  #predict(memories: Tensor, distances: Tensor, batch: number, drop: Dropout): Tensor {
    const lookback = this.#lookback(memories, batch, 0);
    const next = sigmoid(this.#predicting.distance(memories));
    const summary = this.#summary(
      gather(memories, rowsInSight(lookback)),
      logGates(next, distances, lookback, this.#options),
      this.#keys?.ofPrediction(memories),
    );
    return tanh(this.#predicting.output(drop(concat([summary, memories], 'columns'))));
  }
}
