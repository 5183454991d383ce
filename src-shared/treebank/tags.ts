import { UserError } from '../errors.ts';
import { quoted } from '../wording.ts';
import { BLANK, type Word } from './sentence.ts';

export const UNIVERSAL_TAGS = [
  ...['ADJ', 'ADP', 'ADV', 'AUX', 'CCONJ', 'DET', 'INTJ', 'NOUN', 'NUM'],
  ...['PART', 'PRON', 'PROPN', 'PUNCT', 'SCONJ', 'SYM', 'VERB', 'X'],
];

/** A corpus's own tags and the universal tag that each stands for. */
export type TagMapping = Record<string, string>;

const PENN_TAGS = {
  ADJ: 'JJ JJR JJS AFX',
  ADP: 'IN RP',
  ADV: 'RB RBR RBS WRB',
  AUX: 'MD',
  CCONJ: 'CC',
  DET: 'DT PDT WDT PRP$ WP$',
  INTJ: 'UH',
  NOUN: 'NN NNS',
  NUM: 'CD',
  PART: 'TO POS',
  PRON: 'PRP WP EX',
  PROPN: 'NNP NNPS',
  PUNCT: ". , : `` '' ( ) -LRB- -RRB- HYPH NFP",
  SYM: '$ #',
  VERB: 'VB VBD VBG VBN VBP VBZ',
  X: 'FW LS ADD GW',
};

/** Abbreviations that field linguists often use. They are only ever suggested. */
const FIELD_TAGS = {
  ADJ: 'A ADJECTIVE',
  ADP: 'P PREP POST POSTP PREPOSITION POSTPOSITION',
  ADV: 'ADVERB',
  AUX: 'COP AUXILIARY',
  CCONJ: 'CONN COORDCONN CONJUNCTION',
  DET: 'ART DEM QUANT ARTICLE DETERMINER',
  INTJ: 'INTERJ INTERJECTION',
  NOUN: 'N',
  NUM: 'CARDNUM NUMERAL',
  PART: 'PRT PTCL NEG PARTICLE',
  PRON: 'PRO PN PERS PRONOUN',
  PROPN: 'NPROP NAME',
  PUNCT: 'PUNC PU PUNCTUATION',
  SCONJ: 'COMP SUBORDCONN',
  VERB: 'V VI VT VTR VINTR',
};

function tableOf(lists: Record<string, string>): Map<string, string> {
  return new Map(
    Object.entries(lists).flatMap(([universal, tags]) =>
      tags.split(' ').map((tag) => [tag, universal]),
    ),
  );
}

const UNIVERSAL = new Map([...UNIVERSAL_TAGS.map((tag) => [tag, tag] as const), ['CONJ', 'CCONJ']]);
const PENN = tableOf(PENN_TAGS);
const FIELD = tableOf(FIELD_TAGS);
/** Other tag sets share names with Penn's (NN, IN, RB), so nearly every word must fit it. */
const PENN_SHARE = 0.97;

/** The universal tag of this name, in any letter case. */
export function universalTag(tag: string): string | undefined {
  return UNIVERSAL.get(tag) ?? UNIVERSAL.get(tag.toUpperCase());
}

export function checkedUniversalTag(tag: string): string {
  const universal = universalTag(tag);
  if (universal) return universal;
  throw new UserError(
    `${quoted(tag)} is no universal tag. Choose from: ${UNIVERSAL_TAGS.join(' ')}`,
  );
}

/** The mapping that a corpus starts with: Penn's if these are Penn tags, else none. */
export function builtInMapping(tagCounts: Iterable<[string, number]>): TagMapping {
  const tags = [...tagCounts].filter(([tag]) => tag !== BLANK && tag !== 'SYM');
  const known = tags.filter(([tag]) => PENN.has(tag.toUpperCase()));
  const total = (counts: typeof tags) => counts.reduce((sum, [, count]) => sum + count, 0);
  if (total(known) < PENN_SHARE * total(tags)) return {};
  return Object.fromEntries(known.map(([tag]) => [tag, PENN.get(tag.toUpperCase()) as string]));
}

/** What a tag probably stands for, for the user to accept or not. */
export function suggestedTag(tag: string): string | undefined {
  return FIELD.get(tag.toUpperCase()) ?? PENN.get(tag.toUpperCase());
}

export function unmappedTags<Tagged extends { tag: string }>(
  tags: Tagged[],
  mapping: TagMapping,
): Tagged[] {
  return tags.filter(({ tag }) => tag !== BLANK && !mapTag(tag, mapping));
}

/** The suggestions for the tags that are not mapped yet. */
export function suggestedMapping(tags: { tag: string }[], mapping: TagMapping): TagMapping {
  const open = unmappedTags(tags, mapping).filter(({ tag }) => suggestedTag(tag));
  return Object.fromEntries(open.map(({ tag }) => [tag, suggestedTag(tag) as string]));
}

/** The tag that the corpus gives a word, in its own tag set. */
export function ownTag(word: Word): string {
  return word.upos === BLANK ? word.xpos : word.upos;
}

export function mapTag(tag: string, mapping: TagMapping): string | undefined {
  return Object.hasOwn(mapping, tag) ? mapping[tag] : universalTag(tag);
}

/** The word's universal tag, or its own tag where that maps to none. */
export function mappedTag(word: Word, mapping: TagMapping): string {
  const tag = ownTag(word);
  return mapTag(tag, mapping) ?? tag;
}
