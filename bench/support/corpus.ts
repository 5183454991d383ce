import { treeOf } from '../../src-shared/treebank/dependency-tree.ts';
import { tokenize } from '../../src-shared/treebank/tokens.ts';
import { readFileSentences } from '../../src-main/files/read.ts';
import type { GoldSentence } from '../../src-main/models/parse-whole.ts';

/** Sentences of more than `maxLength` tokens are dropped as they are read. */
export async function readTokenized(path: string, maxLength = Infinity): Promise<GoldSentence[]> {
  const sentences: GoldSentence[] = [];
  for await (const sentence of readFileSentences({ path, name: path })) {
    const tokenized = tokenize(sentence, {});
    if (tokenized.tokens.length <= maxLength)
      sentences.push({ ...tokenized, gold: treeOf(sentence)?.heads });
  }
  return sentences;
}
