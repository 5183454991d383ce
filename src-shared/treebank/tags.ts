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

const BUILT_IN_TAGS = new Map([
  ...UNIVERSAL_TAGS.map((tag) => [tag, tag] as const),
  ['CONJ', 'CCONJ'],
  ...Object.entries(PENN_TAGS).flatMap(([universal, tags]) =>
    tags.split(' ').map((tag) => [tag, universal] as const),
  ),
]);

/** The tag that the corpus gives a word, in its own tag set. */
export function ownTag(word: Word): string {
  return word.upos === BLANK ? word.xpos : word.upos;
}

/** The word's universal tag, or its own tag where that maps to none. */
export function mappedTag(word: Word, mapping: TagMapping): string {
  const tag = ownTag(word);
  if (Object.hasOwn(mapping, tag)) return mapping[tag];
  return BUILT_IN_TAGS.get(tag) ?? BUILT_IN_TAGS.get(tag.toUpperCase()) ?? tag;
}
