// Differentiable ops that only these models use.
import { kernels } from '../../tensors/backend.ts';
import type { Matrix } from '../../tensors/matrix.ts';
import { constant, op } from '../../tensors/ops.ts';
import { addGradient, derived, type Tensor } from '../../tensors/tape.ts';

export function table(
  rows: number,
  columns: number,
  entry: (row: number, column: number) => number,
): Tensor {
  const values = new Float32Array(rows * columns);
  for (let row = 0, at = 0; row < rows; row++)
    for (let column = 0; column < columns; column++) values[at++] = entry(row, column);
  return constant(values, rows, columns);
}

export function sigmoid(input: Tensor): Tensor {
  const value = kernels.unary('Sigmoid', input.value);
  return op(value, [input], (gradient) => kernels.binary('SigmoidGrad', value, gradient));
}

/** Any function of each entry, given with its derivative. For small tensors only. */
export function mapped(
  input: Tensor,
  valueAt: (x: number) => number,
  slopeAt: (x: number) => number,
): Tensor {
  const { rows, columns } = input.value;
  const entries = kernels.download(input.value);
  const applied = (map: (x: number) => number) =>
    table(rows, columns, (row, column) => map(entries[row * columns + column])).value;
  return op(applied(valueAt), [input], (gradient) =>
    kernels.binary('Mul', gradient, applied(slopeAt)),
  );
}

/** One LSTM step from any state. A state is its hidden part and its cell, side by side. */
export function lstmStep(weights: Tensor, bias: Tensor): (input: Tensor, state: Tensor) => Tensor {
  const { step } = kernels.lstm(weights.value, bias.value);
  const width = bias.value.columns / 4;
  const halves = (both: Matrix) =>
    [0, width].map((start) => kernels.slice(both, 'columns', start, width)) as [Matrix, Matrix];
  return (input, state) => {
    const [hidden, cell] = halves(state.value);
    const next = step(input.value, hidden, cell);
    const value = kernels.concat([next.hidden, next.cell], 'columns');
    return derived(value, [input, state, weights], (gradient) => {
      const back = next.backward(...halves(gradient));
      const [ofInput, ofHidden] = halves(kernels.matMul(back.gates, weights.value, 'second'));
      const read = kernels.concat([input.value, hidden], 'columns');
      addGradient(weights, kernels.matMul(read, back.gates, 'first'));
      addGradient(bias, kernels.sum(back.gates, 'rows'));
      if (input.tape) addGradient(input, ofInput);
      if (state.tape) addGradient(state, kernels.concat([ofHidden, back.cell], 'columns'));
    });
  };
}

export function subtract(first: Tensor, second: Tensor): Tensor {
  return derived(kernels.binary('Sub', first.value, second.value), [first, second], (gradient) => {
    const minusOne = kernels.upload(Float32Array.of(-1), 1, 1);
    if (second.tape) addGradient(second, kernels.binary('Mul', gradient, minusOne));
    if (first.tape) addGradient(first, gradient);
  });
}
