import { bestSpans, type SpanMatrix } from '../../../src-shared/charts/spans.ts';
import {
  treeOfSpans,
  UNLABELLED_PHRASE,
  type BracketTree,
} from '../../../src-shared/treebank/bracket-tree.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import type { BracketParser } from '../model.ts';

/** `spans` are indices into a SpanMatrix. A single word needs no bracket. */
export function treeOfLeaves(
  spans: readonly number[],
  tokens: Token[],
  labelOf: (span: number) => string = () => UNLABELLED_PHRASE,
): BracketTree {
  const row = tokens.length + 1;
  const phrases = spans
    .map((span) => ({ span, start: Math.floor(span / row), end: span % row }))
    .filter(({ start, end }) => end - start > 1)
    .map(({ span, start, end }) => ({ label: labelOf(span), start, end }));
  return treeOfSpans(
    phrases,
    tokens.map(({ ownTag }) => ownTag),
  );
}

/** Completes a model that gives span probabilities: a parse has the most expected correct spans. */
export function spanParser(
  model: Omit<BracketParser, 'parse'>,
  spanProbabilities: (sentences: Token[][]) => SpanMatrix[],
): BracketParser {
  return {
    ...model,
    parse: (sentences) =>
      spanProbabilities(sentences).map((probabilities, index) =>
        treeOfLeaves(bestSpans(probabilities, sentences[index].length), sentences[index]),
      ),
  };
}
