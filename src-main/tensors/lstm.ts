import { kernels } from './backend.ts';
import type { LstmStep } from './kernels.ts';
import { onlyResult, type Matrix } from './matrix.ts';
import { gather } from './ops.ts';
import type { Parameters } from './parameters.ts';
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

  /** The hidden state after each row of `batch` equally long sequences, whose rows are time-major. */
  overSequences(input: Tensor, batch: number, direction: 'forward' | 'backward'): Tensor {
    const steps = input.value.rows / batch;
    const order = new Int32Array(input.value.rows).map((_, row) =>
      direction === 'forward' ? row : (steps - 1 - Math.floor(row / batch)) * batch + (row % batch),
    );
    // The order is its own inverse.
    const reorder = (tensor: Tensor) => (direction === 'forward' ? tensor : gather(tensor, order));
    if (!input.tape && !this.#weights.tape) {
      const { sequence } = kernels.lstm(this.#weights.value, this.#bias.value);
      if (sequence) return reorder({ value: sequence(reorder(input).value, batch) });
    }
    const levels = Array.from({ length: steps }, (_, step) => ({
      inputs: order.subarray(step * batch, (step + 1) * batch),
    }));
    return reorder(this.overForest(input, levels));
  }

  /** The hidden states of all levels, one level after the other. The first starts from zeros. */
  overForest(input: Tensor, levels: LstmLevel[]): Tensor {
    const { step } = kernels.lstm(this.#weights.value, this.#bias.value);
    const start = kernels.zeros(levels[0].inputs.length, this.#width);
    const steps: LstmStep[] = [];
    const earlierHidden: Matrix[] = [];
    for (const { inputs, parents } of levels) {
      const before = steps.at(-1);
      const inherit = (state?: Matrix) =>
        state && parents ? kernels.gather(state, parents) : (state ?? start);
      const hidden = inherit(before?.hidden);
      earlierHidden.push(hidden);
      steps.push(step(kernels.gather(input.value, inputs), hidden, inherit(before?.cell)));
    }
    const value = kernels.concat(
      steps.map(({ hidden }) => hidden),
      'rows',
    );
    return derived(value, [input, this.#weights], (gradient) => {
      const gates = this.#gateGradients(gradient, levels, steps);
      this.#addGradients(input, levels, gates, earlierHidden);
    });
  }

  /** Back through the levels. Only what a level needs from the next is computed here. */
  #gateGradients(gradient: Matrix, levels: LstmLevel[], steps: LstmStep[]): Matrix {
    return onlyResult(() => {
      const width = this.#width;
      const recurrent = kernels.slice(this.#weights.value, 'rows', width, width);
      const gates: Matrix[] = [];
      let end = gradient.rows;
      let hiddenFromNext: Matrix | undefined;
      let cellFromNext = kernels.zeros(levels[levels.length - 1].inputs.length, width);
      for (let depth = levels.length - 1; depth >= 0; depth--) {
        const { inputs, parents } = levels[depth];
        end -= inputs.length;
        const own = kernels.slice(gradient, 'rows', end, inputs.length);
        const hidden = hiddenFromNext ? kernels.binary('AddV2', own, hiddenFromNext) : own;
        const result = steps[depth].backward(hidden, cellFromNext);
        gates[depth] = result.gates;
        if (depth === 0) break;
        const toParents = (matrix: Matrix) =>
          parents ? kernels.scatter(matrix, parents, levels[depth - 1].inputs.length) : matrix;
        hiddenFromNext = toParents(kernels.matMul(result.gates, recurrent, 'second'));
        cellFromNext = toParents(result.cell);
      }
      return kernels.concat(gates, 'rows');
    });
  }

  /** The other gradients, as three large products over all levels. */
  #addGradients(input: Tensor, levels: LstmLevel[], gates: Matrix, earlierHidden: Matrix[]): void {
    const inputRows = new Int32Array(gates.rows);
    levels.reduce((row, { inputs }) => (inputRows.set(inputs, row), row + inputs.length), 0);
    const byInput = kernels.scatter(gates, inputRows, input.value.rows);
    if (input.tape) {
      const inputWeights = kernels.slice(this.#weights.value, 'rows', 0, this.#width);
      addGradient(input, kernels.matMul(byInput, inputWeights, 'second'));
      inputWeights.free();
    }
    if (this.#weights.tape) {
      const halves = [
        kernels.matMul(input.value, byInput, 'first'),
        kernels.matMul(kernels.concat(earlierHidden, 'rows'), gates, 'first'),
      ];
      addGradient(this.#weights, kernels.concat(halves, 'rows'));
      addGradient(this.#bias, kernels.sum(byInput, 'rows'));
    }
    gates.free();
    byInput.free();
  }
}
