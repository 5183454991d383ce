import type { TrainingContext } from '../model.ts';
import type { AnnotatedNode } from '../pcfg/annotation.ts';
import type { Terminals } from '../pcfg/lexicon.ts';
import { countRules, ruleKey, TreebankGrammar, type RuleCounts } from '../pcfg/treebank-grammar.ts';
import { ForestSums, type CutCounts, type ForestItem } from './forest.ts';
import { Reduction } from './reduction.ts';
import { collectSubtrees, ruleNumbers } from './subtrees.ts';

const HELD_OUT_SHARE = 0.1;
const MOST_HELD_OUT = 1000;
/** How many uses of a rule its class's average is worth. */
const PRIOR_USES = 5;

/** Each rule's share of cuts, drawn towards that of all children of its kind. */
function reestimate({ rules, categories }: RuleCounts, { made, possible }: CutCounts): number[] {
  const kinds = rules.flatMap(([, , left, right]) => [categories[left], categories[right ?? 0]]);
  const sums = { tag: [1, 2], phrase: [1, 2], part: [1, 2] };
  kinds.forEach(({ kind }, at) => {
    sums[kind][0] += made[at];
    sums[kind][1] += possible[at];
  });
  return kinds.map(({ kind }, at) => {
    const usual = sums[kind][0] / sums[kind][1];
    return (made[at] + PRIOR_USES * usual) / (possible[at] + PRIOR_USES);
  });
}

/**
 * EM for where fragments end. On the trees that the fragments come from, it would learn never to
 * cut, so it maximises the likelihood of other trees. The result is by the rules of `all`.
 */
export function fitCuts(
  all: RuleCounts,
  roots: AnnotatedNode[],
  { terminals, heldOutIterations: iterations }: { terminals: Terminals; heldOutIterations: number },
  context: TrainingContext,
): number[] {
  const shuffled = context.random.shuffled(roots);
  const heldOut = shuffled.splice(0, Math.min(MOST_HELD_OUT, roots.length * HELD_OUT_SHARE));
  if (heldOut.length === 0) {
    context.note('With fewer than 10 trees none can be held out, so EM had nothing to learn from.');
  }
  const counts = countRules(all.categories, shuffled);
  const { lexicon } = new TreebankGrammar(counts, terminals === 'tags' ? 'tags' : 'tagged-words');
  const subtrees = collectSubtrees(shuffled, counts, terminals !== 'tags');
  const rules = ruleNumbers(counts);
  const noCounts = ({ rules }: RuleCounts) => ({
    made: new Float64Array(2 * rules.length),
    possible: new Float64Array(2 * rules.length),
  });

  let words = 0;
  /** A tree as forests of one parse each. It falls apart at rules that the other trees lack. */
  function forestsOf(root: AnnotatedNode, reduction: Reduction): ForestItem[][] {
    const forests: ForestItem[][] = [];
    function visit(node: AnnotatedNode, items: ForestItem[]): ForestItem {
      const { symbol, form, children } = node;
      const rule = rules.get(ruleKey(node));
      const item: ForestItem = { edges: [] };
      if (rule !== undefined) {
        const [left, right] = children.map((child) => visit(child, items));
        item.edges.push({ rule, left, right });
      } else if (form === undefined) {
        item.leaf = { probability: 1 };
        for (const child of children) visit(child, forests[forests.push([]) - 1]);
      } else {
        words++;
        const readings = lexicon.readings({ form, tag: all.categories[symbol].label });
        item.leaf = {
          probability: readings.find((reading) => reading.symbol === symbol)?.probability ?? 1,
          production: reduction.leaf(symbol, terminals === 'tags' ? '' : form),
        };
      }
      items.push(item);
      return item;
    }
    visit(root, forests[forests.push([]) - 1]);
    return forests;
  }

  let expected = noCounts(counts);
  let forests: ForestItem[][] | undefined;
  for (let step = 1; step <= iterations && heldOut.length > 0; step++) {
    context.progress('EM on held-out trees', (step - 1) / iterations);
    const reduction = new Reduction(counts, subtrees, { cuts: reestimate(counts, expected) });
    const sums = new ForestSums(reduction);
    forests ??= heldOut.flatMap((root) => forestsOf(root, reduction));
    expected = noCounts(counts);
    let total = 0;
    for (const forest of forests) total += sums.run(forest, expected).logProbability;
    context.plot({ phase: 'EM', epoch: step, values: { heldOutLikelihood: total / words } });
  }

  const carried = noCounts(all);
  for (const [key, rule] of ruleNumbers(all)) {
    const own = rules.get(key);
    if (own === undefined) continue;
    carried.made.set(expected.made.subarray(2 * own, 2 * own + 2), 2 * rule);
    carried.possible.set(expected.possible.subarray(2 * own, 2 * own + 2), 2 * rule);
  }
  return reestimate(all, carried);
}
