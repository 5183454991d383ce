import { posteriors, ruleUses, type Posterior } from '../../../src-shared/charts/cky-posteriors.ts';
import type { Chart } from '../../../src-shared/charts/cky.ts';
import { MAX_NESTING } from '../../../src-shared/limits.ts';
import type { TaggedWord } from '../model.ts';
import { BEAM_WIDTH, type TreebankGrammar } from '../pcfg/treebank-grammar.ts';
import { ForestSums, type ForestItem } from './forest.ts';
import { Reduction, type Weighting } from './reduction.ts';
import type { Subtrees } from './subtrees.ts';

/** Subtrees visited for one sentence, which bounds time and memory. Past it, pruning tightens. */
const MOST_WORK = 8e6;

type PlacedItem = ForestItem & Posterior;

/** Parses with every fragment, over what the PCFG of the same trees finds at all plausible. */
export class Dop {
  readonly #grammar: TreebankGrammar;
  readonly #reduction: Reduction;
  readonly #sums: ForestSums;

  constructor(grammar: TreebankGrammar, subtrees: Subtrees, weighting: Weighting) {
    this.#grammar = grammar;
    this.#reduction = new Reduction(grammar.counts, subtrees, weighting);
    this.#sums = new ForestSums(this.#reduction);
  }

  /** A rule is tried where the PCFG expects it more than `floor` times. With 0, sums are exact. */
  weigh(words: TaggedWord[], floor: number): { logProbability: number; found: Posterior[] } {
    const chart = this.#grammar.sums(words, Math.min(BEAM_WIDTH, floor / 100));
    const coarse = posteriors(chart, floor / 4);
    let items = this.#forest(words, chart, coarse, floor);
    while (this.#workOf(items) > MOST_WORK) {
      floor = Math.max(4 * floor, 1e-9);
      items = this.#forest(words, chart, coarse, floor);
    }
    const { logProbability, counts } = this.#sums.run(items);
    // If pruning left no whole parse, the PCFG's view of the sentence is the best that we have.
    if (items.length === 0 || counts.length === 0)
      return { logProbability: -Infinity, found: coarse };
    const found = items.map(({ symbol, start, end }, at) => ({
      symbol,
      start,
      end,
      count: counts[at],
    }));
    return { logProbability, found };
  }

  #workOf(items: ForestItem[]): number {
    const edges = items.flatMap((item) => item.edges);
    return edges.reduce((sum, { rule }) => sum + this.#reduction.sizeOf(rule), 0);
  }

  #forest(words: TaggedWord[], chart: Chart, coarse: Posterior[], floor: number): PlacedItem[] {
    const { counts, pcfg, lexicon } = this.#grammar;
    const { categories } = counts;
    const height = (symbol: number) =>
      categories[symbol].kind === 'tag' ? -MAX_NESTING : -categories[symbol].depth;
    const items: PlacedItem[] = coarse
      .filter(({ count }) => count > floor)
      .map((posterior) => ({ ...posterior, edges: [] }))
      .sort((a, b) => a.end - b.end || b.start - a.start || height(a.symbol) - height(b.symbol));
    const keyOf = (symbol: number, start: number, end: number) =>
      chart.indexOf(start, end) * categories.length + symbol;
    const placed = new Map(items.map((item) => [keyOf(item.symbol, item.start, item.end), item]));
    for (const item of items) {
      const { symbol, start, end } = item;
      if (categories[symbol].kind === 'tag') {
        const terminal = lexicon.terminals === 'tags' ? '' : lexicon.formOf(words[start]);
        const probability = Math.exp(chart.logOf(symbol, start, end));
        item.leaf = { probability, production: this.#reduction.leaf(symbol, terminal) };
      }
      for (const { rule, split } of ruleUses(chart, item, floor)) {
        const [first, second] = pcfg.rules[rule].children;
        const left = placed.get(keyOf(first, start, split));
        const right = split < end ? placed.get(keyOf(second, split, end)) : undefined;
        if (left && (right || split === end)) item.edges.push({ rule, left, right });
      }
    }
    // What follows the top has the whole sentence too, but is part of no parse.
    return items.slice(0, items.findLastIndex(({ symbol }) => symbol === pcfg.start) + 1);
  }
}
