import { bestLeaves } from './best.ts';
import { cachedByLength, CircuitBuilder } from './circuit.ts';

/**
 * One number for each span of a sentence of n words, at `start * (n + 1) + end`. Words count from 0
 * and the end is exclusive, so only entries with start < end are used.
 */
export type SpanMatrix = Float64Array;

export function spanCount(length: number): number {
  return (length + 1) * (length + 1);
}

/**
 * The chart of unlabelled binary trees. Its leaves are a SpanMatrix, and a tree uses 2n - 1 of
 * them: every word, the whole sentence, and the phrases between.
 *
 *   inside(i, j) = span(i, j) * sum over i < k < j of inside(i, k) * inside(k, j)
 */
export const binaryTrees = cachedByLength((length) => {
  const row = length + 1;
  const builder = new CircuitBuilder(row * row);
  const [joined, inside] = builder.tables(2, row);
  for (let width = 1; width <= length; width++) {
    for (let i = 0, j = width; j <= length; i++, j++) {
      if (width > 1)
        builder.sum(joined(i, j), width - 1, inside(i, i + 1), 1, inside(i + 1, j), row);
      builder.product(inside(i, j), joined(i, j), i * row + j);
    }
  }
  return builder.build();
});

/** The spans, as indices into a SpanMatrix, of the binary tree with the largest sum of scores. */
export function bestSpans(scores: ArrayLike<number>, length: number): number[] {
  return bestLeaves(binaryTrees(length), scores);
}
