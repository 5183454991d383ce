/**
 * A chart, written out as a list of sums of products. Values 0 to `leafCount - 1` are the scored
 * parts, such as arcs. Each cell defines one more value from earlier ones:
 *
 *   value[target] = sum over k < count of value[left + k * leftStep] * value[right + k * rightStep]
 *
 * The last cell sums over all trees. A grammar only lists its cells; sums, marginals, samples and
 * best trees are then the same code for every grammar.
 */
export interface Circuit {
  leafCount: number;
  /** The number of values, leaves included. */
  size: number;
  /** CELL_WIDTH numbers a cell, at the offsets below, in the order in which they can be computed. */
  cells: Int32Array;
  /** For each value, where its cell starts in `cells`; -1 for a leaf or a constant. */
  cellOf: Int32Array;
  goal: number;
}

export const TARGET = 0;
export const LEFT = 1;
export const LEFT_STEP = 2;
export const RIGHT = 3;
export const RIGHT_STEP = 4;
export const COUNT = 5;
export const CELL_WIDTH = 6;

export class CircuitBuilder {
  readonly #leafCount: number;
  readonly #cells: number[] = [];
  #size: number;

  constructor(leafCount: number) {
    this.#leafCount = leafCount;
    this.#size = leafCount;
  }

  /** Room for `count` values. Those that no cell defines are 1. */
  reserve(count: number): number {
    this.#size += count;
    return this.#size - count;
  }

  /** Reserves square tables. Each is the function from a row and a column to its value. */
  tables(count: number, side: number): ((row: number, column: number) => number)[] {
    return Array.from({ length: count }, () => {
      const start = this.reserve(side * side);
      return (row, column) => start + row * side + column;
    });
  }

  sum(
    target: number,
    count: number,
    left: number,
    leftStep: number,
    right: number,
    rightStep: number,
  ) {
    this.#cells.push(target, left, leftStep, right, rightStep, count);
  }

  product(target: number, left: number, right: number): void {
    this.sum(target, 1, left, 0, right, 0);
  }

  build(): Circuit {
    const cells = Int32Array.from(this.#cells);
    const cellOf = new Int32Array(this.#size).fill(-1);
    for (let cell = 0; cell < cells.length; cell += CELL_WIDTH) cellOf[cells[cell + TARGET]] = cell;
    const goal = cells[cells.length - CELL_WIDTH + TARGET];
    return { leafCount: this.#leafCount, size: this.#size, cells, cellOf, goal };
  }
}

/** Circuits of longer sentences are large and rarely met twice. */
const LONGEST_CACHED = 80;

/** A grammar's circuit depends on the sentence's length alone. */
export function cachedByLength(build: (length: number) => Circuit): (length: number) => Circuit {
  const cache: Circuit[] = [];
  return (length) => (length > LONGEST_CACHED ? build(length) : (cache[length] ??= build(length)));
}

/** The leaves of one tree: from the goal down, `choose` picks the term k of each cell it meets. */
export function descend(circuit: Circuit, choose: (cell: number) => number): number[] {
  const { cells, cellOf, leafCount } = circuit;
  const leaves: number[] = [];
  const open = [circuit.goal];
  for (let value = open.pop(); value !== undefined; value = open.pop()) {
    const cell = cellOf[value];
    if (cell >= 0) {
      const term = cells[cell + COUNT] === 1 ? 0 : choose(cell);
      open.push(
        cells[cell + LEFT] + term * cells[cell + LEFT_STEP],
        cells[cell + RIGHT] + term * cells[cell + RIGHT_STEP],
      );
    } else if (value < leafCount) {
      leaves.push(value);
    }
  }
  return leaves;
}
