import { ROOT } from '../treebank/sentence.ts';

interface Arc {
  head: number;
  dependent: number;
  score: number;
  /** The arc that it stands for, from before a cycle was merged. */
  source?: Arc;
}

function cycleIn(incoming: Map<number, Arc>): Set<number> | undefined {
  const climbedFrom = new Map<number, number>();
  const above = (node: number) => incoming.get(node)?.head ?? ROOT;
  for (const start of incoming.keys()) {
    let node = start;
    for (; node !== ROOT && !climbedFrom.has(node); node = above(node)) {
      climbedFrom.set(node, start);
    }
    if (climbedFrom.get(node) !== start) continue;
    const cycle = new Set<number>();
    for (; !cycle.has(node); node = above(node)) cycle.add(node);
    return cycle;
  }
  return undefined;
}

/**
 * Chu, Liu and Edmonds's best tree, whose arcs may cross. Each word takes its best head. A cycle is
 * then merged into one word, and an arc into it scores what it gains over the arc that it replaces.
 */
function arborescence(arcs: Arc[]): Arc[] {
  const incoming = new Map<number, Arc>();
  const scoreInto = (node: number) => incoming.get(node)?.score ?? -Infinity;
  for (const arc of arcs)
    if (arc.score > scoreInto(arc.dependent)) incoming.set(arc.dependent, arc);
  const cycle = cycleIn(incoming);
  if (!cycle) return [...incoming.values()];

  const [merged] = cycle;
  const place = (node: number) => (cycle.has(node) ? merged : node);
  const outside = arborescence(
    arcs
      .filter(({ head, dependent }) => place(head) !== place(dependent))
      .map((source) => ({
        head: place(source.head),
        dependent: place(source.dependent),
        score: source.score - (cycle.has(source.dependent) ? scoreInto(source.dependent) : 0),
        source,
      })),
  ).flatMap(({ source }) => source ?? []);
  for (const arc of outside) incoming.set(arc.dependent, arc);
  return [...incoming.values()];
}

/** The best tree with one root, as indices into the ArcMatrix. The finite scores must allow one. */
export function bestCrossingArcs(scores: Float64Array, length: number): number[] {
  const row = length + 1;
  const arcs: Arc[] = [];
  // A second root costs more than any choice of arcs can win.
  let rootCost = 1;
  scores.forEach((score, index) => {
    if (score === -Infinity) return;
    arcs.push({ head: Math.floor(index / row), dependent: index % row, score });
    rootCost += Math.abs(score);
  });
  for (const arc of arcs) if (arc.head === ROOT) arc.score -= rootCost;
  return arborescence(arcs).map(({ head, dependent }) => head * row + dependent);
}
