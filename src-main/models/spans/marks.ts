import { spanCount, type SpanMatrix } from '../../../src-shared/charts/spans.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';

/** Hyphens, slashes and apostrophes join words. All other marks part them. */
const PARTING = /[^-‐‑/'’]|--|''/u;

/** 1 for each span that holds a punctuation mark, yet starts or ends in the middle of a stretch between marks. */
export function crossesMarks(tokens: Token[]): SpanMatrix {
  const { length } = tokens;
  const isEdge = [true, ...tokens.map(({ marksAfter }) => PARTING.test(marksAfter))];
  isEdge[length] = true;
  const crossing = new Float64Array(spanCount(length));
  for (let start = 0; start < length; start++) {
    const firstMark = isEdge.indexOf(true, start + 1);
    for (let end = firstMark + 1; end <= length; end++) {
      crossing[start * (length + 1) + end] = Number(!isEdge[start] || !isEdge[end]);
    }
  }
  return crossing;
}
