import { punctuationMask } from './punctuation.ts';
import { BLANK, type Sentence } from './sentence.ts';
import { mappedTag, ownTag, type TagMapping } from './tags.ts';

/** All that a model sees of a word. It has no head and no label, so gold cannot reach a model. */
export interface Token {
  /** In lower case, with composed accents. */
  form: string;
  /** Like the form, which stands in where the corpus has no lemma. */
  lemma: string;
  /** A universal tag where the corpus's tag maps to one. */
  tag: string;
  /** The tag as the corpus spells it. */
  ownTag: string;
  feats: string;
  /** The punctuation marks between this word and the next. */
  marksAfter: string;
}

export interface TokenizedSentence {
  /** The words that are not punctuation. */
  tokens: Token[];
  mask: boolean[];
}

const MOST_REMEMBERED = 100_000;
const plainForms = new Map<string, string>();

/** Equal words become one string, which saves memory and makes every later look-up quick. */
function plain(text: string): string {
  let form = plainForms.get(text);
  if (form === undefined) {
    if (plainForms.size === MOST_REMEMBERED) plainForms.clear();
    plainForms.set(text, (form = text.toLowerCase().normalize('NFC')));
  }
  return form;
}

export function tokenize(sentence: Sentence, mapping: TagMapping): TokenizedSentence {
  const mask = punctuationMask(sentence, mapping);
  const tokens: Token[] = [];
  sentence.words.forEach((word, index) => {
    if (!mask[index]) {
      tokens.push({
        form: plain(word.form),
        lemma: plain(word.lemma === BLANK ? word.form : word.lemma),
        tag: mappedTag(word, mapping),
        ownTag: ownTag(word),
        feats: word.feats,
        marksAfter: '',
      });
    } else if (tokens.length > 0) {
      tokens[tokens.length - 1].marksAfter += word.form;
    }
  });
  return { tokens, mask };
}
