// The differentiable ops that only these grammars use.
import { kernels } from '../../tensors/backend.ts';
import { scoped, type Matrix } from '../../tensors/matrix.ts';
import { gather, op, reshape } from '../../tensors/ops.ts';
import type { Tensor } from '../../tensors/tape.ts';

/** Scales each row to a mean square of 1. */
export function unitRows(input: Tensor): Tensor {
  const { rows, columns } = input.value;
  const meanProducts = (first: Matrix, second: Matrix) =>
    scoped(() =>
      kernels.download(kernels.sum(kernels.binary('Mul', first, second), 'columns')),
    ).map((total) => total / columns);
  const times = (matrix: Matrix, factors: Float32Array) =>
    kernels.binary('Mul', matrix, kernels.upload(factors, rows, 1));
  const factors = meanProducts(input.value, input.value).map((mean) => (mean + 1e-6) ** -0.5);
  const value = times(input.value, factors);
  return op(value, [input], (gradient) =>
    times(kernels.binary('Sub', gradient, times(value, meanProducts(gradient, value))), factors),
  );
}

export function exp(input: Tensor): Tensor {
  const value = kernels.unary('Exp', input.value);
  return op(value, [input], (gradient) => kernels.binary('Mul', gradient, value));
}

export function reciprocal(input: Tensor): Tensor {
  const { rows, columns } = input.value;
  const ones = kernels.upload(new Float32Array(rows * columns).fill(1), rows, columns);
  const value = kernels.binary('RealDiv', ones, input.value);
  return op(value, [input], (gradient) => kernels.binary('ReciprocalGrad', value, gradient));
}

/** Single entries, by their row-major places, as rows of `columns`. */
export function pick(input: Tensor, places: Int32Array, columns: number): Tensor {
  return reshape(gather(reshape(input, 1), places), columns);
}
