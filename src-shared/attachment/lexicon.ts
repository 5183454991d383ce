import { stemmer } from 'stemmer';
import { UserError } from '../errors.ts';
import { counted } from '../wording.ts';
import {
  addTo,
  NOUN,
  OBJECT,
  PREPOSITION,
  VERB,
  type CaseWord,
  type Four,
  type Material,
} from './cases.ts';
import { fieldsOf } from './ppattach.ts';

/** What a case's words are counted as. */
export type Keys = Four<string>;

/** Classes are in capitals, and words never are. */
const [NAME, NUMBER, YEAR] = ['NAME', 'NUMBER', 'YEAR'];
/** Objects count among the nouns. */
const SLOTS = [VERB, NOUN, PREPOSITION];
const MOST_TYPED_WORDS = 100;
/** A form that was a preposition less often may have been mistyped or mistagged. */
const NO_SLIP = 5;

const plain = (text: string) => text.toLowerCase().normalize('NFC').replaceAll('’', "'");
const isCapitalised = (form: string) => /^\p{Lu}.*\p{Ll}/u.test(form);
const isNominal = (slot: number) => slot === NOUN || slot === OBJECT;

/**
 * Pools the forms of a word: by the training corpus's lemmas or, where it has none, by English
 * stems, each under its shortest form so that rules stay readable.
 */
export class Lexicon {
  readonly hasLemmas: boolean;
  /** Not in German, say, where every noun has a capital. */
  readonly #capitalsMarkNames: boolean;
  /** By stem and, once asked for, by form. */
  readonly #shortest = new Map<string, string>();
  readonly #pools = new Map<string, string>();
  /** For each slot, the word that each form most often was in training. */
  readonly #known = SLOTS.map(() => new Map<string, CaseWord>());
  /** For each slot, how often each key was seen. */
  readonly #uses = SLOTS.map(() => new Map<string, number>());

  readonly #prepositions = new Map<string, number>();

  constructor({ cases, sightings }: Material) {
    const seen = SLOTS.map(() => new Map<CaseWord, number>());
    for (const { words } of cases) {
      words.forEach((word, slot) => addTo(seen[slot === OBJECT ? NOUN : slot], word));
    }
    for (const { verb, noun, preposition } of sightings) {
      [verb, noun, preposition].forEach((word, slot) => word && addTo(seen[slot], word));
    }
    const nouns = [...seen[NOUN].keys()];
    this.hasLemmas = nouns.filter(({ lemma }) => lemma).length > nouns.length / 2;
    this.#capitalsMarkNames =
      nouns.filter(({ form }) => isCapitalised(form)).length < (2 * nouns.length) / 3;
    if (!this.hasLemmas) {
      const forms = new Set([...seen[VERB].keys(), ...nouns].map(({ form }) => plain(form)));
      for (const form of [...forms].sort((a, b) => b.length - a.length)) {
        this.#shortest.set(stemmer(form), form);
      }
    }
    seen.forEach((words, slot) => {
      // The commonest use of a form comes last, and stays.
      for (const [word, count] of [...words].sort(([, a], [, b]) => a - b)) {
        this.#known[slot].set(word.form, word);
        if (slot === PREPOSITION) addTo(this.#prepositions, plain(word.form), count);
        addTo(this.#uses[slot], this.#derive(word, slot), count);
      }
    });
  }

  #derive({ form, lemma, kind }: CaseWord, slot: number): string {
    if (isNominal(slot)) {
      if (/^(1[89]|20)\d\d$/.test(form)) return YEAR;
      if (/^\d[\d.,:/\\-]*$|^\.\d+$/.test(form)) return NUMBER;
      const isName = kind ? kind === 'name' : this.#capitalsMarkNames && isCapitalised(form);
      // Names as objects tell more one by one: a month, a country, a firm.
      if (isName && slot === NOUN) return NAME;
    }
    if (this.hasLemmas) return plain(lemma ?? form);
    const word = plain(form);
    return slot === PREPOSITION ? word : this.#pooled(word);
  }

  #pooled(word: string): string {
    const pooled = this.#pools.get(word) ?? this.#shortest.get(stemmer(word)) ?? word;
    this.#pools.set(word, pooled);
    return pooled;
  }

  keyOf(word: CaseWord, slot: number): string {
    const isDescribed = word.kind && (word.lemma || !this.hasLemmas);
    if (isDescribed) return this.#derive(word, slot);
    const known = this.#known[slot === OBJECT ? NOUN : slot];
    return this.#derive(known.get(word.form) ?? known.get(plain(word.form)) ?? word, slot);
  }

  keysOf(words: Four<CaseWord>): Keys {
    return words.map((word, slot) => this.keyOf(word, slot)) as Keys;
  }

  /** How surely training knows a form in this slot and no other, from 0 to 1. */
  #shareAs(form: string, slot: number): number {
    const uses = this.#uses.map((counts, each) => {
      const key = this.keyOf({ form }, each);
      return key === NAME ? 1 : (counts.get(key) ?? 0);
    });
    return uses[slot] / (uses[VERB] + uses[NOUN] + uses[PREPOSITION] + 1);
  }

  /**
   * Four words, or a line of a file of cases, are a case as they stand. In a longer sentence, the
   * case is round its last preposition, with the earlier word that training knows best as a verb.
   */
  caseIn(text: string): Four<CaseWord> {
    const line = fieldsOf(text);
    const typed = line?.answer === 'V' || line?.answer === 'N' ? line.forms : text.split(/\s+/);
    const forms = typed
      .map((form) =>
        form.normalize('NFC').replace(/^[^\p{L}\p{N}%$]+|[^\p{L}\p{N}\p{M}%$]+$/gu, ''),
      )
      .filter(Boolean);
    if (forms.length > MOST_TYPED_WORDS) {
      throw new UserError(`Type at most ${counted(MOST_TYPED_WORDS, 'word')}.`);
    }
    const chosen = (...places: number[]) =>
      places.map((at) => ({ form: forms[at] })) as Four<CaseWord>;
    if (forms.length === 4) {
      // A word that training never had may be a preposition.
      const [verb, noun, preposition] = SLOTS.map((slot) =>
        this.#shareAs(forms[PREPOSITION], slot),
      );
      if (preposition > 0 || verb + noun === 0) return chosen(0, 1, 2, 3);
    }
    const last = forms.length - 1;
    const lastSeen = (least: number) =>
      forms.findLastIndex(
        (form, at) =>
          at < last &&
          (this.#prepositions.get(plain(form)) ?? 0) >= least &&
          this.#shareAs(form, PREPOSITION) > 1 / 3,
      );
    const usual = lastSeen(NO_SLIP);
    const preposition = usual >= 0 ? usual : lastSeen(1);
    const shares = forms
      .slice(0, Math.max(0, preposition - 1))
      .map((it) => this.#shareAs(it, VERB));
    const best = Math.max(0, ...shares);
    if (best > 0) return chosen(shares.lastIndexOf(best), preposition - 1, preposition, last);
    throw new UserError(
      'No case was found in these words. Type just a verb, a noun, a preposition and its object, as in “eat pizza with fork”.',
    );
  }
}
