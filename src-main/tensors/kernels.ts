import type { Matrix } from './matrix.ts';

/** TensorFlow's names. Softmax is over each row. */
export type UnaryOp = 'Tanh' | 'Sigmoid' | 'Relu' | 'Exp' | 'Softmax';
/** In TensorFlow's order: `ReluGrad(gradient, output)`, but `(output, gradient)` for the others. */
export type BinaryOp =
  'AddV2' | 'Sub' | 'Mul' | 'RealDiv' | 'TanhGrad' | 'SigmoidGrad' | 'ReluGrad' | 'ReciprocalGrad';
export type Axis = 'rows' | 'columns';

export interface LstmStep {
  hidden: Matrix;
  cell: Matrix;
  /** The gradients of the earlier cell state and of the four gates before their activations. */
  backward(hiddenGradient: Matrix, cellGradient: Matrix): { cell: Matrix; gates: Matrix };
}

export interface LstmSequence {
  hidden: Matrix;
  backward(gradient: Matrix): Record<'inputs' | 'weights' | 'bias', Matrix>;
}

/** Its weights are [input + hidden, 4 * hidden], with the gates in the order input, new, forget, output. */
export interface LstmKernel {
  step(input: Matrix, hidden: Matrix, cell: Matrix): LstmStep;
  /** All steps of `batch` equally long sequences at once, where that is faster. Rows are time-major. */
  sequence?(inputs: Matrix, batch: number, needsGradients: boolean): LstmSequence | undefined;
}

/** A parameter and Adam's two moments. */
export type AdamState = [value: Float32Array, mean: Float32Array, meanSquare: Float32Array];

export const ADAM = { meanDecay: 0.9, squareDecay: 0.999, epsilon: 1e-8 };

export interface AdamVariable {
  /** Free the result before `descend`, which otherwise has to copy it. */
  read(): Matrix;
  /** value -= rate * mean / (sqrt(meanSquare) + epsilon), after updating both moments. */
  descend(gradient: Matrix, rate: number): void;
  state(): AdamState;
}

/** All that a backend provides. Only `addRows` changes an input, and no kernel frees one. */
export interface Kernels {
  /** `values` must not change afterwards: the backend may use them in place. */
  upload(values: Float32Array, rows: number, columns: number): Matrix;
  download(matrix: Matrix): Float32Array;
  zeros(rows: number, columns: number): Matrix;
  copy(matrix: Matrix): Matrix;
  /** Shares its input's memory, and so may `slice`. */
  reshape(matrix: Matrix, rows: number, columns: number): Matrix;
  unary(op: UnaryOp, matrix: Matrix): Matrix;
  /** `second` may be one row or one column, which is then repeated. */
  binary(op: BinaryOp, first: Matrix, second: Matrix): Matrix;
  matMul(first: Matrix, second: Matrix, transpose?: 'first' | 'second'): Matrix;
  /** `count` products at once. Each operand, and the result, is its `count` matrices one below the other. */
  blockMatMul(first: Matrix, second: Matrix, count: number, transpose?: 'first' | 'second'): Matrix;
  /** Adds up along an axis, which leaves it with size 1. */
  sum(matrix: Matrix, axis: Axis): Matrix;
  gather(matrix: Matrix, rows: Int32Array): Matrix;
  /** The sum of each `count` gathered rows. */
  gatherSums(matrix: Matrix, rows: Int32Array, count: number): Matrix;
  /** Adds row k of `matrix` to row `rows[k]` of a zero matrix: the transpose of `gather`. */
  scatter(matrix: Matrix, rows: Int32Array, rowCount: number): Matrix;
  /** Adds row k of `matrix` to row `rows[k]` of `target`, in place. */
  addRows(target: Matrix, rows: Int32Array, matrix: Matrix): void;
  concat(matrices: Matrix[], axis: Axis): Matrix;
  slice(matrix: Matrix, axis: Axis, start: number, size: number): Matrix;
  lstm(weights: Matrix, bias: Matrix): LstmKernel;
  variable(state: AdamState, rows: number, columns: number): AdamVariable;
}
