import type { Token } from '../../../src-shared/treebank/tokens.ts';

/** Hyphens, slashes and apostrophes join words. All other marks part them. */
const PARTING = /[^-‐‑/'’]|--|''/u;

/** For each gap between words, and both ends, whether a stretch between marks ends there. */
export function edgesOf(tokens: Token[]): boolean[] {
  const last = tokens.length - 1;
  return [true, ...tokens.map(({ marksAfter }, at) => at === last || PARTING.test(marksAfter))];
}
