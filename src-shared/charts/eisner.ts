import { bestLeaves } from './best.ts';
import { cachedByLength, CircuitBuilder } from './circuit.ts';

/**
 * One number for each possible arc of a sentence of n words, at `head * (n + 1) + dependent`.
 * Position 0 is the root. Column 0 and the diagonal are unused.
 */
export type ArcMatrix = Float64Array;

export function arcCount(length: number): number {
  return (length + 1) * (length + 1);
}

/**
 * Eisner's chart over projective trees with one root. Its leaves are an ArcMatrix. With
 * complete(h, e) the half-tree from head h to edge e, and open(h, d) the span under the arc h -> d:
 *
 *   joined(i, j)   = sum over i <= k < j of complete(i, k) * complete(j, k + 1)
 *   open(h, d)     = joined(h, d) * arc(h, d)
 *   complete(h, e) = sum over d between h and e, e included, of open(h, d) * complete(d, e)
 */
export const eisner = cachedByLength((length) => {
  const row = length + 1;
  const builder = new CircuitBuilder(row * row);
  const [joined, open, complete] = builder.tables(3, row);
  for (let width = 1; width < length; width++) {
    for (let i = 1, j = i + width; j <= length; i++, j++) {
      builder.sum(joined(i, j), width, complete(i, i), 1, complete(j, i + 1), 1);
      builder.product(open(i, j), joined(i, j), i * row + j);
      builder.product(open(j, i), joined(i, j), j * row + i);
      builder.sum(complete(i, j), width, open(i, i + 1), 1, complete(i + 1, j), row);
      builder.sum(complete(j, i), width, open(j, i), 1, complete(i, i), row);
    }
  }
  for (let root = 1; root <= length; root++) {
    builder.product(joined(0, root), complete(root, 1), complete(root, length));
  }
  builder.sum(complete(0, length), length, joined(0, 1), 1, 1, 1);
  return builder.build();
});

/** A tree's arcs, as indices into an ArcMatrix, turned into its heads. Other leaves are ignored. */
export function headsOf(leaves: readonly number[], length: number): number[] {
  const heads = new Array<number>(length);
  for (const leaf of leaves) {
    if (leaf < arcCount(length)) heads[(leaf % (length + 1)) - 1] = Math.floor(leaf / (length + 1));
  }
  return heads;
}

export function bestTree(scores: ArrayLike<number>, length: number): number[] {
  return headsOf(bestLeaves(eisner(length), scores), length);
}
