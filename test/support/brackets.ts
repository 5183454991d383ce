import { parseBrackets } from '../../src-shared/formats/bracket-notation.ts';
import type { Random } from '../../src-shared/random.ts';
import { treeOfSpans, type Span } from '../../src-shared/treebank/bracket-tree.ts';

export const treeIn = (text: string) => parseBrackets(text)[0].tree;

export const GOLD_BRACKETS = `( (S (NP-SBJ-1 (DT The) (NN dog))
     (VP (VBD saw) (NP (DT a) (NN cat)) (PP (IN with) (NP (NNS binoculars))))
     (. .)) )
( (S (NP-SBJ-1 (PRP It)) (VP (VBD tried) (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB give) (PRT (RP up))))))) )
`;

/** In the first, one bracket is extra, one crosses, and one has another label. The second is right. */
export const PARSED_BRACKETS = `( (S (DT The) (NX (NN dog) (VBD saw)) (NP (NP (DT a) (NN cat)) (ADVP (IN with) (NP (NNS binoculars)))) (. .)))
( (S (NP (PRP It)) (VP (VBD tried) (S (VP (TO to) (VP (VB give) (ADVP (RP up))))))))
`;

/** Any shape under TOP, with unary chains and long rules. */
export function randomBrackets(random: Random, words: number) {
  const spans: Span[] = [{ label: 'TOP', start: 0, end: words }];
  for (let count = random.below(2 * words); count > 0; count--) {
    const start = random.below(words);
    const end = start + 1 + random.below(words - start);
    spans.push({ label: ['NP', 'VP', 'S'][random.below(3)], start, end });
  }
  return treeOfSpans(spans, new Array<string>(words).fill('NN'));
}
