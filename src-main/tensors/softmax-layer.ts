import { kernels } from './backend.ts';
import type { UnaryOp } from './kernels.ts';
import { scoped, type Matrix } from './matrix.ts';
import type { Parameters } from './parameters.ts';
import { indexed } from './rows.ts';
import { addGradient, type Tensor } from './tape.ts';

/** Probabilities computed at once. A piece of this size stays in the cache between its three uses. */
const PIECE_ENTRIES = 1 << 21;
/** Within it, probabilities down to 1e-26 keep their precision. */
const LARGEST_TOTAL = 1e12;

/** That row `row` of the input was followed by class `outcome`. */
export interface Observations {
  rows: Int32Array;
  outcomes: Int32Array;
}

/** A linear map and a full softmax. Its bias is one more weight, for a constant input. */
export class SoftmaxLayer {
  /** [width + 1, classes] */
  readonly #weights: Tensor;

  constructor(parameters: Parameters, name: string, width: number, classes: number) {
    this.#weights = parameters.matrix(name, width + 1, classes, 0.5 / Math.sqrt(width));
  }

  #withOnes(input: Matrix): Matrix {
    const ones = kernels.upload(new Float32Array(input.rows).fill(1), input.rows, 1);
    return kernels.concat([input, ones], 'columns');
  }

  /**
   * Each row's probabilities times a number, which is its total. A bare exp saves the three other
   * passes of a softmax, which is needed only if it leaves the range of float32.
   */
  #unnormalised(input: Matrix): { masses: Matrix; totals: Float32Array } {
    const logits = kernels.matMul(input, this.#weights.value);
    const after = (op: UnaryOp) => {
      const masses = kernels.unary(op, logits);
      return { masses, totals: kernels.download(kernels.sum(masses, 'columns')) };
    };
    const bare = after('Exp');
    const isSafe = bare.totals.every((total) => total < LARGEST_TOTAL && total > 1 / LARGEST_TOTAL);
    const result = isSafe ? bare : after('Softmax');
    logits.free();
    return result;
  }

  probabilities(input: Matrix): Float32Array {
    return scoped(() => {
      const logits = kernels.matMul(this.#withOnes(input), this.#weights.value);
      return kernels.download(kernels.unary('Softmax', logits));
    });
  }

  /**
   * The log-probability of each observation. It also adds the gradient of `weight` times their sum
   * at once, so that the probabilities need not be kept. With U the input, n the number of
   * observations in each row, and E the probabilities minus the observed shares:
   *
   *   dU = -weight n (E Wᵀ)        dW = (-weight n U)ᵀ E
   */
  observe(input: Tensor, { rows, outcomes }: Observations, weight: number): Float32Array {
    const weights = this.#weights;
    const { rows: rowCount, columns: width } = input.value;
    const classes = weights.value.columns;
    const logProbabilities = new Float32Array(rows.length);
    const counts = new Float32Array(rowCount);
    for (const row of rows) counts[row]++;

    /** Returns the gradient of these rows of the input, if it is wanted. */
    const observePiece = (piece: Matrix, start: number): Matrix | undefined => {
      const inPiece: number[] = [];
      rows.forEach((row, k) => row >= start && row < start + piece.rows && inPiece.push(k));
      const entries = indexed(inPiece, (k) => (rows[k] - start) * classes + outcomes[k]);
      const { masses, totals } = this.#unnormalised(piece);
      const column = kernels.reshape(masses, piece.rows * classes, 1);
      const picked = kernels.download(kernels.gather(column, entries));
      const observed = new Float32Array(inPiece.length);
      inPiece.forEach((k, index) => {
        const total = totals[rows[k] - start];
        logProbabilities[k] = Math.log(picked[index] / total);
        observed[index] = -total / counts[rows[k]];
      });
      // From here on, `masses` is E times the totals.
      kernels.addRows(column, entries, kernels.upload(observed, observed.length, 1));
      const factors = totals.map((total, row) => (-weight * counts[start + row]) / total);
      const factor = kernels.upload(factors, piece.rows, 1);
      const scaled = (matrix: Matrix) => kernels.binary('Mul', matrix, factor);
      if (weights.tape) addGradient(weights, kernels.matMul(scaled(piece), masses, 'first'));
      if (!input.tape) return undefined;
      const withoutBias = kernels.slice(weights.value, 'rows', 0, width);
      return scaled(kernels.matMul(masses, withoutBias, 'second')).detached();
    };

    scoped(() => {
      const extended = this.#withOnes(input.value);
      const pieceRows = Math.ceil(rowCount / Math.ceil((rowCount * classes) / PIECE_ENTRIES));
      const gradients: Matrix[] = [];
      for (let start = 0; start < rowCount; start += pieceRows) {
        const piece = kernels.slice(extended, 'rows', start, Math.min(pieceRows, rowCount - start));
        const gradient = scoped(() => observePiece(piece, start));
        if (gradient) gradients.push(gradient);
      }
      if (input.tape) addGradient(input, kernels.concat(gradients, 'rows'));
      for (const gradient of gradients) gradient.free();
    });
    return logProbabilities;
  }
}
