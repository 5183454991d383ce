import { punctuationMask } from './punctuation.ts';
import type { Sentence } from './sentence.ts';
import { mappedTag, type TagMapping } from './tags.ts';

/** All that a model sees of a word. It has no head and no label, so gold cannot reach a model. */
export interface Token {
  /** In lower case, with composed accents. */
  form: string;
  /** A universal tag where the corpus's tag maps to one. */
  tag: string;
  feats: string;
  /** The punctuation marks between this word and the next. */
  marksAfter: string;
}

export interface TokenizedSentence {
  /** The words that are not punctuation. */
  tokens: Token[];
  mask: boolean[];
}

export function tokenize(sentence: Sentence, mapping: TagMapping): TokenizedSentence {
  const mask = punctuationMask(sentence, mapping);
  const tokens: Token[] = [];
  sentence.words.forEach((word, index) => {
    if (!mask[index]) {
      const form = word.form.toLowerCase().normalize('NFC');
      tokens.push({ form, tag: mappedTag(word, mapping), feats: word.feats, marksAfter: '' });
    } else if (tokens.length > 0) {
      tokens[tokens.length - 1].marksAfter += word.form;
    }
  });
  return { tokens, mask };
}
