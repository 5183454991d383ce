import { kernels } from './backend.ts';
import { onlyResult, scoped, type Matrix } from './matrix.ts';
import type { Parameters } from './parameters.ts';
import { indexed } from './rows.ts';
import { addGradient, type Tensor } from './tape.ts';

/** Probabilities computed at once. A piece of this size stays in the cache between its three uses. */
const PIECE_ENTRIES = 1 << 21;

/** That row `row` of the input was followed by class `outcome`. */
export interface Observations {
  rows: Int32Array;
  outcomes: Int32Array;
}

/** A linear map and a full softmax. Its bias is one more weight, for a constant input. */
export class SoftmaxLayer {
  /** [classes, width + 1] */
  readonly #weights: Tensor;

  constructor(parameters: Parameters, name: string, width: number, classes: number) {
    this.#weights = parameters.matrix(name, classes, width + 1, 0.5 / Math.sqrt(width));
  }

  #withOnes(input: Matrix): Matrix {
    const ones = kernels.upload(new Float32Array(input.rows).fill(1), input.rows, 1);
    return kernels.concat([input, ones], 'columns');
  }

  #softmax(input: Matrix): Matrix {
    return onlyResult(() =>
      kernels.unary('Softmax', kernels.matMul(input, this.#weights.value, 'second')),
    );
  }

  probabilities(input: Matrix): Float32Array {
    return scoped(() => kernels.download(this.#softmax(this.#withOnes(input))));
  }

  /**
   * The log-probability of each observation. It also adds the gradient of `weight` times their sum
   * at once, so that the probabilities need not be kept. With U the input, P the probabilities and
   * Y the weighted counts of the observations, whose row sums are y:
   *
   *   dU = Y W - y (P W)        dW = Yᵀ U - Pᵀ (y U)
   */
  observe(input: Tensor, { rows, outcomes }: Observations, weight: number): Float32Array {
    const weights = this.#weights;
    const { rows: rowCount, columns: width } = input.value;
    const classes = weights.value.rows;
    const logProbabilities = new Float32Array(rows.length);
    const rowWeights = new Float32Array(rowCount);
    for (const row of rows) rowWeights[row] -= weight;

    scoped(() => {
      const extended = this.#withOnes(input.value);
      const minusY = kernels.upload(rowWeights, rowCount, 1);
      const scaled = kernels.binary('Mul', extended, minusY);
      const withoutBias = input.tape && kernels.slice(weights.value, 'columns', 0, width);
      const expectedWeights: Matrix[] = [];
      let expectedInputs: Matrix | undefined;

      const pieceRows = Math.ceil(rowCount / Math.ceil((rowCount * classes) / PIECE_ENTRIES));
      for (let start = 0; start < rowCount; start += pieceRows) {
        const size = Math.min(pieceRows, rowCount - start);
        const piece = (matrix: Matrix) => kernels.slice(matrix, 'rows', start, size);
        const probabilities = this.#softmax(piece(extended));
        const inPiece: number[] = [];
        rows.forEach((row, k) => row >= start && row < start + size && inPiece.push(k));
        const entries = indexed(inPiece, (k) => (rows[k] - start) * classes + outcomes[k]);
        const picked = scoped(() =>
          kernels.download(
            kernels.gather(kernels.reshape(probabilities, size * classes, 1), entries),
          ),
        );
        inPiece.forEach((k, index) => (logProbabilities[k] = Math.log(picked[index])));
        if (withoutBias) expectedWeights.push(kernels.matMul(probabilities, withoutBias));
        if (weights.tape) {
          const earlier = expectedInputs;
          expectedInputs = onlyResult(() => {
            const product = kernels.matMul(probabilities, piece(scaled), 'first');
            return earlier ? kernels.binary('AddV2', earlier, product) : product;
          });
          earlier?.free();
        }
        probabilities.free();
      }

      const scale = kernels.upload(Float32Array.of(weight), 1, 1);
      const addObserved = (
        target: Tensor,
        expected: Matrix,
        source: Matrix,
        from: Int32Array,
        to: Int32Array,
      ) => {
        kernels.addRows(expected, to, kernels.binary('Mul', kernels.gather(source, from), scale));
        addGradient(target, expected);
      };
      if (withoutBias) {
        const expected = kernels.binary('Mul', kernels.concat(expectedWeights, 'rows'), minusY);
        addObserved(input, expected, withoutBias, outcomes, rows);
      }
      if (expectedInputs) addObserved(weights, expectedInputs, extended, rows, outcomes);
    });
    return logProbabilities;
  }
}
