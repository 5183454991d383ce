import { AttachmentScorer } from '../../src-shared/scoring/attachment.ts';
import type { DependencyTree } from '../../src-shared/treebank/dependency-tree.ts';
import { reattachPunctuation } from '../../src-shared/treebank/punctuation.ts';
import type { Token, TokenizedSentence } from '../../src-shared/treebank/tokens.ts';
import type { Parser } from './model.ts';

/** A model holds a number for each possible arc of what it parses at once. This bounds that memory. */
const MOST_ARCS = 1 << 22;

function inBoundedGroups(sentences: Token[][]): Token[][][] {
  const groups: Token[][][] = [];
  let arcs = Infinity;
  for (const tokens of sentences) {
    arcs += tokens.length ** 2;
    if (arcs > MOST_ARCS) {
      groups.push([]);
      arcs = tokens.length ** 2;
    }
    groups[groups.length - 1].push(tokens);
  }
  return groups;
}

/** A tree for every sentence, punctuation included, even if it holds nothing else. */
export function parseWhole(
  parser: Pick<Parser, 'parse'>,
  sentences: TokenizedSentence[],
): DependencyTree[] {
  const withWords = sentences.map(({ tokens }) => tokens).filter(({ length }) => length > 0);
  const trees = inBoundedGroups(withWords).flatMap((group) => parser.parse(group));
  let next = 0;
  return sentences.map(({ tokens, mask }) =>
    reattachPunctuation(tokens.length > 0 ? trees[next++] : { heads: [] }, mask),
  );
}

export interface GoldSentence extends TokenizedSentence {
  gold?: number[];
}

/** Undefined if no word can be scored. The parser sees the tokens alone. */
export function parsedUas(
  parser: Pick<Parser, 'parse'>,
  sentences: GoldSentence[],
): number | undefined {
  const scorer = new AttachmentScorer();
  parseWhole(parser, sentences).forEach(({ heads }, index) =>
    scorer.add(sentences[index].mask, sentences[index].gold, heads),
  );
  return scorer.result()?.uas;
}
