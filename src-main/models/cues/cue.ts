import { BLANK } from '../../../src-shared/treebank/sentence.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import type { Typology } from '../priors/typology.ts';

const PHRASE_HEADS = new Set(['NOUN', 'PROPN', 'VERB']);
const MARKERS = new Set(['ADP', 'SCONJ', 'PART', 'CCONJ']);
/** The features that say how a word is attached, as against what it means. */
const RELATIONAL_FEATURE = /(?:^|\|)(?:Case|VerbForm|PronType|Poss)=[^|]*/g;
const TRAILING_PUNCTUATION = /\p{P}+$/u;
/** In these scripts one character is a whole syllable. */
const SYLLABLE_AT_END = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Ethiopic}]$/u;

/** The function word nearest to a noun or verb, on the side where adpositions stand. */
function markerOf(tokens: Token[], index: number, step: number): string {
  const { tag } = tokens[index];
  if (!PHRASE_HEADS.has(tag)) return '';
  for (let k = index + step; tokens[k] && !PHRASE_HEADS.has(tokens[k].tag); k += step) {
    // A pronoun may open a relative clause.
    if (MARKERS.has(tokens[k].tag) || (tag === 'VERB' && tokens[k].tag === 'PRON'))
      return tokens[k].lemma;
  }
  return '';
}

/** The word's case or verb form or, where the corpus gives it no features, its ending. */
function inflectionOf({ feats, form }: Token): string {
  if (feats !== BLANK) return feats.match(RELATIONAL_FEATURE)?.join('') ?? '';
  const word = form.replace(TRAILING_PUNCTUATION, '');
  return word.slice(SYLLABLE_AT_END.test(word) ? -1 : -2);
}

/** `cue` is what shows a word's role in its sentence: its tag, its marker and its inflection. */
export type CuedToken = Token & { cue?: string };

export const cueOf = (token: CuedToken): string => token.cue ?? '';

export function withCues(tokens: Token[], { traits }: Typology): CuedToken[] {
  const step = traits.postpositions ? 1 : -1;
  return tokens.map((token, index) => ({
    ...token,
    cue: `${token.tag} ${markerOf(tokens, index, step)} ${inflectionOf(token)}`,
  }));
}
