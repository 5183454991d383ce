import { kernels } from './backend.ts';
import type { Matrix } from './matrix.ts';

// Reverse-mode differentiation. tfjs has its own, but its bookkeeping costs more than most of our ops.

/** The backward steps of a computation, in the order of its forward steps. */
export type Tape = (() => void)[];

export interface Tensor {
  value: Matrix;
  /** Present if the objective's gradient with respect to this tensor is wanted. */
  tape?: Tape;
  gradient?: Matrix;
}

export function addGradient(tensor: Tensor, gradient: Matrix): void {
  tensor.gradient = tensor.gradient ? kernels.binary('AddV2', tensor.gradient, gradient) : gradient;
}

/** The result of an op. `backward` gets its gradient, and runs only if an input is on a tape. */
export function derived(
  value: Matrix,
  inputs: Tensor[],
  backward: (gradient: Matrix) => void,
): Tensor {
  const result: Tensor = { value, tape: inputs.find((input) => input.tape)?.tape };
  result.tape?.push(() => result.gradient && backward(result.gradient));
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

/** Starts the backward pass at a tensor, with a gradient that was worked out on typed arrays. */
export function seedGradient(tensor: Tensor, gradient: Float32Array): void {
  addGradient(tensor, kernels.upload(gradient, tensor.value.rows, tensor.value.columns));
}

export function runBackward(tape: Tape): void {
  for (let step = tape.pop(); step; step = tape.pop()) step();
}
