import { kernels } from './backend.ts';
import { scoped, type Matrix } from './matrix.ts';

// Reverse-mode differentiation. tfjs has its own, but its bookkeeping costs more than most of our ops.

/** The backward steps of a computation, in the order of its forward steps. */
export type Tape = (() => void)[];

export interface Tensor {
  value: Matrix;
  /** Present if the objective's gradient with respect to this tensor is wanted. */
  tape?: Tape;
  /** Detached, and shared with no other tensor, so that more can be added in place. */
  gradient?: Matrix;
}

/** Takes over `gradient`, which nothing else may use afterwards. */
export function addGradient(tensor: Tensor, gradient: Matrix): void {
  const earlier = tensor.gradient;
  tensor.gradient = (earlier ? kernels.binary('AddV2', earlier, gradient) : gradient).detached();
  if (!earlier) return;
  earlier.free();
  gradient.free();
}

/** Adds row k of `gradient` to row `rows[k]` of the tensor's. */
export function addGradientRows(tensor: Tensor, gradient: Matrix, rows: Int32Array): void {
  if (tensor.gradient) kernels.addRows(tensor.gradient, rows, gradient);
  else tensor.gradient = kernels.scatter(gradient, rows, tensor.value.rows).detached();
}

/** The result of an op. `backward` gets its gradient, and runs only if an input is on a tape. */
export function derived(
  value: Matrix,
  inputs: Tensor[],
  backward: (gradient: Matrix) => void,
): Tensor {
  const result: Tensor = { value, tape: inputs.find((input) => input.tape)?.tape };
  result.tape?.push(() => {
    const { gradient } = result;
    if (!gradient) return;
    // An op may hand the gradient on, which detaches it again.
    gradient.isScoped = true;
    scoped(() => backward(gradient));
    if (gradient.isScoped) gradient.free();
  });
  return result;
}

/** Numbers from outside the tensors, whose gradient is handed back the same way. */
export function watched(
  value: Matrix,
  tape: Tape,
  receive: (gradient: Float32Array) => void,
): Tensor {
  return derived(value, [{ value, tape }], (gradient) => receive(kernels.download(gradient)));
}

/** Starts the backward pass at a tensor, with a gradient worked out on a typed array, which it takes over. */
export function seedGradient(tensor: Tensor, gradient: Float32Array): void {
  const { rows, columns } = tensor.value;
  addGradient(tensor, kernels.upload(gradient, rows, columns));
}

export function runBackward(tape: Tape): void {
  for (let step = tape.pop(); step; step = tape.pop()) step();
}
