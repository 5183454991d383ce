import { Random } from '../../../src-shared/random.ts';
import {
  treeOfSpans,
  UNLABELLED_PHRASE,
  type Span,
} from '../../../src-shared/treebank/bracket-tree.ts';
import type { BracketModel, BracketParser, Snapshot } from '../model.ts';
import { scaledTreeCount } from '../spans/catalan.ts';

/** `leftWidth` says how many of a phrase's words go to its left child. */
function splitting(leftWidth: (width: number) => number, saved: Snapshot = {}): BracketParser {
  return {
    parse: (sentences) =>
      sentences.map((tokens) => {
        const spans: Span[] = [{ label: UNLABELLED_PHRASE, start: 0, end: tokens.length }];
        for (const { label, start, end } of spans) {
          if (end - start < 3) continue;
          const split = start + leftWidth(end - start);
          if (split - start > 1) spans.push({ label, start, end: split });
          if (end - split > 1) spans.push({ label, start: split, end });
        }
        const tags = tokens.map(({ ownTag }) => ownTag);
        return treeOfSpans(spans, tags);
      }),
    save: () => saved,
  };
}

const fixed = (parser: BracketParser): BracketModel => ({
  train: () => parser,
  load: () => parser,
});

export const rightBranching = fixed(splitting(() => 1));
export const leftBranching = fixed(splitting((width) => width - 1));

function randomParser(seed: number): BracketParser {
  const random = new Random(seed);
  function leftWidth(width: number): number {
    const ways = (left: number) => scaledTreeCount(left) * scaledTreeCount(width - left);
    return random.weighted(Array.from({ length: width }, (_way, left) => ways(left)));
  }
  return splitting(leftWidth, { seed });
}

export const randomBinary: BracketModel = {
  train: (_sentences, _options, { random }) => randomParser(random.below(2 ** 31)),
  load: (snapshot) => randomParser((snapshot as { seed: number }).seed),
};
