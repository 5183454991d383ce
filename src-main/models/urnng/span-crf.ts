import { cachedByLength, CircuitBuilder } from '../../../src-shared/charts/circuit.ts';
import { arcCount, headsOf, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import { spanCount, type SpanMatrix } from '../../../src-shared/charts/spans.ts';
import { ROOT } from '../../../src-shared/treebank/sentence.ts';
import type { LatentTrees } from '../rnng-vae/latent.ts';
import { LEFT, legalActions } from '../rnng-vae/transitions.ts';

// Name each phrase after its first word, and a binary tree is a dependency tree whose arcs all point
// right: the arc i -> k joins a phrase that starts at word i to its sister, which starts at word k.
// So the VAE's decoder without LEFT is URNNG's, and its soft trees serve as they are. Those arcs fill
// an ArcMatrix above its diagonal. Below it, [j, i] is the phrase from word i to word j.

/**
 * The CRF over binary trees. Words count from 1, and both ends are included:
 *
 *   inside(i, j) = phrase(i, j) * sum over i < k <= j of inside(i, k - 1) * arc(i, k) * inside(k, j)
 */
const chart = cachedByLength((length) => {
  const row = length + 1;
  const builder = new CircuitBuilder(arcCount(length));
  const [joined, inside, asLeft] = builder.tables(3, row);
  for (let width = 1; width < length; width++) {
    for (let i = 1, j = i + width; j <= length; i++, j++) {
      builder.product(asLeft(i, j), inside(i, j - 1), i * row + j);
      builder.sum(joined(i, j), width, asLeft(i, i + 1), 1, inside(i + 1, j), row);
      builder.product(inside(i, j), joined(i, j), j * row + i);
    }
  }
  builder.product(inside(0, length), inside(1, length), ROOT * row + 1);
  return builder.build();
});

const isArc = (leaf: number, length: number) => leaf / (length + 1) < leaf % (length + 1);

export const BINARY_TREES: LatentTrees = {
  chart,
  headsOf: (leaves, length) =>
    headsOf(
      leaves.filter((leaf) => isArc(leaf, length)),
      length,
    ),
  arcsAmong: (leaves, length) => leaves.map((value, leaf) => (isArc(leaf, length) ? value : 0)),
  legalActions: (stackSize) => legalActions(stackSize, false) & ~(1 << LEFT),
};

function eachPhrase(length: number, visit: (leaf: number, span: number) => void): void {
  const row = length + 1;
  for (let last = 2; last <= length; last++) {
    for (let first = 1; first < last; first++) visit(last * row + first, (first - 1) * row + last);
  }
}

export function spansAmong(leaves: ArcMatrix, length: number): SpanMatrix {
  const spans = new Float64Array(spanCount(length));
  eachPhrase(length, (leaf, span) => (spans[span] = leaves[leaf]));
  return spans;
}

export function addSpans(leaves: ArcMatrix, spans: SpanMatrix, length: number): ArcMatrix {
  eachPhrase(length, (leaf, span) => (leaves[leaf] += spans[span]));
  return leaves;
}
