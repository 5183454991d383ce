import { UserError } from '../errors.ts';
import { checkedUniversalTag } from '../treebank/tags.ts';

import { quoted } from '../wording.ts';

/** Each says: the class that holds this word has this tag. Unlike a number, a word stays put. */
export type ClassNames = Map<string, string>;

/** Only `=TAG` ends an entry, so the word may hold any character. */
const ENTRY = /(.+?)=\s*(\w+)(?:\s*[;,]\s*|\s+|$)/gy;

/** Reads "the=DET; went=VERB". */
export function parseClassNames(text: string): ClassNames {
  const entries = [...text.trim().matchAll(ENTRY)];
  const rest = text.trim().slice(entries.reduce((sum, [entry]) => sum + entry.length, 0));
  if (rest !== '') {
    throw new UserError(
      `${quoted(rest)} names no class. Write a word of the class and its tag, like "the=DET; went=VERB".`,
    );
  }
  return new Map(
    entries.map(([, word, tag]) => [
      word.trim().toLowerCase().normalize('NFC'),
      checkedUniversalTag(tag),
    ]),
  );
}

export function formatClassNames(names: ClassNames): string {
  return [...names].map(([word, tag]) => `${word}=${tag}`).join('; ');
}
