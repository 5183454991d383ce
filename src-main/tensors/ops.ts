import { kernels } from './backend.ts';
import type { Axis } from './kernels.ts';
import { onlyResult, scoped, type Matrix } from './matrix.ts';
import { numbered } from './rows.ts';
import { addGradient, addGradientRows, derived, type Tape, type Tensor } from './tape.ts';

/** An op given, for each input, the map from the result's gradient to that input's. */
export function op(
  value: Matrix,
  inputs: Tensor[],
  toInput: (gradient: Matrix, index: number) => Matrix,
) {
  return derived(value, inputs, (gradient) =>
    inputs.forEach((input, index) => input.tape && addGradient(input, toInput(gradient, index))),
  );
}

/** Undoes the repetition of one row or column. */
function sumTo({ value }: Tensor, gradient: Matrix): Matrix {
  if (value.rows < gradient.rows) return kernels.sum(gradient, 'rows');
  return value.columns < gradient.columns ? kernels.sum(gradient, 'columns') : gradient;
}

export function constant(values: Float32Array, rows: number, columns: number): Tensor {
  return { value: kernels.upload(values, rows, columns) };
}

export function zeros(rows: number, columns: number): Tensor {
  return { value: kernels.zeros(rows, columns) };
}

/** `second` may be one row or one column, here and in `multiply`. */
export function add(first: Tensor, second: Tensor): Tensor {
  const value = kernels.binary('AddV2', first.value, second.value);
  return derived(value, [first, second], (gradient) => {
    if (second.tape) {
      const summed = sumTo(second, gradient);
      addGradient(second, summed === gradient && first.tape ? kernels.copy(gradient) : summed);
    }
    if (first.tape) addGradient(first, gradient);
  });
}

export function multiply(first: Tensor, second: Tensor): Tensor {
  return op(kernels.binary('Mul', first.value, second.value), [first, second], (gradient, index) =>
    index
      ? sumTo(second, kernels.binary('Mul', gradient, first.value))
      : kernels.binary('Mul', gradient, second.value),
  );
}

export function matMul(first: Tensor, second: Tensor): Tensor {
  return products(first, second, 1);
}

export function tanh(input: Tensor): Tensor {
  const value = kernels.unary('Tanh', input.value);
  return op(value, [input], (gradient) => kernels.binary('TanhGrad', value, gradient));
}

export function relu(input: Tensor): Tensor {
  const value = kernels.unary('Relu', input.value);
  return op(value, [input], (gradient) => kernels.binary('ReluGrad', gradient, value));
}

/** tanh(x³ + x), whose derivative is (1 - tanh²) (1 + 3x²). */
export function tanhCube(input: Tensor): Tensor {
  const x = input.value;
  // TensorFlow's ReciprocalGrad happens to be -factor * x² in one pass over the memory.
  const minusSquareTimes = (factor: Matrix) => kernels.binary('ReciprocalGrad', x, factor);
  const value = onlyResult(() =>
    kernels.unary(
      'Tanh',
      onlyResult(() => kernels.binary('Sub', x, minusSquareTimes(x))),
    ),
  );
  return op(value, [input], (gradient) =>
    onlyResult(() => {
      const inner = kernels.binary('TanhGrad', value, gradient);
      const three = kernels.upload(Float32Array.of(3), 1, 1);
      return kernels.binary('Sub', inner, kernels.binary('Mul', minusSquareTimes(inner), three));
    }),
  );
}

export function gather(input: Tensor, rows: Int32Array): Tensor {
  return derived(kernels.gather(input.value, rows), [input], (gradient) =>
    addGradientRows(input, gradient, rows),
  );
}

/** Row k of the result is the sum of row `term[k]` of `input`, over all `terms`. */
export function gatherSums(input: Tensor, terms: Int32Array[]): Tensor {
  const count = terms.length;
  const rows = numbered(count * terms[0].length, (k) => terms[k % count][Math.floor(k / count)]);
  return derived(kernels.gatherSums(input.value, rows, count), [input], (gradient) => {
    for (const term of terms) addGradientRows(input, gradient, term);
  });
}

