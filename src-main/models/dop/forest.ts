import type { Reduction } from './reduction.ts';

export interface ForestEdge {
  rule: number;
  left: ForestItem;
  right?: ForestItem;
}

/** A constituent that a parse may have. */
export interface ForestItem {
  edges: ForestEdge[];
  /** Where it is not built by edges: its probability, and its production if the treebank has it. */
  leaf?: { probability: number; production?: number };
}

/** For each rule and side, as in `Weighting`: how often fragments end there, and could have. */
export interface CutCounts {
  made: Float64Array;
  possible: Float64Array;
}

interface Sums {
  /** Of the item as the root of a fragment. */
  logInside: number;
  /** For each of its productions, where the numbers of those subtrees begin in the pools. */
  blocks: Map<number, number>;
  /** How often it is the root of a fragment. */
  asRoot: number;
}

/** No block begins here. */
const ABSENT = -1;

/** Inside and outside sums of the reduction over a forest, without ever listing its rules. */
export class ForestSums {
  readonly #reduction: Reduction;
  /** inside(item as subtree j) / inside(item), and the expected count divided by that ratio. */
  #inside = new Float64Array();
  #outside = new Float64Array();
  /** The blocks of the current edge's children, by production. */
  readonly #leftBlocks: Int32Array;
  readonly #rightBlocks: Int32Array;
  #sums = new Map<ForestItem | undefined, Sums>();

  constructor(reduction: Reduction) {
    this.#reduction = reduction;
    this.#leftBlocks = new Int32Array(reduction.starts.length).fill(ABSENT);
    this.#rightBlocks = this.#leftBlocks.slice();
  }

  /** `items` has children first and the root last. The counts are the items' posteriors. */
  run(items: ForestItem[], cutCounts?: CutCounts): { logProbability: number; counts: number[] } {
    this.#allocate(items);
    for (const item of items) this.#fill(item);
    const root = this.#of(items.at(-1));
    if (root.logInside === -Infinity) return { logProbability: -Infinity, counts: [] };
    root.asRoot = 1;
    const counts = items.toReversed().map((item) => this.#share(item, cutCounts));
    return { logProbability: root.logInside, counts: counts.reverse() };
  }

  #of(item?: ForestItem): Sums {
    return this.#sums.get(item) as Sums;
  }

  #allocate(items: ForestItem[]): void {
    // The missing right child of a unary rule has probability 1.
    this.#sums = new Map([[undefined, { logInside: 0, blocks: new Map(), asRoot: 0 }]]);
    let size = 0;
    for (const item of items) {
      const blocks = new Map<number, number>();
      for (const production of [item.leaf?.production, ...item.edges.map(({ rule }) => rule)]) {
        if (production === undefined || blocks.has(production)) continue;
        blocks.set(production, size);
        size += this.#reduction.sizeOf(production);
      }
      this.#sums.set(item, { logInside: -Infinity, blocks, asRoot: 0 });
    }
    if (size > this.#inside.length) {
      [this.#inside, this.#outside] = [new Float64Array(2 * size), new Float64Array(2 * size)];
    }
    this.#inside.fill(0, 0, size);
    this.#outside.fill(0, 0, size);
  }

