import { arrayVariable } from './adam.ts';
import { loadBinding, type Attribute, type AttributeKind, type Output } from './binding.ts';
import { ADAM, type AdamState, type Axis, type Kernels, type LstmKernel } from './kernels.ts';
import { Matrix, onlyResult } from './matrix.ts';

// The kernels on libtensorflow. tfjs-node brings version 2.9, so no newer op may be used.

export const binding = loadBinding();

function attribute(name: string, kind: AttributeKind, value: Attribute['value']): Attribute {
  return { name, type: binding[`TF_ATTR_${kind}`], value };
}

// TensorFlow infers the type attributes of most ops from their inputs, and each one passed costs time.
const INFERRED: Attribute[] = [];
const TRANSPOSE = {
  first: [attribute('transpose_a', 'BOOL', true)],
  second: [attribute('transpose_b', 'BOOL', true)],
};
// oneDNN leaves version 3 of the op alone. For version 2 it compiles a kernel for each new shape.
const FLOAT_BLOCKS = ['Ta', 'Tb', 'Tout'].map((name) => attribute(name, 'TYPE', binding.TF_FLOAT));
const ADJOINT = {
  first: [attribute('adj_x', 'BOOL', true)],
  second: [attribute('adj_y', 'BOOL', true)],
};
const KEEP_RANK = [attribute('keep_dims', 'BOOL', true)];
const FLOAT_RESOURCE = [attribute('dtype', 'TYPE', binding.TF_FLOAT)];
const PLAIN_LSTM = [attribute('forget_bias', 'FLOAT', 0), attribute('cell_clip', 'FLOAT', -1)];
const NO_PEEPHOLE = [attribute('use_peephole', 'BOOL', false)];

const release = (id: number) => binding.deleteTensor(id);
const idOf = (matrix: Matrix) => matrix.handle as number;

/** Ties a tensor to the open scope. One of another rank passes for a matrix within this file. */
const own = ({ id, shape }: Output) => new Matrix(shape[0], shape[1], id, release);

function runAll(op: string, inputs: Matrix[], outputs: number, attributes = INFERRED): Matrix[] {
  return binding.executeOp(op, attributes, inputs.map(idOf), outputs).map(own);
}

function run(op: string, inputs: Matrix[], attributes = INFERRED): Matrix {
  return own(binding.executeOp(op, attributes, inputs.map(idOf), 1)[0]);
}

function create(shape: number[], values: Float32Array | Int32Array, type?: number): Matrix {
  type ??= values instanceof Int32Array ? binding.TF_INT32 : binding.TF_FLOAT;
  return own({ id: binding.createTensor(shape, type, values), shape });
}

const indices = (values: Int32Array) => create([values.length], values);
const vector = (...values: number[]) => indices(new Int32Array(values));
const integer = (value: number) => create([], Int32Array.of(value));
const float = (value: number) => create([], Float32Array.of(value));
const reshape = (matrix: Matrix, ...shape: number[]) => run('Reshape', [matrix, vector(...shape)]);

/** A tensor that lives as long as the process. */
const permanent = (shape: number[], type: number, values: Float32Array | Int32Array) =>
  new Matrix(0, 0, binding.createTensor(shape, type, values), () => {});

const AXES: Record<Axis, Matrix> = {
  rows: permanent([], binding.TF_INT32, Int32Array.of(0)),
  columns: permanent([], binding.TF_INT32, Int32Array.of(1)),
};
const [ZERO, MEAN_DECAY, SQUARE_DECAY, EPSILON] = [
  0,
  ADAM.meanDecay,
  ADAM.squareDecay,
  ADAM.epsilon,
].map((value) => permanent([], binding.TF_FLOAT, Float32Array.of(value)));

const zeros = (...shape: number[]) => run('Fill', [vector(...shape), ZERO]);

const zeroTensors = new Map<string, Matrix>();

/** Zeros that nothing changes. Only the small shapes that every step needs come through here. */
function sharedZeros(...shape: number[]): Matrix {
  const key = shape.join();
  const tensor = zeroTensors.get(key) ?? zeros(...shape).detached();
  zeroTensors.set(key, tensor);
  return tensor;
}

/** BlockLSTMGrad adds up the weights' gradient step by step, which loses once they outgrow the cache. */
const WIDEST_FUSED_GRADIENT = 96;

