// Dependency trees as binary brackets: a head takes one dependent at a time, and each step is a span.
import { cachedByLength, CircuitBuilder } from '../../../src-shared/charts/circuit.ts';
import { arcCount } from '../../../src-shared/charts/eisner.ts';
import { spanCount } from '../../../src-shared/charts/spans.ts';
import { childlessLeaf, LEFT_SIDE, RIGHT_SIDE } from '../../../src-shared/charts/valence.ts';

/** Where the SpanMatrix starts among the leaves. Before it are those of `eisnerWithValence`. */
export const firstSpanLeaf = (length: number): number => arcCount(length) + 4 * length;

/** "The phrase of this head that starts here grew to the right last". The next leaf is "left". */
const gateLeaf = (length: number, head: number, start: number) =>
  firstSpanLeaf(length) + spanCount(length) + 2 * (head * length + start);

/**
 * The chart of a dependency tree together with its spans, in O(n⁴). Words count from 0. A phrase is
 * `grown` while its head h may take more, and `closed` once it has paid for its valence:
 *
 *   hook(i, j, h)   = sum over i <= d < j of arc(h, d) * closed(i, j, d), for h outside the span
 *   grown(i, j, h)  = span(i, j) * sum over k of grown(i, k, h) * hook(k, j, h) to the right,
 *                     or of hook(i, k, h) * grown(k, j, h) to the left
 *   closed(i, j, h) = grown(i, j, h) * valence on the left * valence on the right
 *
 * Where either side could have come last, gates allow one, so each tree has a single derivation.
 */
export const headedSpans = cachedByLength((length) => {
  const row = length + 1;
  const builder = new CircuitBuilder(gateLeaf(length, length, 0));
  const cube = builder.reserve(row * row * length);
  // One table holds `grown` for the heads inside a span, and `hook` for those outside.
  const at = (i: number, j: number, head: number) => cube + (i * row + j) * length + head;
  const [startStep, endStep] = [row * length, length];

  const valences = builder.reserve(4 * length);
  const valence = (head: number, left: number, right: number) =>
    valences + 4 * head + 2 * left + right;
  for (let head = 0; head < length; head++) {
    const left = childlessLeaf(length, head + 1, LEFT_SIDE);
    const right = childlessLeaf(length, head + 1, RIGHT_SIDE);
    for (const hasLeft of [0, 1])
      for (const hasRight of [0, 1])
        builder.product(valence(head, hasLeft, hasRight), left + hasLeft, right + hasRight);
  }

  /** `grown` before it pays for its span. */
  function joined(i: number, j: number, head: number): number {
    const [hasLeft, hasRight] = [i < head, head + 1 < j];
    const sums = builder.reserve(hasLeft && hasRight ? 3 : 1);
    let next = sums;
    if (hasRight) {
      const [grown, hook] = [at(i, head + 1, head), at(head + 1, j, head)];
      builder.sum(next++, j - head - 1, grown, endStep, hook, startStep);
    }
    if (hasLeft)
      builder.sum(next++, head - i, at(i, i + 1, head), endStep, at(i + 1, j, head), startStep);
    if (!hasLeft || !hasRight) return sums;
    builder.sum(next, 2, sums, 1, gateLeaf(length, head, i), 1);
    return next;
  }

  let closed = 0;
  for (let width = 1; width <= length; width++) {
    for (let i = 0, j = width; j <= length; i++, j++) {
      closed = builder.reserve(width);
      for (let head = i; head < j; head++) {
        const sides = valence(head, Number(i < head), Number(head + 1 < j));
        builder.product(at(i, j, head), joined(i, j, head), firstSpanLeaf(length) + i * row + j);
        builder.product(closed + head - i, at(i, j, head), sides);
      }
      for (let head = 0; head < length; head++) {
        if (head < i || head >= j)
          builder.sum(at(i, j, head), width, (head + 1) * row + i + 1, 1, closed, 1);
      }
    }
  }
  builder.sum(builder.reserve(1), length, 1, 1, closed, 1);
  return builder.build();
});

/**
 * The leaves of `headedSpans`. A head first takes the left dependents whose phrases start at or
 * after `reaches[head]`, then those on its right, then the other left ones.
 */
export function headedLeaves(
  dependencies: Float64Array,
  spans: Float64Array,
  reaches: readonly number[],
): Float64Array {
  const { length } = reaches;
  const leaves = new Float64Array(gateLeaf(length, length, 0));
  leaves.set(dependencies);
  leaves.set(spans, firstSpanLeaf(length));
  reaches.forEach((reach, head) => {
    for (let start = 0; start < head; start++)
      leaves[gateLeaf(length, head, start) + Number(start >= reach)] = -Infinity;
  });
  return leaves;
}
