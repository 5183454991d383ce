// The differentiable ops that only these grammars use.
import { kernels } from '../../tensors/backend.ts';
import { onlyResult, scoped, type Matrix } from '../../tensors/matrix.ts';
import { gather, op, reshape } from '../../tensors/ops.ts';
import { addGradient, type Tensor } from '../../tensors/tape.ts';

type Transpose = 'first' | 'second';

/** `count` matrix products at once, as in `blockMatMul`. */
export function products(first: Tensor, second: Tensor, count: number, transpose?: Transpose) {
  const times = (left: Matrix, right: Matrix, flipped?: Transpose) =>
    count === 1
      ? kernels.matMul(left, right, flipped)
      : kernels.blockMatMul(left, right, count, flipped);
  const [a, b] = [first.value, second.value];
  return op(times(a, b, transpose), [first, second], (gradient, index) => {
    if (transpose === 'first') return index ? times(a, gradient) : times(b, gradient, 'second');
    if (transpose === 'second') return index ? times(gradient, a, 'first') : times(gradient, b);
    return index ? times(a, gradient, 'first') : times(gradient, b, 'second');
  });
}

/** Over each row. */
export function softmax(input: Tensor): Tensor {
  const value = kernels.unary('Softmax', input.value);
  return op(value, [input], (gradient) =>
    onlyResult(() => {
      const expected = kernels.sum(kernels.binary('Mul', gradient, value), 'columns');
      return kernels.binary('Mul', value, kernels.binary('Sub', gradient, expected));
    }),
  );
}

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

/** Cuts a matrix into blocks of columns. Their gradients are joined once, not padded and added. */
export function splitColumns(input: Tensor, widths: number[]): Tensor[] {
  let start = 0;
  const parts = widths.map((width): Tensor => {
    start += width;
    return { value: kernels.slice(input.value, 'columns', start - width, width), tape: input.tape };
  });
  input.tape?.push(() =>
    scoped(() => {
      const gradients = parts.map(
        ({ value, gradient }) => gradient ?? kernels.zeros(value.rows, value.columns),
      );
      addGradient(input, kernels.concat(gradients, 'columns'));
      for (const gradient of gradients) gradient.free();
    }),
  );
  return parts;
}
