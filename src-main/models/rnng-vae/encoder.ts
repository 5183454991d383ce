import { arcCount, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { kernels } from '../../tensors/backend.ts';
import { scoped } from '../../tensors/matrix.ts';
import { gatherTuples, matMul, relu, reshape, tanhCube } from '../../tensors/ops.ts';
import type { Layer, Parameters } from '../../tensors/parameters.ts';
import { seedGradient, type Tensor } from '../../tensors/tape.ts';
import { biLstmContext, feedForwardContext, type Context, type Pair } from './contexts.ts';
import type { VaeOptions } from './description.ts';
import type { Lexicon } from './lexicon.ts';

/** Hidden units computed at once: few enough to stay in the last cache, however long the sentence. */
const PIECE_UNITS = 1 << 19;
/** The feed-forward context mixes by a product, which with fewer rows mostly reads its other factor. */
const FEWEST_PAIRS = { bilstm: 1, 'feed-forward': 48 };

export interface ArcScores {
  /** One matrix a sentence. The caller may change them. */
  matrices: ArcMatrix[];
  /** Within `parameters.ascend`, hands over the objective's gradient with respect to them. */
  seed(gradients: ArrayLike<number>[]): void;
}

function allPairs(positions: number): Pair[] {
  const pairs: Pair[] = [];
  for (let i = 0; i < positions; i++) for (let j = i + 1; j < positions; j++) pairs.push([i, j]);
  return pairs;
}

/** The arc scores of the CRF q(z | x), section 2.1.1. */
export class Encoder {
  readonly parameters: Parameters;
  readonly #lexicon: Lexicon;
  readonly #width: number;
  readonly #fewestPairs: number;
  readonly #embeddings: Tensor;
  readonly #mix: Layer;
  readonly #context: Context;
  readonly #output: Tensor;

  constructor(
    parameters: Parameters,
    lexicon: Lexicon,
    options: Pick<VaeOptions, 'encoder' | 'size'>,
  ) {
    const width = options.size;
    this.parameters = parameters;
    this.#lexicon = lexicon;
    this.#width = width;
    this.#fewestPairs = FEWEST_PAIRS[options.encoder];
    this.#embeddings = parameters.matrix('embeddings', lexicon.featureRows, width, 0.5);
    this.#mix = parameters.linear('mix', lexicon.featureCount * width, width);
    const context = options.encoder === 'bilstm' ? biLstmContext : feedForwardContext;
    this.#context = context(parameters, width);
    // Small, so that q starts close to the priors.
    this.#output = parameters.matrix('output', width, 1, 0.01);
  }

  /** The sentences must be equally long. Call it within a scope. */
  score(sentences: Token[][]): ArcScores {
    const batch = sentences.length;
    const { length } = sentences[0];
    const positions = length + 1;
    const { rows, kindOf } = this.#lexicon.kinds(sentences);
    const features = gatherTuples(this.#embeddings, rows, this.#lexicon.featureCount);
    const words = { vectors: relu(this.#mix(features)), rowOf: kindOf };
    const linearMap = this.#context(words, { positions, batch });

    const size = arcCount(length);
    const all = new Float64Array(batch * size);
    const pairs = allPairs(positions);
    const pieceCount = Math.ceil((pairs.length * batch * 2 * this.#width) / PIECE_UNITS);
    const piecePairs = Math.max(Math.ceil(pairs.length / pieceCount), this.#fewestPairs);
    const pieces: { pairs: Pair[]; scores: Tensor }[] = [];
    const scorePiece = (piece: Pair[]) => {
      // A column of [pair, sentence, direction].
      const scores = matMul(tanhCube(reshape(linearMap(piece), this.#width)), this.#output);
      const values = kernels.download(scores.value);
      let at = 0;
      for (const [i, j] of piece) {
        for (let start = 0; start < all.length; start += size) {
          all[start + i * positions + j] = values[at++];
          all[start + j * positions + i] = values[at++];
        }
      }
      return { pairs: piece, scores };
    };
    for (let start = 0; start < pairs.length; start += piecePairs) {
      const piece = pairs.slice(start, start + piecePairs);
      if (this.#output.tape) pieces.push(scorePiece(piece));
      else scoped(() => scorePiece(piece));
    }

    return {
      matrices: sentences.map((_, index) => all.subarray(index * size, (index + 1) * size)),
      seed(gradients) {
        for (const piece of pieces) {
          const values = new Float32Array(piece.scores.value.rows);
          let at = 0;
          for (const [i, j] of piece.pairs) {
            for (const gradient of gradients) {
              values[at++] = gradient[i * positions + j];
              values[at++] = gradient[j * positions + i];
            }
          }
          seedGradient(piece.scores, values);
        }
      },
    };
  }
}
