import { Lstm } from '../../tensors/lstm.ts';
import {
  add,
  concat,
  constant,
  gather,
  gatherTuples,
  matMul,
  multiply,
  reshape,
  tanh,
  zeros,
} from '../../tensors/ops.ts';
import type { Parameters } from '../../tensors/parameters.ts';
import type { Tensor } from '../../tensors/tape.ts';

// The two encoders of section 2.1.1. Each puts words in context, and gives the linear map of
// [head : dependent : prefix : infix : suffix] for any pair of positions i < j. Its result has
// 2 * width columns: the first half for the arc i -> j, the second for j -> i.

/** Rows are time-major: position p of sentence s is row `p * batch + s`, with ROOT at 0. */
export interface Shape {
  positions: number;
  batch: number;
}

/** The rows of the left and the right ends of some pairs. */
export interface Pairs {
  left: Int32Array;
  right: Int32Array;
}

export type Context = (words: Tensor, shape: Shape) => (pairs: Pairs) => Tensor;

/** For each row, the row of another position of its sentence; outside it, the row after the last. */
function rowsAt({ positions, batch }: Shape, moves: ((position: number) => number)[]): Int32Array {
  const rows = new Int32Array(positions * batch * moves.length);
  for (let position = 0, at = 0; position < positions; position++) {
    const targets = moves.map((move) => move(position));
    for (let sentence = 0; sentence < batch; sentence++) {
      for (const target of targets) {
        rows[at++] =
          target < 0 || target >= positions ? positions * batch : target * batch + sentence;
      }
    }
  }
  return rows;
}

const padded = (words: Tensor) => concat([words, zeros(1, words.value.columns)], 'rows');
const [previous, same, next] = [-1, 0, 1].map((offset) => (position: number) => position + offset);

/**
 * Segments are differences of states (LSTM-Minus), so the map sees only v[i], v[i - 1], v[j] and
 * v[n]. It therefore splits into one term for each end, and no product is taken per pair.
 */
export function biLstmContext(parameters: Parameters, width: number): Context {
  const forward = new Lstm(parameters, 'forward', width);
  const backward = new Lstm(parameters, 'backward', width);
  const leftEnd = parameters.linear('leftEnd', 2 * width, 2 * width);
  const rightEnd = parameters.weights('rightEnd', 2 * width, 2 * width);
  return (words, shape) => {
    const states = padded(
      add(
        forward.overSequences(words, shape.batch, 'forward'),
        backward.overSequences(words, shape.batch, 'backward'),
      ),
    );
    const last = () => shape.positions - 1;
    const left = leftEnd(gatherTuples(states, rowsAt(shape, [same, previous]), 2));
    const right = matMul(gatherTuples(states, rowsAt(shape, [same, last]), 2), rightEnd);
    return (pairs) => add(gather(left, pairs.left), gather(right, pairs.right));
  };
}

const LONGEST_DISTANCE = 16;

/** Windows of three words, the mean of each segment, and an embedding of the distance. */
export function feedForwardContext(parameters: Parameters, width: number): Context {
  const window = parameters.linear('window', 3 * width, width);
  const leftEnd = parameters.weights('leftEnd', 2 * width, 2 * width);
  const rightEnd = parameters.weights('rightEnd', 2 * width, 2 * width);
  const infix = parameters.weights('infix', width, 2 * width);
  const distances = parameters.matrix('distances', LONGEST_DISTANCE + 1, 2 * width, 0.1);
  return (words, shape) => {
    const { positions, batch } = shape;
    const states = tanh(
      window(gatherTuples(padded(words), rowsAt(shape, [previous, same, next]), 3)),
    );
    const byPosition = reshape(states, batch * width);
    /** At each position p, the sum over positions q of weight(p, q) * state[q]. */
    const mixed = (weight: (p: number, q: number) => number) => {
      const weights = new Float32Array(positions * positions).map((_, k) =>
        weight(Math.floor(k / positions), k % positions),
      );
      return reshape(matMul(constant(weights, positions, positions), byPosition), width);
    };
    const prefixMeans = mixed((p, q) => (q < p ? 1 / p : 0));
    const suffixMeans = mixed((p, q) => (q > p ? 1 / (positions - 1 - p) : 0));
    const left = matMul(concat([states, prefixMeans], 'columns'), leftEnd);
    const right = matMul(concat([states, suffixMeans], 'columns'), rightEnd);
    const sumsUpTo = matMul(
      mixed((p, q) => (q <= p ? 1 : 0)),
      infix,
    );
    const minusSumsBefore = matMul(
      mixed((p, q) => (q < p ? -1 : 0)),
      infix,
    );
    return (pairs) => {
      const distance = pairs.right.map((row, pair) => (row - pairs.left[pair]) / batch);
      const infixSums = add(gather(sumsUpTo, pairs.right), gather(minusSumsBefore, pairs.left));
      const perWord = new Float32Array(distance).map((steps) => 1 / (steps + 1));
      const capped = distance.map((steps) => Math.min(steps, LONGEST_DISTANCE));
      return [
        gather(left, pairs.left),
        gather(right, pairs.right),
        multiply(infixSums, constant(perWord, perWord.length, 1)),
        gather(distances, capped),
      ].reduce((sum, term) => add(sum, term));
    };
  };
}
