import type { Token } from '../../../src-shared/treebank/tokens.ts';

/** Bounds a batch's memory, which grows with the square of the sentences' length. */
const MOST_ARCS = 1 << 18;

/** Batches in which nothing is padded. Within a length, the order is kept. */
export function equalLengthBatches<Item extends { tokens: Token[] }>(
  items: readonly Item[],
  size: number,
): Item[][] {
  const batches: Item[][] = [];
  for (const [length, group] of Map.groupBy(items, ({ tokens }) => tokens.length)) {
    const step = Math.min(size, Math.ceil(MOST_ARCS / (length * length)));
    for (let start = 0; start < group.length; start += step) {
      batches.push(group.slice(start, start + step));
    }
  }
  return batches;
}
