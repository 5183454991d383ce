import { UserError } from '../errors.ts';

export interface Rule {
  parent: number;
  /** One or more symbols. */
  children: number[];
  probability: number;
}

/** A symbol that a word can be, with the probability of the word given the symbol. */
export interface Reading {
  symbol: number;
  probability: number;
}

/** Weighted entries in rows: row r holds those from `starts[r]` up to `starts[r + 1]`. */
export interface Table {
  starts: Int32Array;
  targets: Int32Array;
  weights: Float64Array;
}

type Entry = [target: number, weight: number];

function tableOf(rows: Entry[][]): Table {
  const starts = new Int32Array(rows.length + 1);
  rows.forEach((row, index) => (starts[index + 1] = starts[index] + row.length));
  const entries = rows.flat();
  return {
    starts,
    targets: Int32Array.from(entries, ([target]) => target),
    weights: Float64Array.from(entries, ([, weight]) => weight),
  };
}

const emptyRows = <Item>(length: number) => Array.from({ length }, (): Item[] => []);

/** Whether the ways to build something are added up, or only the likeliest is kept. */
export type Combination = 'sum' | 'best';

const CERTAIN = 1 - 1e-9;

/**
 * A PCFG above its words, indexed for the chart. Right-hand sides lie in a trie, so rules of any
 * length share the work on their common beginnings. A *state* is a node of that trie: the first
 * states are the symbols themselves, and the others are sequences of two or more.
 */
export class Pcfg {
  readonly names: string[];
  readonly start: number;
  readonly rules: Rule[];
  readonly stateCount: number;
  /** For a sequence: the state before its last symbol, and that symbol. */
  readonly prefixOf: number[];
  readonly lastOf: number[];
  /** For a rule: the state of its whole right-hand side. */
  readonly stateOfRule: Int32Array;
  readonly rulesOf: number[][];
  /** State s continues from `stepStarts[s]`; steps over symbols that span one word come last. */
  readonly stepStarts: Int32Array;
  readonly wideStepEnds: Int32Array;
  readonly stepSymbols: Int32Array;
  readonly stepStates: Int32Array;
  /** For a sequence: the parents that it completes. */
  readonly completions: Table;
  readonly #chains: Partial<Record<Combination, Table>> = {};

  constructor(names: string[], start: number, rules: Rule[]) {
    this.names = names;
    this.start = start;
    this.rules = rules;
    this.prefixOf = names.map(() => -1);
    this.lastOf = names.map((_name, symbol) => symbol);
    const steps = names.map(() => new Map<number, number>());
    const step = (state: number, symbol: number) => {
      if (!steps[state].has(symbol)) {
        steps[state].set(symbol, steps.length);
        steps.push(new Map());
        this.prefixOf.push(state);
        this.lastOf.push(symbol);
      }
      return steps[state].get(symbol) as number;
    };
    this.stateOfRule = Int32Array.from(rules, ({ children }) => children.reduce(step));
    this.stateCount = steps.length;

    this.rulesOf = emptyRows(names.length);
    const completions = emptyRows<Entry>(this.stateCount);
    rules.forEach(({ parent, children, probability }, rule) => {
      this.rulesOf[parent].push(rule);
      if (children.length > 1) completions[this.stateOfRule[rule]].push([parent, probability]);
    });
    this.completions = tableOf(completions);

    const isWide = ([symbol]: Entry) => this.rulesOf[symbol].length > 0;
    const rows = steps.map((row) => [...row].sort((a, b) => +isWide(b) - +isWide(a)));
    const { starts, targets, weights } = tableOf(rows);
    this.stepStarts = starts;
    this.wideStepEnds = Int32Array.from(rows, (row, at) => starts[at] + row.filter(isWide).length);
    this.stepSymbols = targets;
    this.stepStates = Int32Array.from(weights);
  }

  /**
   * For each symbol, the symbols above it by one or more unary rules, with the weight of all such
   * chains or of the best. This is Kleene's elimination, so cycles are summed in closed form.
   */
  unaryChains(combination: Combination): Table {
    return (this.#chains[combination] ??= this.#close(combination));
  }

  #close(combination: Combination): Table {
    const above = this.names.map(() => new Map<number, number>());
    const below = this.names.map(() => new Set<number>());
    const add = (child: number, parent: number, weight: number) => {
      const old = above[child].get(parent) ?? 0;
      above[child].set(parent, combination === 'sum' ? old + weight : Math.max(old, weight));
      below[parent].add(child);
    };
    for (const { parent, children, probability } of this.rules) {
      if (children.length === 1) add(children[0], parent, probability);
    }
    this.names.forEach((_name, middle) => {
      const loop = above[middle].get(middle) ?? 0;
      if (loop >= CERTAIN) throw this.#endlessCycle(middle, above);
      const repeats = combination === 'sum' ? 1 / (1 - loop) : 1;
      const parents = [...above[middle]];
      const children = [...below[middle]].map((child) => [child, above[child].get(middle) ?? 0]);
      for (const [child, lower] of children) {
        for (const [parent, upper] of parents) add(child, parent, lower * repeats * upper);
      }
    });
    return tableOf(above.map((row) => [...row]));
  }

  #endlessCycle(symbol: number, above: Map<number, number>[]): UserError {
    const members = [...above[symbol].keys()].filter((other) => above[other].has(symbol));
    const names = members.sort((a, b) => a - b).map((member) => this.names[member]);
    return new UserError(
      `The unary cycle through ${names.join(', ')} has probability 1, so it never ends. Give it a rule that leads out.`,
    );
  }
}
