import type { Tensor } from '../../tensors/tape.ts';

/** Drops the same units at every step of a sequence. */
export type Dropout = (input: Tensor) => Tensor;

export const NO_DROPOUT: Dropout = (input) => input;

/**
 * The part in which the two models differ. Inputs are the embeddings of `batch` sequences,
 * [steps * batch, width] and time-major. Every result has a row for each of theirs, and no row
 * depends on a later step.
 */
export interface Network {
  /** What the next symbol is predicted from, and each step's distance as a share of the largest possible. */
  read(inputs: Tensor, batch: number, drop: Dropout): { states: Tensor; shares: Tensor };
  /** Between each symbol and the one before it, on the scale on which networks are averaged. */
  distances(inputs: Tensor, batch: number): Tensor;
  /** The distance between two words, from those before and after the mark between them. */
  acrossMark(before: number, after: number): number;
}
