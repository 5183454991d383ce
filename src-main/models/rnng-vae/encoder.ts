import { arcCount, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { kernels } from '../../tensors/backend.ts';
import { scoped } from '../../tensors/matrix.ts';
import { gatherTuples, matMul, relu, reshape, tanhCube } from '../../tensors/ops.ts';
import type { Layer, Parameters } from '../../tensors/parameters.ts';
import { seedGradient, type Tensor } from '../../tensors/tape.ts';
import {
  biLstmContext,
  feedForwardContext,
  type Context,
  type Pairs,
  type Shape,
} from './contexts.ts';
import type { VaeOptions } from './description.ts';
import type { Lexicon } from './lexicon.ts';

/** Hidden units computed at once: few enough to stay in the cache, however long the sentence. */
const PIECE_UNITS = 1 << 16;

export interface ArcScores {
  /** One matrix a sentence. The caller may change them. */
  matrices: ArcMatrix[];
  /** Within `parameters.ascend`, hands over the objective's gradient with respect to them. */
  seed(gradients: ArrayLike<number>[]): void;
}

/** All pairs of positions i < j of all sentences, and where their two arcs lie in an ArcMatrix. */
function allPairs({ positions, batch }: Shape) {
  const count = (batch * positions * (positions - 1)) / 2;
  const pairs: Pairs = { left: new Int32Array(count), right: new Int32Array(count) };
  const arcs: number[] = [];
  for (let i = 0, pair = 0; i < positions; i++) {
    for (let j = i + 1; j < positions; j++) {
      arcs.push(i * positions + j, j * positions + i);
      for (let sentence = 0; sentence < batch; sentence++, pair++) {
        pairs.left[pair] = i * batch + sentence;
        pairs.right[pair] = j * batch + sentence;
      }
    }
  }
  return { pairs, arcs };
}

/** The arc scores of the CRF q(z | x), section 2.1.1. */
export class Encoder {
  readonly parameters: Parameters;
  readonly #lexicon: Lexicon;
  readonly #width: number;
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
    const shape = { positions: length + 1, batch };
    const lexicon = this.#lexicon;
    const features = gatherTuples(
      this.#embeddings,
      lexicon.featureIds(sentences),
      lexicon.featureCount,
    );
    const linearMap = this.#context(relu(this.#mix(features)), shape);

    // The scores, as [pair of positions, sentence, direction].
    const { pairs, arcs } = allPairs(shape);
    const scores = new Float32Array(2 * pairs.left.length);
    const pieces: Tensor[] = [];
    const piecePairs = Math.ceil(PIECE_UNITS / (2 * this.#width));
    for (let start = 0; start < pairs.left.length; start += piecePairs) {
      const scorePiece = () => {
        const [left, right] = [pairs.left, pairs.right].map((rows) =>
          rows.subarray(start, start + piecePairs),
        );
        const hidden = tanhCube(reshape(linearMap({ left, right }), this.#width));
        pieces.push(matMul(hidden, this.#output));
        scores.set(kernels.download(pieces[pieces.length - 1].value), 2 * start);
      };
      if (this.#output.tape) scorePiece();
      else scoped(scorePiece);
    }

    const size = arcCount(length);
    const all = new Float64Array(batch * size);
    for (let arc = 0, at = 0; arc < arcs.length; arc += 2) {
      for (let sentence = 0; sentence < batch; sentence++) {
        all[sentence * size + arcs[arc]] = scores[at++];
        all[sentence * size + arcs[arc + 1]] = scores[at++];
      }
    }
    return {
      matrices: sentences.map((_, index) => all.subarray(index * size, (index + 1) * size)),
      seed(gradients) {
        const flat = new Float32Array(scores.length);
        for (let arc = 0, at = 0; arc < arcs.length; arc += 2) {
          for (const gradient of gradients) {
            flat[at++] = gradient[arcs[arc]];
            flat[at++] = gradient[arcs[arc + 1]];
          }
        }
        pieces.forEach((piece, index) => {
          const start = 2 * index * piecePairs;
          seedGradient(piece, flat.subarray(start, start + piece.value.rows));
        });
      },
    };
  }
}
