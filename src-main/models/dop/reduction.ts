import type { RuleCounts } from '../pcfg/treebank-grammar.ts';
import { NONE, type Subtrees } from './subtrees.ts';

/**
 * How fragments are weighted. `relative-frequency` is DOP1. Otherwise each node of the treebank is
 * as likely a root as any other with its label, and each rule has a probability that a fragment
 * ends at its left child, and one for its right: `cuts[2 * rule]` and `cuts[2 * rule + 1]`.
 */
export type Weighting = 'relative-frequency' | { cuts: ArrayLike<number> };

/** One child of every subtree. */
export interface Side {
  productions: Int32Array;
  /** Its place among the subtrees with that production. */
  places: Int32Array;
  /** The probability that a fragment ends here. */
  cuts: Float64Array;
}

/**
 * Goodman's reduction, factored. To draw a fragment for A, choose a subtree j with label A, then at
 * each child either cut or go on. Subtree j has a(j) = (a(left) + 1)(a(right) + 1) fragments, so
 * choosing it in proportion to a(j) and cutting at k with probability 1 / (a(k) + 1) gives each
 * fragment its relative frequency. Multiplied out, these are Goodman's eight rules for a node.
 */
export class Reduction {
  /** The subtrees with production p lie from `starts[p]` up to `starts[p + 1]`. */
  readonly starts: Int32Array;
  /** The probability of choosing each subtree, given its label. */
  readonly choices: Float64Array;
  readonly left: Side;
  readonly right: Side;
  readonly #leaves: Map<string, number>;

  constructor({ rules, categories }: RuleCounts, subtrees: Subtrees, weighting: Weighting) {
    const { productions, lefts, rights, counts, leaves } = subtrees;
    const { length } = productions;
    this.#leaves = new Map(leaves.map((leaf, index) => [leaf.join(), rules.length + index]));
    const labels = [...rules.map(([, parent]) => parent), ...leaves.map(([symbol]) => symbol)];

    const sizes = new Int32Array(labels.length);
    const places = productions.map((production) => sizes[production]++);
    const starts = (this.starts = new Int32Array(labels.length + 1));
    sizes.forEach((size, production) => (starts[production + 1] = starts[production] + size));

    const fragments = new Float64Array(length);
    const ways = (child: number) => (child === NONE ? 1 : fragments[child] + 1);
    const totals = new Float64Array(categories.length);
    const weights = productions.map((production, subtree) => {
      fragments[subtree] = ways(lefts[subtree]) * ways(rights[subtree]);
      const weight =
        counts[subtree] * (weighting === 'relative-frequency' ? fragments[subtree] : 1);
      totals[labels[production]] += weight;
      return weight;
    });
    this.choices = new Float64Array(length);
    productions.forEach((production, subtree) => {
      const total = totals[labels[production]];
      this.choices[starts[production] + places[subtree]] = weights[subtree] / total;
    });

    [this.left, this.right] = [lefts, rights].map((children, sideNumber) => {
      const side = {
        productions: new Int32Array(length),
        places: new Int32Array(length),
        // A missing child counts as cut, at no cost.
        cuts: new Float64Array(length).fill(1),
      };
      children.forEach((child, subtree) => {
        if (child === NONE) return;
        const at = starts[productions[subtree]] + places[subtree];
        side.productions[at] = productions[child];
        side.places[at] = places[child];
        side.cuts[at] =
          weighting === 'relative-frequency'
            ? 1 / ways(child)
            : weighting.cuts[2 * productions[subtree] + sideNumber];
      });
      return side;
    });
  }

  sizeOf(production: number): number {
    return this.starts[production + 1] - this.starts[production];
  }

  /** The production of a tag over a terminal, if the treebank has it. */
  leaf(symbol: number, terminal: string): number | undefined {
    return this.#leaves.get(`${symbol},${terminal}`);
  }
}
