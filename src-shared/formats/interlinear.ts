// What FLEx, Toolbox and ELAN have in common: utterances of glossed words and morphemes.
import {
  BLANK,
  comment,
  emptySentence,
  newWord,
  toCell,
  withMisc,
  type Sentence,
  type Word,
} from '../treebank/sentence.ts';
import { NONE, type Choices } from './choices.ts';
import { addWord } from './conllu.ts';

export interface Glossed {
  form: string;
  lemma?: string;
  category?: string;
  gloss?: string;
  isAffix?: boolean;
  /** What other tiers say of it. They become items of MISC. */
  others?: [name: string, value: string | undefined][];
}

export interface GlossedWord extends Glossed {
  morphemes: Glossed[];
  isPunctuation?: boolean;
  /** No space stands between it and the next word. */
  isJoined?: boolean;
}

export interface Utterance {
  /** They become comments; `sent_id`, `translation`, `speaker`, `start_ms` and `end_ms` are usual. */
  fields: [key: string, value: string | undefined][];
  words: GlossedWord[];
  line: number;
}

export type Nodes = 'words' | 'morphemes';

export function chooseNodes(choices: Choices): Nodes {
  const options = (['words', 'morphemes'] as const).map((name): [string, string] => [name, name]);
  return choices.ask({
    key: 'nodes',
    label: 'Tree nodes',
    options,
    value: 'words',
  }) as Nodes;
}

/** What a tier or marker can hold: its label, and its usual names. */
export const TIERS = {
  sentence: ['Sentences', /^(ref|utterance_id)$/i],
  text: ['Text', /^(tx|t|txt|text|trs|transcription|utterances?|sentences?|phrase-txt.*)$/i],
  words: ['Words', /^(words?|wd|w|mot|tokens?|word-txt.*)$/i],
  morphemes: ['Morphemes', /^(mb|m|mph|morph(eme)?s?|morph-txt.*)$/i],
  gloss: ['Glosses', /^(ge|g|gl|gls|gloss(es)?|(morph|word)-gls.*)$/i],
  category: ['Categories', /^(ps|p|pos|rx|category|morph-msa.*|words?-pos.*)$/i],
  translation: ['Translation', /^(ft|f|fte|tr|trans|(free[ _-]?)?translation|phrase-gls.*)$/i],
} as const;
export type TierRole = keyof typeof TIERS;

/** Offers the file's tiers for a role. Only the text tier cannot be left out. */
export function offerTier(choices: Choices, role: TierRole, names: string[], fallback?: string) {
  const [label, usual] = TIERS[role];
  const options = names.map((name): [string, string] => [name, name]);
  const value = names.find((name) => usual.test(name)) ?? fallback;
  const answer = choices.offer(
    role === 'text'
      ? { key: 'tier.text', label, options, value }
      : { key: `tier.${role}`, label, options: [[NONE, '—'], ...options], value: value ?? NONE },
  );
  return answer === NONE ? undefined : answer;
}

export const joinsPrevious = (form: string) => /^[-=~]./.test(form);
export const joinsNext = (form: string) => /.[-=~]$/.test(form);

