// Kim, Dyer and Rush's parameterisation. Each symbol has an embedding e, and z is a sentence's
// latent vector, which the neural PCFG lacks:
//
//   p(A | start) = softmax over A of    u_A · f([e_start : z])
//   p(B C | A)   = softmax over B, C of u_BC · [e_A : z] + b_BC
//   p(word | t)  = softmax over words of u_word · g([e_t : z])
//
// The rules' scores are linear in z, so z only multiplies each pair of children by a gate, and all
// sentences of a batch share one rule tensor.
import { add, gather, matMul, relu, softmax } from '../../tensors/ops.ts';
import type { Layer, Parameters } from '../../tensors/parameters.ts';
import { numbered } from '../../tensors/rows.ts';
import type { Tensor } from '../../tensors/tape.ts';
import { wordPlaces, type GrammarSize, type Probabilities } from './grammar.ts';
import { pick, unitRows } from './ops.ts';

export interface NetworkSize extends GrammarSize {
  width: number;
  /** Of z; 0 for none. */
  latent: number;
  terminals: number;
}

const RESIDUAL_LAYERS = 2;
/** From small embeddings, the biases give all categories the same distribution before they can part. */
const EMBEDDING_DEVIATION = 0.5;
/** z varies far more than a new embedding, and at full weight its noise would drown that out. */
const LATENT_START = 0.1;

/** A distribution over `outcomes` for each of `symbols`: [symbols, outcomes], or that for each z. */
function distributions(
  parameters: Parameters,
  name: string,
  [symbols, outcomes]: number[],
  { width, latent }: NetworkSize,
  rescale: Layer = (hidden) => hidden,
): (z?: Tensor) => Tensor {
  const embeddings = parameters.matrix(`${name}.embeddings`, symbols, width, EMBEDDING_DEVIATION);
  const entry = parameters.linear(`${name}.entry`, width, width);
  const fromLatent =
    latent > 0 &&
    parameters.matrix(`${name}.latent`, latent, width, LATENT_START / Math.sqrt(width));
  const residuals = Array.from({ length: RESIDUAL_LAYERS }, (_, layer): Layer => {
    const [first, second] = [1, 2].map((part) =>
      parameters.linear(`${name}.residual${layer}.${part}`, width, width),
    );
    return (input) => add(relu(second(relu(first(input)))), input);
  });
  const output = parameters.linear(`${name}.output`, width, outcomes);
  return (z) => {
    let hidden = entry(embeddings);
    if (z && fromLatent) {
      const symbolOf = numbered(z.value.rows * symbols, (row) => row % symbols);
      const sentenceOf = symbolOf.map((_, row) => Math.floor(row / symbols));
      hidden = add(gather(hidden, symbolOf), gather(matMul(z, fromLatent), sentenceOf));
    }
    return softmax(output(rescale(residuals.reduce((input, layer) => layer(input), hidden))));
  };
}

export class Network {
  readonly #size: NetworkSize;
  readonly #roots: (z?: Tensor) => Tensor;
  readonly #words: (z?: Tensor) => Tensor;
  readonly #parents: Tensor;
  readonly #children: Layer;
  readonly #gates?: Tensor;

  constructor(parameters: Parameters, size: NetworkSize) {
    const { nonterminals: N, preterminals: T, width, latent, terminals } = size;
    this.#size = size;
    // With a single input, these layers all push one way, and unscaled they soon saturate the softmax.
    this.#roots = distributions(parameters, 'roots', [1, N], size, unitRows);
    this.#words = distributions(parameters, 'words', [T, terminals], size);
    this.#parents = parameters.matrix('rules.embeddings', N, width, EMBEDDING_DEVIATION);
    this.#children = parameters.linear('rules.output', width, (N + T) ** 2);
    if (latent > 0)
      this.#gates = parameters.matrix(
        'rules.latent',
        latent,
        (N + T) ** 2,
        LATENT_START / Math.sqrt(width),
      );
  }

  /** `z` is [b, latent]. */
  probabilities(sentences: number[][], z?: Tensor): Probabilities {
    const { preterminals: T, terminals } = this.#size;
    const places = wordPlaces(sentences, T, terminals, z ? T * terminals : 0);
    return {
      roots: z ? this.#roots(z) : gather(this.#roots(), new Int32Array(sentences.length)),
      rules: softmax(this.#children(this.#parents)),
      words: pick(this.#words(z), places, T),
      // Any factor common to a sentence's gates cancels, so a softmax serves as a safe exp.
      gates: z && this.#gates && softmax(matMul(z, this.#gates)),
    };
  }
}
