import { cachedByLength, CircuitBuilder } from './circuit.ts';
import { arcCount } from './eisner.ts';

export const LEFT_SIDE = 0;
export const RIGHT_SIDE = 1;
export type Side = typeof LEFT_SIDE | typeof RIGHT_SIDE;
export const SIDES = [LEFT_SIDE, RIGHT_SIDE] as const;

/** The leaf for "this word has no dependent on this side". The next leaf is for "has some". */
export function childlessLeaf(length: number, word: number, side: Side): number {
  return arcCount(length) + 4 * (word - 1) + 2 * side;
}

/**
 * Eisner's chart with a factor for whether a word has dependents on each side, which is all that
 * the DMV needs. Its leaves are an ArcMatrix and then the childless leaves. A half-tree is `grown`
 * while it may take more dependents, and `closed` once it has paid that factor:
 *
 *   open(h, d)   = arc(h, d) * sum over the gaps k | k' between them of grown(h, k) * closed(d, k')
 *   grown(h, e)  = sum over d of open(h, d) * closed(d, e)
 *   closed(h, e) = grown(h, e) * (h = e ? childless : has some)
 */
export const eisnerWithValence = cachedByLength((length) => {
  const row = length + 1;
  const builder = new CircuitBuilder(arcCount(length) + 4 * length);
  const [joined, open, grown, closedLeft, closedRight] = builder.tables(5, row);
  for (let word = 1; word <= length; word++) {
    const alone = grown(word, word);
    builder.product(closedLeft(word, word), alone, childlessLeaf(length, word, LEFT_SIDE));
    builder.product(closedRight(word, word), alone, childlessLeaf(length, word, RIGHT_SIDE));
  }
  for (let width = 1; width < length; width++) {
    for (let i = 1, j = i + width; j <= length; i++, j++) {
      builder.sum(joined(i, j), width, grown(i, i), 1, closedLeft(j, i + 1), 1);
      builder.sum(joined(j, i), width, closedRight(i, i), 1, grown(j, i + 1), 1);
      builder.product(open(i, j), joined(i, j), i * row + j);
      builder.product(open(j, i), joined(j, i), j * row + i);
      builder.sum(grown(i, j), width, open(i, i + 1), 1, closedRight(i + 1, j), row);
      builder.sum(grown(j, i), width, open(j, i), 1, closedLeft(i, i), row);
      builder.product(closedRight(i, j), grown(i, j), childlessLeaf(length, i, RIGHT_SIDE) + 1);
      builder.product(closedLeft(j, i), grown(j, i), childlessLeaf(length, j, LEFT_SIDE) + 1);
    }
  }
  for (let root = 1; root <= length; root++) {
    builder.product(joined(0, root), closedLeft(root, 1), closedRight(root, length));
  }
  builder.sum(grown(0, length), length, joined(0, 1), 1, 1, 1);
  return builder.build();
});
