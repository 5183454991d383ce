import type { Combination, Pcfg, Reading } from '../grammar/pcfg.ts';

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
  steps === 0 ? value : value * UNIT ** steps;

/** The cell that is being filled, with a place for every state. */
class Totals {
  readonly values: Float64Array;
  readonly scales: Int32Array;
  readonly #isSum: boolean;
  readonly #filled: Int32Array;

  constructor(size: number, combination: Combination) {
    this.values = new Float64Array(size);
    this.scales = new Int32Array(size);
    this.#filled = new Int32Array(size);
    this.#isSum = combination === 'sum';
  }

  add(state: number, value: number, scale: number): void {
    let old = this.values[state];
    const oldScale = this.scales[state];
    if (scale !== oldScale) {
      if (old !== 0 && scale > oldScale) value = rescaled(value, scale - oldScale);
      else {
        if (old !== 0) old = rescaled(old, oldScale - scale);
        this.scales[state] = scale;
      }
    }
    this.values[state] = this.#isSum ? old + value : old > value ? old : value;
  }

  /** The states in a range that have a value. The list lasts until the next call. */
  filled(from: number, to: number): Int32Array {
    const { values } = this;
    const filled = this.#filled;
    let count = 0;
    for (let state = from; state < to; state++) if (values[state] !== 0) filled[count++] = state;
    return filled.subarray(0, count);
  }

  /** Moves everything into a cell, with values from UNIT to 1. */
  take(): Cell {
    const states = this.filled(0, this.values.length).slice();
    const values = new Float64Array(states.length);
    const scales = new Int32Array(states.length);
    for (let place = 0; place < states.length; place++) {
      let value = this.values[states[place]];
      let scale = this.scales[states[place]];
      for (; value < UNIT; scale++) value /= UNIT;
      for (; value > 1 && scale > 0; scale--) value *= UNIT;
      values[place] = value;
      scales[place] = scale;
      this.values[states[place]] = 0;
    }
    return { states, values, scales };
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
function complete({ completions, names, stateCount }: Pcfg, totals: Totals): void {
  const { starts, targets, weights } = completions;
  const states = totals.filled(names.length, stateCount);
  for (let place = 0; place < states.length; place++) {
    const state = states[place];
    for (let at = starts[state]; at < starts[state + 1]; at++) {
      totals.add(targets[at], totals.values[state] * weights[at], totals.scales[state]);
    }
  }
}

/** A(i, j) += P(A ⇒ B by unary rules) · B(i, j), for each B as it was before any unary rule. */
function climb(grammar: Pcfg, combination: Combination, totals: Totals, before: Spread): void {
  const { starts, targets, weights } = grammar.unaryChains(combination);
  const symbols = totals.filled(0, grammar.names.length);
  spread(totals, before);
  for (let place = 0; place < symbols.length; place++) {
    const symbol = symbols[place];
    for (let at = starts[symbol]; at < starts[symbol + 1]; at++) {
      totals.add(targets[at], before.values[symbol] * weights[at], before.scales[symbol]);
    }
  }
}

function spread(totals: Totals, into: Spread): void {
  into.values.set(totals.values.subarray(0, into.values.length));
  into.scales.set(totals.scales.subarray(0, into.scales.length));
}

/** The filled chart of a sentence: for every span, each symbol's summed or best probability. */
export class Chart {
  readonly grammar: Pcfg;
  readonly words: Reading[][];
  readonly #cells: Cell[] = [];

  /** `onCell` learns each cell as it is filled, and may throw to give up. */
  constructor(
    grammar: Pcfg,
    words: Reading[][],
    combination: Combination,
    onCell?: (cell: Cell) => void,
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
        complete(grammar, totals);
        const own = column[start];
        climb(grammar, combination, totals, own);
        const cell = totals.take();
        const { states, values, scales } = cell;
        for (let place = 0; place < states.length && states[place] < symbolCount; place++) {
          own.values[states[place]] = values[place];
          own.scales[states[place]] = scales[place];
        }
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
