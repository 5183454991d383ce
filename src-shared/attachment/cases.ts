/** Where a prepositional phrase belongs: to the verb, or to the noun before it. */
export type Site = 'V' | 'N';
/** A tree may also put it somewhere else. */
export type Placement = Site | 'other';

export type Four<Item> = [verb: Item, noun: Item, preposition: Item, object: Item];
export const [VERB, NOUN, PREPOSITION, OBJECT] = [0, 1, 2, 3];
export const SLOT_NAMES: Four<string> = ['verb', 'noun', 'preposition', 'object'];

export const PLACEMENT_NAMES: Record<Placement, string> = {
  V: 'verb',
  N: 'noun',
  other: 'elsewhere',
};

export interface CaseWord {
  form: string;
  lemma?: string;
  /** Known only in a tagged corpus. */
  kind?: 'name' | 'number' | 'pronoun' | 'common';
}

/** Where a case stands in its sentence. Words are counted from 0. */
export interface Place {
  heads: Four<number>;
  /** The first word of the noun's phrase, and the word after the object's. */
  nounStart: number;
  objectEnd: number;
  /** All the sentence's verbs. */
  verbs: number[];
  forms: string[];
}

/** A verb, its object, and a prepositional phrase that could belong to either. It has no answer. */
export interface Case {
  words: Four<CaseWord>;
  /** Of its sentence in the corpus or its line in the file, from 0. */
  position: number;
  place?: Place;
}

/** A sighting that leaves no doubt: a noun or a verb with the preposition after it, or with none. */
export interface Sighting {
  verb?: CaseWord;
  noun?: CaseWord;
  preposition?: CaseWord;
}

/** All that words and tags tell, and so all that a method without supervision may see. */
export interface Material {
  cases: Case[];
  /** Empty for a file of cases. */
  sightings: Sighting[];
}

export interface Source extends Material {
  name: string;
  /** One for each case. */
  answers: (Placement | undefined)[];
}

export const isSite = (placement?: Placement | null): placement is Site =>
  placement === 'V' || placement === 'N';

export function addTo<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}
