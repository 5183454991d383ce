import type { Combination, Pcfg, Reading, Table } from '../grammar/pcfg.ts';

// A probability is `value * UNIT ** scale`, with a scale of its own for every entry. So the inner
// loop only multiplies, and yet nothing underflows, however unlike the entries of one cell are.
const UNIT = 2 ** -200;
const LOG_UNIT = Math.log(UNIT);

/** All that spans some words, by ascending state: the symbols, then the beginnings of rules. */
export interface Cell {
  states: Int32Array;
  values: Float64Array;
  scales: Int32Array;
}

/** Where a state lies in the cell, or -1. */
export function placeOf({ states }: Cell, state: number): number {
  let low = 0;
  let high = states.length - 1;
  while (low <= high) {
    const middle = (low + high) >> 1;
    if (states[middle] === state) return middle;
    if (states[middle] < state) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

export const logAt = ({ values, scales }: Cell, place: number): number =>
  place < 0 ? -Infinity : Math.log(values[place]) + scales[place] * LOG_UNIT;

/** A value as it reads on a scale that is `steps` lower. */
export const rescaled = (value: number, steps: number): number =>
  steps === 0 ? value : value * (steps === 1 ? UNIT : UNIT ** steps);

/**
 * Goodman's thresholding. An entry's merit is its probability times its state's frequency, and a cell
 * keeps those with at least `width` times the merit of its best.
 */
export interface Beam {
  frequencies: Float64Array;
  width: number;
}

/** The cell that is being filled, with a place for every state. */
class Totals {
  readonly values: Float64Array;
  readonly scales: Int32Array;
  /** The first `count` are the states that have a value, in the order in which they got it. */
  readonly filled: Int32Array;
  count = 0;
  readonly #isSum: boolean;
  readonly #merits: Float64Array;

  constructor(size: number, combination: Combination) {
    this.values = new Float64Array(size);
    this.scales = new Int32Array(size);
    this.filled = new Int32Array(size);
    this.#merits = new Float64Array(size);
    this.#isSum = combination === 'sum';
  }

  add(state: number, value: number, scale: number): void {
    let old = this.values[state];
    if (old === 0) {
      if (value === 0) return;
      this.filled[this.count++] = state;
      this.scales[state] = scale;
    } else if (scale > this.scales[state]) {
      value = rescaled(value, scale - this.scales[state]);
    } else if (scale < this.scales[state]) {
      old = rescaled(old, this.scales[state] - scale);
      this.scales[state] = scale;
    }
    this.values[state] = this.#isSum ? old + value : old > value ? old : value;
  }

  /** Moves everything into a cell, with values from UNIT to 1. */
  take(): Cell {
    const { values, scales, filled, count } = this;
    for (let place = 0; place < count; place++) {
      const state = filled[place];
      for (; values[state] < UNIT; scales[state]++) values[state] /= UNIT;
      for (; values[state] > 1 && scales[state] > 0; scales[state]--) values[state] *= UNIT;
    }
    const states = filled.slice(0, count).sort();
    const cell = { states, values: new Float64Array(count), scales: new Int32Array(count) };
    for (let place = 0; place < count; place++) {
      cell.values[place] = values[states[place]];
      cell.scales[place] = scales[states[place]];
      values[states[place]] = 0;
    }
    this.count = 0;
    return cell;
  }

  /** Drops the states that lie outside the beam. */
  narrow({ frequencies, width }: Beam): void {
    const { values, scales, filled, count } = this;
    const merits = this.#merits;
    let leastScale = scales[filled[0]];
    for (let place = 1; place < count; place++)
      leastScale = Math.min(leastScale, scales[filled[place]]);
    let best = 0;
    for (let place = 0; place < count; place++) {
      const state = filled[place];
      merits[place] = frequencies[state] * rescaled(values[state], scales[state] - leastScale);
      if (merits[place] > best) best = merits[place];
    }
    this.count = 0;
    for (let place = 0; place < count; place++) {
      if (merits[place] >= best * width) filled[this.count++] = filled[place];
      else values[filled[place]] = 0;
    }
  }
}

/** The symbols of a cell, with a place for every symbol. */
interface Spread {
  values: Float64Array;
  scales: Int32Array;
}

/** [α B](i, j) += [α](i, k) · B(k, j) */
function extend(grammar: Pcfg, left: Cell, right: Spread, isWide: boolean, totals: Totals): void {
  const { stepStarts, wideStepEnds, stepSymbols, stepStates } = grammar;
  const { states, values, scales } = left;
  const { values: rightValues, scales: rightScales } = right;
  for (let place = 0; place < states.length; place++) {
    const state = states[place];
    const end = isWide ? wideStepEnds[state] : stepStarts[state + 1];
    for (let step = stepStarts[state]; step < end; step++) {
      const symbol = stepSymbols[step];
      const value = rightValues[symbol];
      if (value === 0) continue;
      totals.add(stepStates[step], values[place] * value, scales[place] + rightScales[symbol]);
    }
  }
}

/** A(i, j) += P(A → α) · [α](i, j) */
function complete({ completions }: Pcfg, totals: Totals): void {
  const { starts, targets, weights } = completions;
  const { filled, count, values, scales } = totals;
  for (let place = 0; place < count; place++) {
    const state = filled[place];
    for (let at = starts[state]; at < starts[state + 1]; at++) {
      totals.add(targets[at], values[state] * weights[at], scales[state]);
    }
  }
}

/** A(i, j) += P(A ⇒ B by unary rules) · B(i, j), for each B as it was before any unary rule. */
function climb({ starts, targets, weights }: Table, totals: Totals, before: Spread): void {
  const { filled, count } = totals;
  const { values, scales } = before;
  for (let place = 0; place < count; place++) {
    const state = filled[place];
    if (state >= values.length) continue;
    values[state] = totals.values[state];
    scales[state] = totals.scales[state];
  }
  for (let place = 0; place < count; place++) {
    const symbol = filled[place];
    if (symbol >= values.length) continue;
    for (let at = starts[symbol]; at < starts[symbol + 1]; at++) {
      totals.add(targets[at], values[symbol] * weights[at], scales[symbol]);
    }
  }
}

/** Replaces what `into` holds with the symbols of a cell. */
function spread({ states, values, scales }: Cell, into: Spread): void {
  into.values.fill(0);
  for (let place = 0; place < states.length && states[place] < into.values.length; place++) {
    into.values[states[place]] = values[place];
    into.scales[states[place]] = scales[place];
  }
}

/** The filled chart of a sentence: for every span, each symbol's summed or best probability. */
export class Chart {
  readonly grammar: Pcfg;
  readonly words: Reading[][];
  readonly #cells: Cell[] = [];

  /** `onCell` learns each cell as it is filled, and may throw to give up. A beam spares the widest cell. */
  constructor(
    grammar: Pcfg,
    words: Reading[][],
    combination: Combination,
    { onCell, beam }: { onCell?: (cell: Cell) => void; beam?: Beam } = {},
  ) {
    this.grammar = grammar;
    this.words = words;
    const symbolCount = grammar.names.length;
    const totals = new Totals(grammar.stateCount, combination);
    // By their start, the cells that end where the current one does.
    const column = words.map(() => ({
      values: new Float64Array(symbolCount),
      scales: new Int32Array(symbolCount),
    }));
    for (let end = 1; end <= words.length; end++) {
      for (const { symbol, probability } of words[end - 1]) totals.add(symbol, probability, 0);
      for (let start = end - 1; start >= 0; start--) {
        for (let split = start + 1; split < end; split++) {
          extend(grammar, this.cell(start, split), column[split], end - split > 1, totals);
        }
        const cellBeam = end - start < words.length ? beam : undefined;
        // A sequence has the merit that it gives its parents, so it can be dropped before they exist.
        if (cellBeam) totals.narrow(cellBeam);
        complete(grammar, totals);
        // This place in the column is out of date until `spread`, so it serves as scratch.
        climb(grammar.unaryChains(combination), totals, column[start]);
        if (cellBeam) totals.narrow(cellBeam);
        const cell = totals.take();
        spread(cell, column[start]);
        this.#cells.push(cell);
        onCell?.(cell);
      }
    }
  }

  /** Cells are numbered from 0 in the order of their filling. */
  indexOf(start: number, end: number): number {
    return (end * (end + 1)) / 2 - 1 - start;
  }

  cell(start: number, end: number): Cell {
    return this.#cells[this.indexOf(start, end)];
  }

  logOf(state: number, start: number, end: number): number {
    const cell = this.cell(start, end);
    return logAt(cell, placeOf(cell, state));
  }

  /** Of the sentence or of its best parse. Minus infinity if it has none. */
  get logProbability(): number {
    const { length } = this.words;
    return length === 0 ? -Infinity : this.logOf(this.grammar.start, 0, length);
  }
}
