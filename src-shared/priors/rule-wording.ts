import { ROOT_TAG, type Rule, type Trait } from './rules.ts';

export const TAG_NAMES: Record<string, string> = {
  NOUN: 'noun',
  PROPN: 'name',
  PRON: 'pronoun',
  VERB: 'verb',
  AUX: 'auxiliary',
  ADJ: 'adjective',
  ADV: 'adverb',
  DET: 'determiner',
  NUM: 'number',
  ADP: 'adposition',
  CCONJ: 'conjunction',
  SCONJ: 'subordinator',
  PART: 'particle',
  INTJ: 'interjection',
  SYM: 'symbol',
  X: 'unclassified word',
  PUNCT: 'punctuation mark',
};

/** How to say that a language lacks each trait, and that it has it. */
export const TRAIT_NAMES: Record<Trait, [string, string]> = {
  'verb-final': ['not verb-final', 'verb-final'],
  postpositions: ['prepositions', 'postpositions'],
  'adjective-first': ['adjectives last', 'adjectives first'],
  ud1: ['UD 2', 'UD 1'],
};

export const SIDE_NAMES = {
  before: 'before it',
  after: 'after it',
  unusual: 'on the unusual side',
};
export const DISTANCE_NAMES = { adjacent: 'next to it', far: 'for each word between' };

const ANY_OF = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** "a noun, name or pronoun" */
export function describeTags(tags: string[]): string {
  if (tags.length === 0) return 'any word';
  const names = ANY_OF.format(tags.map((tag) => TAG_NAMES[tag] ?? 'root'));
  return `${/^[aeiou]/.test(names) ? 'an' : 'a'} ${names}`;
}

export function describeTraits(traits: Rule['conditions']): string[] {
  return Object.entries(traits).map(([trait, holds]) => TRAIT_NAMES[trait as Trait][Number(holds)]);
}

function rootClauses({ dependents, side, distance, across }: Rule) {
  const [edge, towards] = side === 'before' ? ['last', 'after'] : ['first', 'before'];
  return [
    `${describeTags(dependents)} heads the sentence`,
    side === 'unusual' && SIDE_NAMES.unusual,
    distance === 'adjacent' && `as its ${edge} word`,
    distance === 'far' && `for each word ${towards} it`,
    across && `with ${describeTags(across)} ${towards} it`,
  ];
}

function arcClauses({ heads, dependents, side, distance, across }: Rule) {
  const isDirect = distance === 'adjacent' && (side === 'before' || side === 'after');
  return [
    [
      describeTags(heads),
      'heads',
      describeTags(dependents),
      isDirect && 'just',
      side && SIDE_NAMES[side],
    ]
      .filter(Boolean)
      .join(' '),
    distance && !isDirect && DISTANCE_NAMES[distance],
    across && `across ${describeTags(across)}`,
  ];
}

/** The arcs that a rule concerns, as a sentence: "A noun heads a pronoun just before it". */
export function describeArcs(rule: Rule): string {
  const clauses = rule.heads.join() === ROOT_TAG ? rootClauses(rule) : arcClauses(rule);
  return clauses.filter(Boolean).join(', ').replace(/^a/, 'A');
}