/** `input` plus gathered rows of `table`. */
export function addGathered(input: Tensor, table: Tensor, rows: Int32Array): Tensor {
  const value = onlyResult(() =>
    kernels.binary('AddV2', input.value, kernels.gather(table.value, rows)),
  );
  return derived(value, [input, table], (gradient) => {
    if (table.tape) addGradientRows(table, gradient, rows);
    if (input.tape) addGradient(input, gradient);
  });
}

/**
 * A matrix that is filled in place, for a computation whose later rows depend on earlier ones. Its
 * rows may be gathered as soon as they are filled.
 */
export function growingTable(rows: number, columns: number, tape?: Tape) {
  const { value } = zeros(rows, columns);
  const table = derived(value, [{ value, tape }], () => {});
  let filled = 0;
  const append = (input: Tensor) => {
    const ownRows = numbered(input.value.rows, (row) => filled + row);
    filled += ownRows.length;
    kernels.addRows(value, ownRows, input.value);
    input.tape?.push(() => {
      const { gradient } = table;
      if (gradient) scoped(() => addGradient(input, kernels.gather(gradient, ownRows)));
    });
  };
  return { table, append };
}

/**
 * x W + b[row], for a layer that is applied many times in turn. The gradients of W and b are found
 * for all its uses at once, so make it before any of them.
 */
export function repeatedLayer(weights: Tensor, biases: Tensor) {
  const [inputs, gradients]: Matrix[][] = [[], []];
  const biasRows: number[] = [];
  weights.tape?.push(() => {
    if (gradients.length === 0) return;
    scoped(() => {
      const all = kernels.concat(gradients, 'rows');
      addGradient(weights, kernels.matMul(kernels.concat(inputs, 'rows'), all, 'first'));
      addGradientRows(biases, all, new Int32Array(biasRows));
    });
    for (const gradient of gradients) gradient.free();
  });
  return (input: Tensor, rows: Int32Array): Tensor => {
    const value = onlyResult(() =>
      kernels.binary(
        'AddV2',
        kernels.matMul(input.value, weights.value),
        kernels.gather(biases.value, rows),
      ),
    );
    return derived(value, [input, weights], (gradient) => {
      if (input.tape) addGradient(input, kernels.matMul(gradient, weights.value, 'second'));
      if (!weights.tape) return;
      inputs.push(input.value);
      gradients.push(gradient.detached());
      for (const row of rows) biasRows.push(row);
    });
  };
}

/** Adds row k of `input` to row `rows[k]` of the result. */
export function scatter(input: Tensor, rows: Int32Array, rowCount: number): Tensor {
  return op(kernels.scatter(input.value, rows, rowCount), [input], (gradient) =>
    kernels.gather(gradient, rows),
  );
}

export function reshape(input: Tensor, columns: number): Tensor {
  const { value } = input;
  const rows = (value.rows * value.columns) / columns;
  return op(kernels.reshape(value, rows, columns), [input], (gradient) =>
    kernels.reshape(gradient, value.rows, value.columns),
  );
}

/** Each `count` gathered rows side by side in one row of the result. */
export function gatherTuples(input: Tensor, rows: Int32Array, count: number): Tensor {
  const gathered = gather(input, rows);
  return count === 1 ? gathered : reshape(gathered, count * input.value.columns);
}

export function concat(inputs: Tensor[], axis: Axis): Tensor {
  if (inputs.length === 1) return inputs[0];
  const values = inputs.map((input) => input.value);
  return op(kernels.concat(values, axis), inputs, (gradient, index) => {
    const start = values.slice(0, index).reduce((sum, value) => sum + value[axis], 0);
    return kernels.slice(gradient, axis, start, values[index][axis]);
  });
}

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
