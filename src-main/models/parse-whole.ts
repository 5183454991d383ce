import type { DependencyTree } from '../../src-shared/treebank/dependency-tree.ts';
import { reattachPunctuation } from '../../src-shared/treebank/punctuation.ts';
import type { TokenizedSentence } from '../../src-shared/treebank/tokens.ts';
import type { Parser } from './model.ts';

/** A tree for every sentence, punctuation included, even if it holds nothing else. */
export function parseWhole(
  parser: Pick<Parser, 'parse'>,
  sentences: TokenizedSentence[],
): DependencyTree[] {
  const trees = parser.parse(sentences.map(({ tokens }) => tokens).filter(({ length }) => length));
  let next = 0;
  return sentences.map(({ tokens, mask }) =>
    reattachPunctuation(tokens.length > 0 ? trees[next++] : { heads: [] }, mask),
  );
}
