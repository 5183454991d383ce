import '@tensorflow/tfjs-backend-wasm';
import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { arrayVariable } from './adam.ts';
import { type BinaryOp, type Kernels, type LstmKernel, type UnaryOp } from './kernels.ts';
import { Matrix } from './matrix.ts';

// The kernels as plain tfjs ops on WebAssembly. They also are the reference for the fused ones. Rows
// are moved by loops of our own, since the backend's work out an index for each entry.

type Tensor = tf.Tensor2D;

// Of this backend's functions, only the sigmoid uses SIMD. The others are ten times slower.
const tanh = (x: tf.Tensor) => tf.sub(tf.mul(tf.sigmoid(tf.add(x, x)), 2), 1);
const exp = (x: tf.Tensor) => tf.div(tf.sigmoid(x), tf.sigmoid(tf.mul(x, -1)));

const UNARY: Record<UnaryOp, (x: Tensor) => tf.Tensor> = {
  Tanh: tanh,
  Sigmoid: tf.sigmoid,
  Relu: tf.relu,
  Exp: exp,
  Softmax: tf.softmax,
};

const tanhGradient = (output: Tensor, gradient: tf.Tensor) =>
  tf.sub(gradient, tf.mul(gradient, tf.square(output)));
const sigmoidGradient = (output: Tensor, gradient: tf.Tensor) =>
  tf.mul(gradient, tf.sub(output, tf.square(output)));

const BINARY: Record<BinaryOp, (first: Tensor, second: Tensor) => tf.Tensor> = {
  AddV2: tf.add,
  Sub: tf.sub,
  Mul: tf.mul,
  ReciprocalGrad: (output, gradient) => tf.neg(tf.mul(gradient, tf.square(output))),
  RealDiv: tf.div,
  TanhGrad: tanhGradient,
  SigmoidGrad: sigmoidGradient,
  ReluGrad: (gradient, output) => tf.mul(gradient, tf.step(output)),
};

const AXES = { rows: 0, columns: 1 };

const of = (matrix: Matrix) => matrix.handle as Tensor;
const own = (tensor: tf.Tensor) =>
  new Matrix(tensor.shape[0], tensor.shape[1] ?? 1, tensor, (handle) => handle.dispose());
const heap = () => tf.backend() as BackendWasm;
/** A matrix's own memory. The view lasts only until the next op, which may move the heap. */
const onHeap = (matrix: Matrix) => heap().typedArrayFromHeap(of(matrix)) as Float32Array;
const run = (work: () => tf.Tensor) => own(tf.tidy(work));
const runAll = (work: () => tf.Tensor[]) => tf.tidy(work).map(own);

function addRow(
  to: Float32Array,
  toRow: number,
  from: Float32Array,
  fromRow: number,
  columns: number,
) {
  let place = toRow * columns;
  for (let at = fromRow * columns, end = at + columns; at < end;) to[place++] += from[at++];
}

function lstm(weights: Matrix, bias: Matrix): LstmKernel {
  return {
    step(input, hidden, cell) {
      const outputs = runAll(() => {
        const joined = tf.concat([of(input), of(hidden)], 1);
        const gates = tf.add(tf.matMul(joined, of(weights)), of(bias));
        const [i, n, f, o] = tf.split(gates, 4, 1);
        const activations = [tf.sigmoid(i), tanh(n), tf.sigmoid(f), tf.sigmoid(o)];
        const [admit, fresh, keep, show] = activations;
        const next = tf.add(tf.mul(admit, fresh), tf.mul(keep, of(cell)));
        const squashed = tanh(next);
        return [tf.mul(show, squashed), next, squashed, ...activations];
      });
      const [squashed, admit, fresh, keep, show] = outputs.slice(2).map(of);
      return {
        hidden: outputs[0],
        cell: outputs[1],
        backward(hiddenGradient, cellGradient) {
          const [earlierCell, gates] = runAll(() => {
            const throughHidden = tanhGradient(squashed, tf.mul(of(hiddenGradient), show));
            const total = tf.add(of(cellGradient), throughHidden);
            const gateGradients = [
              sigmoidGradient(admit, tf.mul(total, fresh)),
              tanhGradient(fresh, tf.mul(total, admit)),
              sigmoidGradient(keep, tf.mul(total, of(cell))),
              sigmoidGradient(show, tf.mul(of(hiddenGradient), squashed)),
            ];
            return [tf.mul(total, keep), tf.concat(gateGradients, 1)];
          });
          return { cell: earlierCell, gates };
        },
      };
    },
  };
}

const wasm: Kernels = {
  upload: (values, rows, columns) => own(tf.tensor2d(values, [rows, columns])),
  download: (matrix) => of(matrix).dataSync<'float32'>(),
  zeros: (rows, columns) => own(tf.zeros([rows, columns])),
  copy: (matrix) => wasm.upload(wasm.download(matrix), matrix.rows, matrix.columns),
  reshape: (matrix, rows, columns) => own(tf.reshape(of(matrix), [rows, columns])),
  unary: (op, matrix) => run(() => UNARY[op](of(matrix))),
  binary: (op, first, second) => run(() => BINARY[op](of(first), of(second))),
  // This backend's own transposed product is 15 times slower than transposing first.
  matMul: (first, second, transpose) =>
    run(() =>
      tf.matMul(
        transpose === 'first' ? tf.transpose(of(first)) : of(first),
        transpose === 'second' ? tf.transpose(of(second)) : of(second),
      ),
    ),
  blockMatMul: (first, second, count, transpose) =>
    run(() => {
      const blocks = (matrix: Matrix, isTransposed: boolean) => {
        const stack = tf.reshape(of(matrix), [count, -1, matrix.columns]);
        return isTransposed ? tf.transpose(stack, [0, 2, 1]) : stack;
      };
      const products = tf.matMul(
        blocks(first, transpose === 'first'),
        blocks(second, transpose === 'second'),
      );
      return tf.reshape(products, [-1, products.shape[2] as number]);
    }),
  sum: (matrix, axis) => run(() => tf.sum(of(matrix), AXES[axis], true)),
  gather: (matrix, rows) => wasm.gatherSums(matrix, rows, 1),
  gatherSums(matrix, rows, count) {
    const { columns } = matrix;
    const blank = heap().makeOutput([rows.length / count, columns], 'float32');
    const result = own(tf.engine().makeTensorFromTensorInfo(blank));
    const [to, from] = [result, matrix].map(onHeap);
    to.fill(0);
    rows.forEach((row, k) => addRow(to, Math.floor(k / count), from, row, columns));
    return result;
  },
  scatter(matrix, rows, rowCount) {
    const target = wasm.zeros(rowCount, matrix.columns);
    wasm.addRows(target, rows, matrix);
    return target;
  },
  addRows(target, rows, matrix) {
    const [to, from] = [target, matrix].map(onHeap);
    rows.forEach((row, k) => addRow(to, row, from, k, matrix.columns));
  },
  concat: (matrices, axis) => run(() => tf.concat(matrices.map(of), AXES[axis])),
  slice: (matrix, axis, start, size) =>
    run(() =>
      axis === 'rows'
        ? tf.slice(of(matrix), [start, 0], [size, -1])
        : tf.slice(of(matrix), [0, start], [-1, size]),
    ),
  lstm,
  variable: (state, rows, columns) => arrayVariable(wasm, state, rows, columns),
};

export async function startWasm(): Promise<Kernels> {
  // Skips the checks and warnings of tfjs's debugging modes.
  tf.enableProdMode();
  if (!(await tf.setBackend('wasm'))) throw new Error('WebAssembly could not be started.');
  return wasm;
}