  #logOfChildren({ left, right }: ForestEdge): number {
    return this.#of(left).logInside + this.#of(right).logInside;
  }

  #point({ left, right }: ForestEdge, isOn: boolean): void {
    this.#of(left).blocks.forEach((at, key) => (this.#leftBlocks[key] = isOn ? at : ABSENT));
    this.#of(right).blocks.forEach((at, key) => (this.#rightBlocks[key] = isOn ? at : ABSENT));
  }

  #fill(item: ForestItem): void {
    const sums = this.#of(item);
    const inside = this.#inside;
    if (item.leaf) {
      sums.logInside = Math.log(item.leaf.probability);
      for (const block of sums.blocks.values()) inside[block] = 1 / item.leaf.probability;
      return;
    }
    const scale = Math.max(...item.edges.map((edge) => this.#logOfChildren(edge)));
    if (scale === -Infinity) return;
    let total = 0;
    for (const edge of item.edges) {
      this.#point(edge, true);
      const factor = Math.exp(this.#logOfChildren(edge) - scale);
      total += this.#gather(edge.rule, sums.blocks.get(edge.rule) as number, factor);
      this.#point(edge, false);
    }
    sums.logInside = scale + Math.log(total);
    const inverse = 1 / total;
    for (const [rule, block] of sums.blocks) {
      const end = block + this.#reduction.sizeOf(rule);
      for (let at = block; at < end; at++) inside[at] *= inverse;
    }
  }

  /** inside(j) += Π over the children k of: cut · inside(label of k) + (1 - cut) · inside(k) */
  #gather(rule: number, block: number, factor: number): number {
    const { starts, choices, left, right } = this.#reduction;
    const [inside, leftBlocks, rightBlocks] = [this.#inside, this.#leftBlocks, this.#rightBlocks];
    const shift = block - starts[rule];
    let total = 0;
    for (let subtree = starts[rule], end = starts[rule + 1]; subtree < end; subtree++) {
      let first = left.cuts[subtree];
      let second = right.cuts[subtree];
      const firstBlock = leftBlocks[left.productions[subtree]];
      const secondBlock = rightBlocks[right.productions[subtree]];
      if (firstBlock >= 0) first += (1 - first) * inside[firstBlock + left.places[subtree]];
      if (secondBlock >= 0) second += (1 - second) * inside[secondBlock + right.places[subtree]];
      const value = factor * first * second;
      inside[subtree + shift] += value;
      total += choices[subtree] * value;
    }
    return total;
  }

  /** Hands the item's expected count down to its children, and returns it. */
  #share(item: ForestItem, cutCounts?: CutCounts): number {
    const sums = this.#of(item);
    if (item.leaf) {
      const [block] = sums.blocks.values();
      return sums.asRoot + (block === undefined ? 0 : this.#inside[block] * this.#outside[block]);
    }
    if (sums.logInside === -Infinity) return 0;
    let count = 0;
    for (const edge of item.edges) {
      this.#point(edge, true);
      const factor = Math.exp(this.#logOfChildren(edge) - sums.logInside);
      const [uses, ...cuts] = this.#scatter(edge.rule, sums, factor);
      this.#point(edge, false);
      count += uses;
      [edge.left, edge.right].forEach((child, side) => {
        this.#of(child).asRoot += cuts[side];
        if (!cutCounts || !child) return;
        cutCounts.made[2 * edge.rule + side] += cuts[side];
        cutCounts.possible[2 * edge.rule + side] += uses;
      });
    }
    return count;
  }

  /** The derivative of `#gather`. It returns the edge's expected uses, and cuts on either side. */
  #scatter(rule: number, { blocks, asRoot }: Sums, factor: number): number[] {
    const { starts, choices, left, right } = this.#reduction;
    const [inside, outside] = [this.#inside, this.#outside];
    const [leftBlocks, rightBlocks] = [this.#leftBlocks, this.#rightBlocks];
    const shift = (blocks.get(rule) as number) - starts[rule];
    let uses = 0;
    let leftCuts = 0;
    let rightCuts = 0;
    for (let subtree = starts[rule], end = starts[rule + 1]; subtree < end; subtree++) {
      const weight = factor * (outside[subtree + shift] + asRoot * choices[subtree]);
      const firstCut = left.cuts[subtree];
      const secondCut = right.cuts[subtree];
      const firstBlock = leftBlocks[left.productions[subtree]];
      const secondBlock = rightBlocks[right.productions[subtree]];
      const firstAt = firstBlock + left.places[subtree];
      const secondAt = secondBlock + right.places[subtree];
      const first = firstBlock < 0 ? firstCut : firstCut + (1 - firstCut) * inside[firstAt];
      const second = secondBlock < 0 ? secondCut : secondCut + (1 - secondCut) * inside[secondAt];
      if (firstBlock >= 0) outside[firstAt] += weight * (1 - firstCut) * second;
      if (secondBlock >= 0) outside[secondAt] += weight * (1 - secondCut) * first;
      uses += weight * first * second;
      leftCuts += weight * firstCut * second;
      rightCuts += weight * secondCut * first;
    }
    return [uses, leftCuts, rightCuts];
  }
}
