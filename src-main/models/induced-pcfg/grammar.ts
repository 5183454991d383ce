// A grammar has a start symbol, N phrase categories A and T word categories (preterminals) t:
//
//   start -> A        A -> B C, each child a phrase or a word category        t -> word
import { numbered } from '../../tensors/rows.ts';
import type { Tensor } from '../../tensors/tape.ts';

export interface GrammarSize {
  nonterminals: number;
  preterminals: number;
}

/** The probabilities under which a batch of b sentences of n words each is parsed. */
export interface Probabilities {
  /** [b, N] */
  roots: Tensor;
  /** [N, (N + T)²], with the columns that `childrenOf` tells. */
  rules: Tensor;
  /** [b n, T]: of each word under each category, one sentence after the other. */
  words: Tensor;
  /** [b, (N + T)²]. In each sentence, a rule is multiplied by its children's gate and renormalised. */
  gates?: Tensor;
}

/** The columns of `rules`, in four blocks: word word, phrase phrase, word phrase, phrase word. */
export function ruleBlocks({ nonterminals: N, preterminals: T }: GrammarSize): number[] {
  return [T * T, N * N, N * T, N * T];
}

/**
 * The children in a column of `rules`, with the word categories numbered on from N. Where a word
 * meets a phrase, the word's category varies fastest, whichever side it is on.
 */
export function childrenOf(column: number, size: GrammarSize): [left: number, right: number] {
  const { nonterminals: N, preterminals: T } = size;
  const blocks = ruleBlocks(size);
  let [block, place] = [0, column];
  while (place >= blocks[block]) place -= blocks[block++];
  const fastest = block === 1 ? N : T;
  const [slow, fast] = [Math.floor(place / fastest), place % fastest];
  if (block === 0) return [N + slow, N + fast];
  if (block === 1) return [slow, fast];
  return block === 2 ? [N + fast, slow] : [slow, N + fast];
}

/**
 * Where the entries of `words` lie in a table of [T, terminals], or in one such table for each
 * sentence, `stride` entries apart.
 */
export function wordPlaces(sentences: number[][], T: number, terminals: number, stride = 0) {
  const { length } = sentences[0];
  const ids = sentences.flat();
  return numbered(ids.length * T, (at) => {
    const word = Math.floor(at / T);
    return Math.floor(word / length) * stride + (at % T) * terminals + ids[word];
  });
}

/** What the three models have in common. The tensors belong to the open scope. */
export interface Grammar {
  size: GrammarSize;
  /** For equally long sentences of terminals. */
  probabilities(sentences: number[][]): Probabilities;
  /** Where they differ by sentence: those of an average one. */
  typical?(sentences: number[][]): Probabilities;
}
