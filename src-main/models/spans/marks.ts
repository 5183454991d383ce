import { spanCount, type SpanMatrix } from '../../../src-shared/charts/spans.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';

/** Hyphens, slashes and apostrophes join words. All other marks part them. */
const PARTING = /[^-‐‑/'’]|--|''/u;

/** For each gap between words, and both ends, whether a stretch between marks ends there. */
export function edgesOf(tokens: Token[]): boolean[] {
  const last = tokens.length - 1;
  return [true, ...tokens.map(({ marksAfter }, at) => at === last || PARTING.test(marksAfter))];
}

/** 1 for each span that holds a punctuation mark, yet starts or ends in the middle of a stretch between marks. */
export function crossesMarks(tokens: Token[]): SpanMatrix {
  const { length } = tokens;
  const isEdge = edgesOf(tokens);
  const crossing = new Float64Array(spanCount(length));
  for (let start = 0; start < length; start++) {
    const firstMark = isEdge.indexOf(true, start + 1);
    for (let end = firstMark + 1; end <= length; end++) {
      crossing[start * (length + 1) + end] = Number(!isEdge[start] || !isEdge[end]);
    }
  }
  return crossing;
}
