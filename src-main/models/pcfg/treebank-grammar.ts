import { bestParses, type Derivation } from '../../../src-shared/charts/cky-parses.ts';
import type { Posterior } from '../../../src-shared/charts/cky-posteriors.ts';
import { Chart, type Beam } from '../../../src-shared/charts/cky.ts';
import { Pcfg, type Combination } from '../../../src-shared/grammar/pcfg.ts';
import type { TaggedWord } from '../model.ts';
import type { AnnotatedNode, Category } from './annotation.ts';
import { Lexicon, type LexicalCount, type Terminals } from './lexicon.ts';

export interface RuleCounts {
  categories: Category[];
  rules: [count: number, parent: number, ...children: number[]][];
  words: LexicalCount[];
}

/** The narrowest that costs at most 0.1 of F1 on GUM's dev file. */
export const BEAM_WIDTH = 1e-5;

export const ruleKey = ({ symbol, children }: AnnotatedNode): string =>
  `${symbol},${children.map((child) => child.symbol)}`;

export function countRules(categories: Category[], roots: AnnotatedNode[]): RuleCounts {
  const rules = new Map<string, RuleCounts['rules'][number]>();
  const words = new Map<string, LexicalCount>();
  function visit(node: AnnotatedNode): void {
    const { symbol, children, form } = node;
    if (form !== undefined) {
      const key = `${symbol} ${form}`;
      words.set(key, [symbol, form, (words.get(key)?.[2] ?? 0) + 1]);
      return;
    }
    const key = ruleKey(node);
    const rule = rules.get(key);
    if (rule) rule[0]++;
    else rules.set(key, [1, symbol, ...children.map((child) => child.symbol)]);
    children.forEach(visit);
  }
  roots.forEach(visit);
  return { categories, rules: [...rules.values()], words: [...words.values()] };
}

/** The PCFG of a treebank, by relative frequency. Its rules are in the order of the counts. */
export class TreebankGrammar {
  readonly counts: RuleCounts;
  readonly pcfg: Pcfg;
  readonly lexicon: Lexicon;
  /** How often the treebank has each of the chart's states. */
  readonly #frequencies: Float64Array;

  constructor(counts: RuleCounts, terminals: Terminals) {
    const { categories, rules, words } = counts;
    const totals = new Float64Array(categories.length);
    for (const [count, parent] of rules) totals[parent] += count;
    this.counts = counts;
    this.lexicon = new Lexicon(categories, words, terminals);
    this.pcfg = new Pcfg(
      categories.map(({ label }) => label),
      0,
      rules.map(([count, parent, ...children]) => ({
        parent,
        children,
        probability: count / totals[parent],
      })),
    );
    this.#frequencies = new Float64Array(this.pcfg.stateCount);
    this.#frequencies.set(totals);
    for (const [symbol, , count] of words) this.#frequencies[symbol] += count;
    const { stateOfRule, prefixOf } = this.pcfg;
    rules.forEach(([count], rule) => {
      for (let state = stateOfRule[rule]; state >= totals.length; state = prefixOf[state]) {
        this.#frequencies[state] += count;
      }
    });
  }

  #chart(words: TaggedWord[], combination: Combination, beam?: Beam): Chart {
    const readings = words.map((word) => this.lexicon.readings(word));
    return new Chart(this.pcfg, readings, combination, { beam });
  }

  /** Sums within a beam or, if that leaves no parse, over everything. */
  sums(words: TaggedWord[], width = BEAM_WIDTH): Chart {
    const chart = this.#chart(words, 'sum', { frequencies: this.#frequencies, width });
    return chart.logProbability > -Infinity ? chart : this.#chart(words, 'sum');
  }

  /** The constituents of the likeliest parse, parents first. */
  likeliest(words: TaggedWord[]): Posterior[] {
    const flatten = ({ symbol, start, end, children }: Derivation): Posterior[] => [
      { symbol, start, end, count: 1 },
      ...children.flatMap(flatten),
    ];
    return bestParses(this.#chart(words, 'best'), 1).flatMap(({ root }) => flatten(root));
  }
}
