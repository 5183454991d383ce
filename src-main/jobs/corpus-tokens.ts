import type { CorpusPart } from '../../src-shared/contract/call.ts';
import { UserError } from '../../src-shared/errors.ts';
import { tokenize, type Token } from '../../src-shared/treebank/tokens.ts';
import { getTagMapping } from '../store/corpora.ts';
import { sentencePages } from '../store/sentences.ts';
import type { TaskContext } from './task.ts';

/** The sentences that a model learns from. */
export function corpusTokens(
  { workspace, progress }: Pick<TaskContext, 'workspace' | 'progress'>,
  part: CorpusPart,
): Token[][] {
  const mapping = getTagMapping(workspace, part.corpusId);
  const sentences: Token[][] = [];
  for (const page of sentencePages(workspace, part)) {
    progress('Reading the corpus', 0);
    for (const { sentence } of page) {
      const { tokens } = tokenize(sentence, mapping);
      if (tokens.length > 0) sentences.push(tokens);
    }
  }
  if (sentences.length === 0) {
    throw new UserError('The training corpus holds nothing but punctuation. Choose another.');
  }
  return sentences;
}
