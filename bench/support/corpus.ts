import { treeOf } from '../../src-shared/treebank/dependency-tree.ts';
import { tokenize, type TokenizedSentence } from '../../src-shared/treebank/tokens.ts';
import { readFileSentences } from '../../src-main/files/read.ts';

export interface GoldSentence extends TokenizedSentence {
  gold?: number[];
}

export async function readTokenized(path: string): Promise<GoldSentence[]> {
  const sentences: GoldSentence[] = [];
  for await (const sentence of readFileSentences({ path, name: path })) {
    sentences.push({ ...tokenize(sentence, {}), gold: treeOf(sentence)?.heads });
  }
  return sentences;
}
