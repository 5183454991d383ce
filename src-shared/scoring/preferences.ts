import { contentHead, contentPositions } from '../treebank/punctuation.ts';
import { NO_HEAD, ROOT } from '../treebank/sentence.ts';
import type { TokenizedSentence } from '../treebank/tokens.ts';

/** How often words of one tag depend on words of another. */
export interface Preference {
  /** Null for the root. */
  head: string | null;
  dependent: string;
  arcs: number;
  /** Of those, the arcs whose head stands before its dependent. */
  headFirst: number;
}

/** Punctuation is left out, as in scoring. `trees[s]` holds the heads of the whole sentence s. */
export function countPreferences(sentences: TokenizedSentence[], trees: number[][]): Preference[] {
  const preferences = new Map<string, Preference>();
  sentences.forEach(({ tokens, mask }, sentence) => {
    const positions = contentPositions(mask);
    positions.forEach((word, index) => {
      const position = contentHead(trees[sentence], mask, word);
      if (position === NO_HEAD) return;
      const head = position === ROOT ? null : tokens[positions.indexOf(position)].tag;
      const dependent = tokens[index].tag;
      const key = `${head ?? ''}\t${dependent}`;
      const preference = preferences.get(key) ?? { head, dependent, arcs: 0, headFirst: 0 };
      preference.arcs++;
      if (position < word) preference.headFirst++;
      preferences.set(key, preference);
    });
  });
  return [...preferences.values()];
}