const OPENING_MARKS = /^[“«„"(¿¡]{1,9}/;
// Apostrophes and colons are letters in many orthographies, and so are ? and ! inside a sentence.
const CLOSING_MARKS = /[.,;”»")…。，]{1,9}$/;
const FINAL_MARKS = /[.,;”»")…。，?!？！]{1,9}$/;

/** Makes words of the punctuation that a transcription leaves on its words. */
export function partPunctuation(words: GlossedWord[]): GlossedWord[] {
  return words.flatMap((word, index) => {
    if (/^\p{P}+$/u.test(word.form) && !word.gloss) return [{ ...word, isPunctuation: true }];
    const before = OPENING_MARKS.exec(word.form)?.[0] ?? '';
    const after =
      (index === words.length - 1 ? FINAL_MARKS : CLOSING_MARKS).exec(word.form)?.[0] ?? '';
    const form = word.form.slice(before.length, word.form.length - after.length);
    if (form === '' || /[()]/.test(form)) return [word];
    const mark = (text: string) =>
      text ? [{ form: text, morphemes: [], isPunctuation: true }] : [];
    const parts = [...mark(before), { ...word, form }, ...mark(after)];
    return parts.map((part, place) => ({ ...part, isJoined: place < parts.length - 1 }));
  });
}

/** Joins as the Leipzig rules do, adding a hyphen where neither side brings a boundary sign. */
function joinMorphemes(parts: (string | undefined)[]): string | undefined {
  if (!parts.some(Boolean)) return undefined;
  return parts
    .map((part) => part || '?')
    .reduce((joined, part) => {
      if (joinsNext(joined)) return joined + (joinsPrevious(part) ? part.slice(1) : part);
      return joinsPrevious(part) ? joined + part : `${joined}-${part}`;
    });
}

function toWord({ form, lemma, category, gloss, others = [] }: Glossed, upos = BLANK): Word {
  const misc = others.reduce(
    (items, [name, value]) => withMisc(items, name.replace(/[\s=|]+/g, '_'), value),
    withMisc(BLANK, 'Gloss', gloss),
  );
  return newWord({ form: toCell(form), lemma: toCell(lemma), upos, xpos: toCell(category), misc });
}

/** A word without its own category or lemma takes its stem's. */
function wholeWord(word: GlossedWord): Word {
  const { morphemes } = word;
  const stem = morphemes.find(
    ({ form, isAffix }) => !(isAffix ?? (joinsPrevious(form) || joinsNext(form))),
  );
  const joined = (field: 'form' | 'gloss' | 'category') =>
    joinMorphemes(morphemes.map((each) => each[field]));
  const result = toWord(
    {
      form: word.form,
      others: word.others,
      lemma: word.lemma || stem?.lemma,
      category: word.category || stem?.category,
      gloss: word.gloss || joined('gloss'),
    },
    word.isPunctuation ? 'PUNCT' : BLANK,
  );
  if (word.gloss && word.gloss !== joined('gloss'))
    result.misc = withMisc(result.misc, 'MGloss', joined('gloss'));
  if (morphemes.length > 1) {
    result.misc = withMisc(
      withMisc(result.misc, 'MSeg', joined('form')),
      'MCat',
      joined('category'),
    );
  }
  return result;
}

/** With morphemes as the nodes, a word of several becomes a multiword token. */
export function toSentence({ fields, words, line }: Utterance, nodes: Nodes): Sentence {
  const sentence = emptySentence();
  const text = words.map(({ form, isJoined }) => (isJoined ? form : `${form} `)).join('');
  for (const [key, value] of [...fields, ['text', text] as const]) {
    if (value?.trim()) sentence.comments.push(comment(key.replace(/[\s=]+/g, '_'), value));
  }
  for (const word of words) {
    const spaced = (misc: string) => withMisc(misc, 'SpaceAfter', word.isJoined ? 'No' : undefined);
    if (nodes === 'words' || word.morphemes.length < 2) {
      const whole = wholeWord(word);
      addWord(sentence, { ...whole, misc: spaced(whole.misc) }, line);
      continue;
    }
    const wordsBefore = sentence.words.length;
    const range = `${wordsBefore + 1}-${wordsBefore + word.morphemes.length}`;
    const misc = spaced(withMisc(withMisc(BLANK, 'Gloss', word.gloss), 'Category', word.category));
    const cells = [range, toCell(word.form), ...Array<string>(7).fill(BLANK), misc];
    sentence.sideLines.push({ wordsBefore, cells });
    for (const morpheme of word.morphemes) addWord(sentence, toWord(morpheme), line);
  }
  return sentence;
}

/** The words of a transcription that nobody has analysed. */
export function unglossedWords(text: string): GlossedWord[] {
  return partPunctuation(
    text
      .split(/\s+/)
      .filter(Boolean)
      .map((form) => ({ form, morphemes: [] })),
  );
}