function lstm(weights: Matrix, bias: Matrix): LstmKernel {
  const width = weights.columns / 4;
  const peephole = sharedZeros(width);
  const parameters = [weights, peephole, peephole, peephole, reshape(bias, bias.columns)];
  return {
    step(input, hidden, cell) {
      const inputs = [input, cell, hidden, ...parameters];
      // The outputs are i, cs, f, o, ci, co and h.
      const outputs = runAll('LSTMBlockCell', inputs, 7, PLAIN_LSTM);
      return {
        hidden: outputs[6],
        cell: outputs[1],
        backward(hiddenGradient, cellGradient) {
          const known = [...inputs, ...outputs.slice(0, 6), cellGradient, hiddenGradient];
          const gradients = runAll('LSTMBlockCellGrad', known, 5, NO_PEEPHOLE);
          return { cell: gradients[0], gates: gradients[1] };
        },
      };
    },
    sequence(inputs, batch, needsGradients) {
      if (needsGradients && width > WIDEST_FUSED_GRADIENT) return undefined;
      const steps = inputs.rows / batch;
      const byTime = (matrix: Matrix) => reshape(matrix, steps, batch, width);
      const length = create([], Int32Array.of(steps, 0), binding.TF_INT64);
      const start = sharedZeros(batch, width);
      const given = [length, byTime(inputs), start, start, ...parameters];
      const outputs = runAll('BlockLSTM', given, 7, PLAIN_LSTM);
      if (!needsGradients) for (const output of outputs.slice(0, 6)) output.free();
      return {
        hidden: reshape(outputs[6], inputs.rows, width),
        backward(gradient) {
          const known = [...given, ...outputs, zeros(steps, batch, width), byTime(gradient)];
          const gradients = runAll('BlockLSTMGrad', known, 8, NO_PEEPHOLE);
          return {
            inputs: reshape(gradients[0], inputs.rows, width),
            weights: gradients[3],
            bias: reshape(gradients[7], 1, 4 * width),
          };
        },
      };
    },
  };
}

/** Up to this size, a loop over a variable costs less than the two ops that would update it. */
const LARGEST_IN_ARRAYS = 1024;
let variableCount = 0;

export const native: Kernels = {
  upload: (values, rows, columns) => create([rows, columns], values),
  download: (matrix) => binding.tensorDataSync(idOf(matrix)),
  zeros,
  copy: (matrix) => run('DeepCopy', [matrix]),
  reshape,
  unary: (op, matrix) => run(op, [matrix]),
  binary: (op, first, second) => run(op, [first, second]),
  matMul: (first, second, transpose) =>
    run('MatMul', [first, second], transpose && TRANSPOSE[transpose]),
  blockMatMul: (first, second, count, transpose) =>
    onlyResult(() => {
      const blocks = [first, second].map((matrix) => reshape(matrix, count, -1, matrix.columns));
      const products = run('BatchMatMulV3', blocks, [
        ...FLOAT_BLOCKS,
        ...(transpose ? ADJOINT[transpose] : []),
      ]);
      return reshape(products, count * products.columns, -1);
    }),
  sum: (matrix, axis) => run('Sum', [matrix, AXES[axis]], KEEP_RANK),
  gather: (matrix, rows) => run('GatherV2', [matrix, indices(rows), AXES.rows]),
  gatherSums: (matrix, rows, count) =>
    run('SparseSegmentSum', [matrix, indices(rows), indices(rows.map((_, k) => k / count))]),
  scatter: (matrix, rows, rowCount) =>
    run('UnsortedSegmentSum', [matrix, indices(rows), integer(rowCount)]),
  addRows: (target, rows, matrix) => run('InplaceAdd', [target, indices(rows), matrix]).free(),
  concat: (matrices, axis) =>
    matrices.length === 1
      ? run('Identity', matrices)
      : run(
          'ConcatV2',
          [...matrices, AXES[axis]],
          [
            attribute('N', 'INT', matrices.length),
            attribute('T', 'TYPE', binding.TF_FLOAT),
            attribute('Tidx', 'TYPE', binding.TF_INT32),
          ],
        ),
  slice: (matrix, axis, start, size) =>
    axis === 'rows'
      ? run('Slice', [matrix, vector(start, 0), vector(size, -1)])
      : run('Slice', [matrix, vector(0, start), vector(-1, size)]),
  lstm,
  variable(state, rows, columns) {
    if (rows * columns <= LARGEST_IN_ARRAYS) return arrayVariable(native, state, rows, columns);
    const resources = state.map((values) => {
      const attributes = [
        ...FLOAT_RESOURCE,
        attribute('shape', 'SHAPE', [rows, columns]),
        attribute('shared_name', 'STRING', `variable${variableCount++}`),
      ];
      const [{ id }] = binding.executeOp('VarHandleOp', attributes, [], 1);
      const resource = new Matrix(rows, columns, id, () => {});
      runAll('AssignVariableOp', [resource, create([rows, columns], values)], 0, FLOAT_RESOURCE);
      return resource;
    });
    const read = (resource: Matrix) => run('ReadVariableOp', [resource], FLOAT_RESOURCE);
    return {
      read: () => read(resources[0]),
      descend(gradient, rate) {
        // Zero for both powers of the decays turns off the op's own bias correction.
        const scalars = [ZERO, ZERO, float(rate), MEAN_DECAY, SQUARE_DECAY, EPSILON];
        runAll('ResourceApplyAdam', [...resources, ...scalars, gradient], 0);
      },
      state: () => resources.map((resource) => native.download(read(resource))) as AdamState,
    };
  },
};
