import type { AnnotatedNode } from '../pcfg/annotation.ts';
import { ruleKey, type RuleCounts } from '../pcfg/treebank-grammar.ts';

export const NONE = -1;

/**
 * The distinct subtrees of a binarised treebank, children first. Goodman's reduction has a symbol
 * for every node, but nodes with equal subtrees behave alike, so they share one with a count.
 */
export interface Subtrees {
  /** What is at the top: the number of a rule or, after those, of one of the `leaves`. */
  productions: number[];
  /** The subtrees below, or NONE. */
  lefts: number[];
  rights: number[];
  counts: number[];
  leaves: [symbol: number, terminal: string][];
}

export const ruleNumbers = ({ rules }: RuleCounts): Map<string, number> =>
  new Map(rules.map(([, ...symbols], rule) => [symbols.join(), rule]));

/** Without `hasWords`, a tag's terminal is empty. */
export function collectSubtrees(
  roots: AnnotatedNode[],
  counts: RuleCounts,
  hasWords: boolean,
): Subtrees {
  const subtrees: Subtrees = { productions: [], lefts: [], rights: [], counts: [], leaves: [] };
  const rules = ruleNumbers(counts);
  const known = new Map<string, number>();
  function visit(node: AnnotatedNode): number {
    const [left = NONE, right = NONE] = node.children.map(visit);
    const terminal = (hasWords && node.form) || '';
    const key = `${node.symbol} ${left} ${right} ${terminal}`;
    let subtree = known.get(key);
    if (subtree === undefined) {
      subtree = subtrees.counts.push(0) - 1;
      known.set(key, subtree);
      subtrees.productions.push(
        rules.get(ruleKey(node)) ?? rules.size + subtrees.leaves.push([node.symbol, terminal]) - 1,
      );
      subtrees.lefts.push(left);
      subtrees.rights.push(right);
    }
    subtrees.counts[subtree]++;
    return subtree;
  }
  roots.forEach(visit);
  return subtrees;
}
