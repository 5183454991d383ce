import { Lstm } from '../../tensors/lstm.ts';
import {
  add,
  concat,
  constant,
  gather,
  gatherSums,
  gatherTuples,
  matMul,
  reshape,
  tanh,
  zeros,
} from '../../tensors/ops.ts';
import type { Parameters } from '../../tensors/parameters.ts';
import { indexed, numbered } from '../../tensors/rows.ts';
import type { Tensor } from '../../tensors/tape.ts';
import type { Table } from './composition.ts';

// The two encoders of section 2.1.1. Each puts words in context, and gives the linear map of
// [head : dependent : prefix : infix : suffix] for pairs of positions i < j. That map is a sum of
// terms that belong to single positions, so no weight matrix is applied to a pair.

/** Rows are time-major: position p of sentence s is row `p * batch + s`, with ROOT at 0. */
export interface Shape {
  positions: number;
  batch: number;
}

export type Pair = [left: number, right: number];

/**
 * The result has a row for each pair. Its columns are [sentence, direction, unit], where direction
 * 0 is the arc i -> j.
 */
export type Context = (words: Table, shape: Shape) => (pairs: Pair[]) => Tensor;

/** For each row, the rows of other positions of its sentence; outside it, the row after the last. */
function rowsAt({ positions, batch }: Shape, moves: ((position: number) => number)[]): Int32Array {
  const rows = new Int32Array(positions * batch * moves.length);
  moves.forEach((move, at) => {
    for (let position = 0; position < positions; position++) {
      const target = move(position);
      const isOutside = target < 0 || target >= positions;
      for (let sentence = 0; sentence < batch; sentence++, at += moves.length) {
        rows[at] = isOutside ? positions * batch : target * batch + sentence;
      }
    }
  });
  return rows;
}

const padded = (words: Tensor) => concat([words, zeros(1, words.value.columns)], 'rows');
const [previous, same, next] = [-1, 0, 1].map((offset) => (position: number) => position + offset);

/** Stacks tables of terms, with one row a position, so that one product can mix them for all pairs. */
function byPosition(tables: Tensor[], { batch }: Shape): Tensor {
  return reshape(concat(tables, 'rows'), batch * tables[0].value.columns);
}

/** Row k of the result mixes the rows of `terms` with the weights that `fill` gives `items[k]`. */
function mix<Item>(
  terms: Tensor,
  items: Item[],
  fill: (weights: Float32Array, at: number, item: Item) => void,
) {
  const { rows } = terms.value;
  const weights = new Float32Array(items.length * rows);
  items.forEach((item, k) => fill(weights, k * rows, item));
  return matMul(constant(weights, items.length, rows), terms);
}

/** Segments are differences of states (LSTM-Minus), so a pair sees v[i], v[i - 1], v[j] and v[n]. */
export function biLstmContext(parameters: Parameters, width: number): Context {
  const forward = new Lstm(parameters, 'forward', width);
  const backward = new Lstm(parameters, 'backward', width);
  const leftEnd = parameters.weights('leftEnd', 2 * width, 2 * width);
  const rightEnd = parameters.weights('rightEnd', width, 2 * width);
  const sentenceEnd = parameters.linear('sentenceEnd', width, 2 * width);
  return ({ vectors, rowOf }, shape) => {
    const { positions, batch } = shape;
    const states = add(
      forward.overSequences(vectors, batch, 'forward', rowOf),
      backward.overSequences(vectors, batch, 'backward', rowOf),
    );
    // The last word is no pair's left end.
    const leftRows = rowsAt(shape, [same, previous]).subarray(0, -2 * batch);
    const left = matMul(gatherTuples(padded(states), leftRows, 2), leftEnd);
    const lastRows = numbered(batch, (sentence) => (positions - 1) * batch + sentence);
    const right = add(
      byPosition([matMul(states, rightEnd)], shape),
      byPosition([sentenceEnd(gather(states, lastRows))], shape),
    );
    const terms = concat([byPosition([left], shape), right], 'rows');
    return (pairs) =>
      gatherSums(terms, [
        numbered(pairs.length, (k) => pairs[k][0]),
        numbered(pairs.length, (k) => positions - 1 + pairs[k][1]),
      ]);
  };
}

const LONGEST_DISTANCE = 16;

/** Windows of three words, the mean of each segment, and an embedding of the distance. */
export function feedForwardContext(parameters: Parameters, width: number): Context {
  const window = parameters.linear('window', 3 * width, width);
  const leftEnd = parameters.weights('leftEnd', 2 * width, 2 * width);
  const rightEnd = parameters.weights('rightEnd', 2 * width, 2 * width);
  const infix = parameters.weights('infix', width, 2 * width);
  const distances = parameters.matrix('distances', LONGEST_DISTANCE, 2 * width, 0.1);
  return ({ vectors, rowOf }, shape) => {
    const { positions, batch } = shape;
    const rows = indexed(rowsAt(shape, [previous, same, next]), (row) =>
      row < rowOf.length ? rowOf[row] : vectors.value.rows,
    );
    const windows = gatherTuples(padded(vectors), rows, 3);
    const states = tanh(window(windows));
    const sentenceWide = byPosition([states], shape);
    const all = Array.from({ length: positions }, (_, position) => position);
    const withMeanOf = (span: (position: number) => [start: number, end: number]) => {
      const means = mix(sentenceWide, all, (weights, at, position) => {
        const [start, end] = span(position);
        weights.fill(1 / (end - start), at + start, at + end);
      });
      return concat([states, reshape(means, width)], 'columns');
    };
    const left = matMul(
      withMeanOf((i) => [0, i]),
      leftEnd,
    );
    const right = matMul(
      withMeanOf((j) => [j + 1, positions]),
      rightEnd,
    );
    const distanceCount = Math.min(positions - 1, LONGEST_DISTANCE);
    const everyDistance = numbered(distanceCount * batch, (row) => Math.floor(row / batch));
    const terms = byPosition(
      [left, right, matMul(states, infix), gather(distances, everyDistance)],
      shape,
    );
    return (pairs) =>
      mix(terms, pairs, (weights, at, [i, j]) => {
        weights[at + i] = weights[at + positions + j] = 1;
        weights.fill(1 / (j - i + 1), at + 2 * positions + i, at + 2 * positions + j + 1);
        weights[at + 3 * positions + Math.min(j - i, LONGEST_DISTANCE) - 1] = 1;
      });
  };
}
