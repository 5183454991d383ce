import { BracketScorer, type BracketScore } from '../../../src-shared/scoring/parseval.ts';
import {
  spansOf,
  treeOfSpans,
  UNLABELLED_PHRASE,
  withPunctuation,
  type BracketTree,
} from '../../../src-shared/treebank/bracket-tree.ts';
import type { Token, TokenizedSentence } from '../../../src-shared/treebank/tokens.ts';
import type { BracketParser } from '../model.ts';
import { piecesOf } from '../pieces.ts';

type Bracketing = Pick<BracketParser, 'parse' | 'longest'>;

export interface TaggedSentence extends TokenizedSentence {
  /** Of every word, punctuation included, as they stand in a tree. */
  tags: string[];
}

export interface BracketedSentence extends TaggedSentence {
  gold: BracketTree;
}

/** The trees of a sentence's pieces under one node. */
function joined(trees: BracketTree[], tokens: Token[]): BracketTree {
  if (trees.length === 1) return trees[0];
  const spans = [{ label: UNLABELLED_PHRASE, start: 0, end: tokens.length }];
  let before = 0;
  for (const own of trees.map(spansOf)) {
    for (const { label, start, end } of own)
      spans.push({ label, start: before + start, end: before + end });
    before += own[0].end;
  }
  return treeOfSpans(
    spans,
    tokens.map(({ ownTag }) => ownTag),
  );
}

/** A tree for every sentence, punctuation included, even if it holds nothing else. */
export function bracketWhole(parser: Bracketing, sentences: TaggedSentence[]): BracketTree[] {
  const pieces = sentences.map(({ tokens }) =>
    tokens.length > 0
      ? piecesOf(tokens, parser.longest ?? Infinity, ({ marksAfter }) => marksAfter)
      : [],
  );
  const trees = parser.parse(pieces.flat());
  let next = 0;
  return sentences.map(({ tokens, mask, tags }, index) => {
    const own = trees.slice(next, (next += pieces[index].length));
    return own.length > 0
      ? withPunctuation(joined(own, tokens), mask, tags)
      : treeOfSpans([], tags);
  });
}

/** Under the `induction` protocol. The parser sees the tokens alone. */
export function bracketScore(
  parser: Bracketing,
  sentences: BracketedSentence[],
): BracketScore | undefined {
  const scorer = new BracketScorer('induction');
  bracketWhole(parser, sentences).forEach((tree, index) =>
    scorer.add(sentences[index].mask, sentences[index].gold, tree),
  );
  return scorer.result();
}
