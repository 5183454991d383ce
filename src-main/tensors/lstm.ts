import { kernels } from './backend.ts';
import type { LstmStep } from './kernels.ts';
import type { Matrix } from './matrix.ts';
import { gather } from './ops.ts';
import type { Parameters } from './parameters.ts';
import { distinctRows, indexed, numbered } from './rows.ts';
import { addGradient, derived, type Tensor } from './tape.ts';

/** The LSTM states at one depth of a forest. A sequence is a forest without branches. */
export interface LstmLevel {
  /** For each state, the row of the input that it reads. */
  inputs: Int32Array;
  /** For each state, which state of the level before it continues; absent if the same row. */
  parents?: Int32Array;
}

export class Lstm {
  readonly #weights: Tensor;
  readonly #bias: Tensor;
  readonly #width: number;

  constructor(parameters: Parameters, name: string, width: number) {
    this.#weights = parameters.weights(`${name}.weights`, 2 * width, 4 * width);
    this.#bias = parameters.matrix(`${name}.bias`, 1, 4 * width, 0);
    this.#width = width;
  }

  /**
   * The hidden state after each row of `batch` equally long sequences, whose rows are time-major.
   * They are those of `input`, or the given ones among them.
   */
  overSequences(
    input: Tensor,
    batch: number,
    direction: 'forward' | 'backward',
    rows?: Int32Array,
  ): Tensor {
    const steps = (rows?.length ?? input.value.rows) / batch;
    const order = numbered(steps * batch, (row) =>
      direction === 'forward' ? row : (steps - 1 - Math.floor(row / batch)) * batch + (row % batch),
    );
    // The order is its own inverse.
    const reorder = (tensor: Tensor) => (direction === 'forward' ? tensor : gather(tensor, order));
    const [weights, bias] = [this.#weights, this.#bias];
    const ordered = rows
      ? gather(
          input,
          indexed(order, (row) => rows[row]),
        )
      : reorder(input);
    const { sequence } = kernels.lstm(weights.value, bias.value);
    const fused = sequence?.(ordered.value, batch, Boolean(input.tape ?? weights.tape));
    if (fused) {
      const hidden = derived(fused.hidden, [ordered, weights], (gradient) => {
        const gradients = fused.backward(gradient);
        if (ordered.tape) addGradient(ordered, gradients.inputs);
        if (!weights.tape) return;
        addGradient(weights, gradients.weights);
        addGradient(bias, gradients.bias);
      });
      return reorder(hidden);
    }
    const levels = Array.from({ length: steps }, (_, step) => ({
      inputs: numbered(batch, (row) => step * batch + row),
    }));
    return reorder(this.overForest(ordered, levels));
  }

  /** The hidden states of all levels, one level after the other. The first starts from zeros. */
  overForest(input: Tensor, levels: LstmLevel[]): Tensor {
    const { step } = kernels.lstm(this.#weights.value, this.#bias.value);
    const start = kernels.zeros(levels[0].inputs.length, this.#width);
    const steps: LstmStep[] = [];
    for (const { inputs, parents } of levels) {
      const before = steps.at(-1);
      const inherit = (state?: Matrix) =>
        state && parents ? kernels.gather(state, parents) : (state ?? start);
      const read = kernels.gather(input.value, inputs);
      steps.push(step(read, inherit(before?.hidden), inherit(before?.cell)));
    }
    const value = kernels.concat(
      steps.map(({ hidden }) => hidden),
      'rows',
    );
    return derived(value, [input, this.#weights], (gradient) =>
      this.#backward(gradient, input, levels, steps, value),
    );
  }

  /**
   * The gates' gradients are summed over the states that share an input, and over those that share
   * a parent, before they meet a weight matrix. That halves the products in a stack.
   */
  #backward(
    gradient: Matrix,
    input: Tensor,
    levels: LstmLevel[],
    steps: LstmStep[],
    states: Matrix,
  ): void {
    const width = this.#width;
    const half = (start: number) => kernels.slice(this.#weights.value, 'rows', start, width);
    const recurrentWeights = half(width);
    const byInput = kernels.zeros(input.value.rows, 4 * width);
    const byParent: Matrix[] = [];
    const parentRows: number[] = [];

    let end = gradient.rows - levels[levels.length - 1].inputs.length;
    let hidden = kernels.slice(gradient, 'rows', end, gradient.rows - end);
    let cell = kernels.zeros(hidden.rows, width);
    for (let depth = levels.length - 1; ; depth--) {
      const { inputs, parents } = levels[depth];
      const back = steps[depth].backward(hidden, cell);
      kernels.addRows(byInput, inputs, back.gates);
      if (depth === 0) break;
      const count = levels[depth - 1].inputs.length;
      end -= count;
      hidden = kernels.slice(gradient, 'rows', end, count);
      if (parents) {
        const { distinct, placeOf } = distinctRows(parents, count);
        const gates = kernels.scatter(back.gates, placeOf, distinct.length);
        back.gates.free();
        kernels.addRows(hidden, distinct, kernels.matMul(gates, recurrentWeights, 'second'));
        cell = kernels.scatter(back.cell, parents, count);
        byParent.push(gates);
        for (const row of distinct) parentRows.push(end + row);
      } else {
        const carried = kernels.matMul(back.gates, recurrentWeights, 'second');
        hidden = kernels.binary('AddV2', hidden, carried);
        cell = back.cell;
        byParent.push(back.gates);
        for (let row = 0; row < count; row++) parentRows.push(end + row);
      }
    }

    if (input.tape) addGradient(input, kernels.matMul(byInput, half(0), 'second'));
    if (!this.#weights.tape) return;
    const ofRecurrent =
      byParent.length > 0
        ? kernels.matMul(
            kernels.gather(states, new Int32Array(parentRows)),
            kernels.concat(byParent, 'rows'),
            'first',
          )
        : kernels.zeros(width, 4 * width);
    const ofInput = kernels.matMul(input.value, byInput, 'first');
    addGradient(this.#weights, kernels.concat([ofInput, ofRecurrent], 'rows'));
    addGradient(this.#bias, kernels.sum(byInput, 'rows'));
  }
}
