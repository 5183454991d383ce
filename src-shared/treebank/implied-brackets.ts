import { treeOfSpans, UNLABELLED_PHRASE, type BracketTree } from './bracket-tree.ts';
import { subtreeSpans, treeProblem, type LayerTree } from './dependency-tree.ts';
import { NO_HEAD, ROOT } from './sentence.ts';

/**
 * The unlabelled brackets that a dependency tree implies: each word that has dependents, with all
 * below it. Such a phrase with a gap in it, which crossing arcs make, is no bracket.
 */
export function impliedBrackets(heads: readonly number[], tags: readonly string[]): BracketTree {
  const { first, last } = subtreeSpans(heads);
  const sizes = heads.map(() => 1);
  for (const head of heads) {
    for (let above = head; above > ROOT; above = heads[above - 1]) sizes[above - 1]++;
  }
  const spans = sizes.flatMap((size, index) =>
    size > 1 && size === last[index] - first[index] + 1
      ? [{ label: UNLABELLED_PHRASE, start: first[index] - 1, end: last[index] }]
      : [],
  );
  return treeOfSpans(spans, tags);
}

/** A layer's tree as brackets: its own, or those that its arcs imply if they make a whole tree. */
export function asBrackets(
  tree: LayerTree | undefined,
  tags: readonly string[],
): BracketTree | undefined {
  if (!tree || tree.brackets) return tree?.brackets;
  const isWhole = !tree.heads.includes(NO_HEAD) && !treeProblem(tree.heads);
  return isWhole ? impliedBrackets(tree.heads, tags) : undefined;
}
