import { UserError } from '../../../src-shared/errors.ts';
import { sum } from '../../../src-shared/sums.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { scoped } from '../../tensors/matrix.ts';
import { Reader } from '../spans/reader.ts';
import type { TrainingContext } from '../model.ts';
import { chooseTrainingSet, holdOut, wordCount } from '../training-set.ts';
import { mapByLength } from '../training/batches.ts';
import type { GrammarOptions } from './description.ts';

const HELD_OUT_BATCH = 8;

/** The sentences to learn from and to hold out, and how they are read. */
export function examplesOf(corpus: Token[][], options: GrammarOptions, context: TrainingContext) {
  // Every rule for a phrase has two children, so no grammar generates a lone word.
  const phrases = corpus.filter(({ length }) => length > 1);
  if (phrases.length === 0) {
    throw new UserError(
      'Every training sentence has one word, so there are no phrases to learn. Choose another corpus.',
    );
  }
  context.progress('Reading the words', 0);
  const { sentences, heldOut } = holdOut(chooseTrainingSet(phrases, options, context.note));
  const reader = new Reader(Reader.fit(corpus, options, context.note), options);
  return {
    reader,
    items: sentences.map((tokens) => reader.read(tokens)),
    heldOut: heldOut.map((tokens) => reader.terminals.ids(tokens)),
  };
}

/** For the curves. Empty where the corpus could spare no sentence. */
export function perplexityOf(
  heldOut: number[][],
  logProbabilities: (batch: number[][]) => Iterable<number>,
): Record<string, number> {
  if (heldOut.length === 0) return {};
  const each = mapByLength(heldOut, HELD_OUT_BATCH, (batch) =>
    scoped(() => [...logProbabilities(batch)]),
  );
  return { perplexity: Math.exp(-sum(each) / wordCount(heldOut)) };
}
