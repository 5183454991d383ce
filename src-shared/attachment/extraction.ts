// Finds cases by tags alone. No tree is looked at here.
import { UserError } from '../errors.ts';
import { BLANK, type Sentence, type Word } from '../treebank/sentence.ts';
import { mappedTag, ownTag, universalTag, type TagMapping } from '../treebank/tags.ts';
import type { Case, CaseWord, Material, Sighting } from './cases.ts';

/** One letter a word, so that a phrase is a regular expression. */
const LETTERS: Record<string, string> = {
  ...{ VERB: 'v', ADP: 'p', NOUN: 'n', PROPN: 'm', PRON: 'o', NUM: '9', SYM: '$' },
  ...{ DET: 'd', ADJ: 'a', ADV: 'r' },
};
/** Penn's tags say more than the universal ones that they map to. `t` is a verb's particle. */
const PENN_LETTERS: Record<string, string> = { RP: 't', POS: 's', PRP$: 'd', HYPH: '-' };
/** Penn tags these as it does prepositions, but they only ever open a clause. */
const CONJUNCTION = /^(that|because|if|whether|while|(al)?though|unless|whereas|so|once)$/i;
const KINDS: Record<string, CaseWord['kind']> = { m: 'name', o: 'pronoun', 9: 'number' };

/** Determiners, modifiers, nouns and, as in French, adjectives after them; or a pronoun. */
const NOUN_PHRASE = /d*(?:r?a-?|[nm9$][s-]?|(?<=[d-])v)*[nm9$](?:r?a(?![anm]))*|o/g;
/** What may stand between a verb and its object or preposition. */
const AFTER_VERB = /v[rt]{0,2}$/;
const LONGEST_AFTER_VERB = 3;
/** Prepositions too may follow a noun and precede none ("way of living"), but seldom. */
const LEAST_POSTPOSITIONS = 0.14;

function letterOf(word: Word, mapping: TagMapping): string {
  const tag = mappedTag(word, mapping);
  // Penn has one tag for every "to". Only the preposition has a noun phrase after it.
  if (ownTag(word) === 'TO') return 'p';
  if (ownTag(word) === 'IN' && CONJUNCTION.test(word.form)) return '.';
  if (tag === 'PRON' && word.feats.includes('Poss=Yes')) return 'd';
  if (Object.hasOwn(PENN_LETTERS, word.xpos) && tag !== 'PRON') return PENN_LETTERS[word.xpos];
  return word.xpos === 'PRP$' ? 'd' : Object.hasOwn(LETTERS, tag) ? LETTERS[tag] : '.';
}

/** The last noun, so "May 5" has its month; without one, the last number or pronoun. */
function headOf(phrase: string): number {
  const noun = phrase.search(/[nm][^nm]*$/);
  return noun >= 0 ? noun : phrase.search(/[9$o][^9$o]*$/);
}

/** Gathers the material of a corpus, a sentence at a time. */
export class Extraction {
  readonly #material: Material = { cases: [], sightings: [] };
  readonly #words = new Map<string, CaseWord>();
  /** Adpositions with a noun phrase on one side only, and words by how they are tagged. */
  readonly #seen = { before: 0, after: 0, words: 0, tagged: 0, mapped: 0, adpositions: 0 };

  /** Returns the sentence's cases. */
  add({ words }: Sentence, position: number, mapping: TagMapping): Case[] {
    const letters = words.map((word) => letterOf(word, mapping)).join('');
    const phrases = [...letters.matchAll(NOUN_PHRASE)].map(({ 0: text, index: start }) => ({
      start,
      end: start + text.length,
      head: start + headOf(text),
    }));
    const starting = new Map(phrases.map((phrase) => [phrase.start, phrase]));
    const ends = new Set(phrases.map(({ end }) => end));
    const heads = new Set(phrases.map(({ head }) => head));
    const wordAt = (at: number) => this.#shared(words[at], KINDS[letters[at]] ?? 'common');
    const isPreposition = (at: number) => letters[at] === 'p' && starting.has(at + 1);
    const verbs = [...letters.matchAll(/v/g)]
      .map(({ index }) => index)
      .filter((at) => !heads.has(at) && !phrases.some(({ start, end }) => start < at && at < end));
    const unused = new Set(verbs);
    /** Takes the verb that stands just before this word. */
    const takeVerb = (at: number) => {
      const from = Math.max(0, at - LONGEST_AFTER_VERB);
      const found = letters.slice(from, at).search(AFTER_VERB);
      return found >= 0 && unused.delete(from + found) ? from + found : undefined;
    };

    const cases: Case[] = [];
    const sight = (sighting: Sighting) => this.#material.sightings.push(sighting);
    for (const { start, end, head } of phrases) {
      const verb = takeVerb(start);
      const object = isPreposition(end) ? starting.get(end + 1) : undefined;
      if (verb !== undefined && object) {
        cases.push({
          words: [wordAt(verb), wordAt(head), wordAt(end), wordAt(object.head)],
          position,
          place: {
            ...{ heads: [verb, head, end, object.head], nounStart: start, objectEnd: object.end },
            ...{ verbs, forms: words.map(({ form }) => form) },
          },
        });
      } else if (object) sight({ noun: wordAt(head), preposition: wordAt(end) });
      else sight({ noun: wordAt(head), verb: verb === undefined ? undefined : wordAt(verb) });
    }
    words.forEach((word, at) => {
      const verb = isPreposition(at) ? takeVerb(at) : undefined;
      if (verb !== undefined) sight({ verb: wordAt(verb), preposition: wordAt(at) });
      this.#seen.words++;

      if (ownTag(word) !== BLANK) this.#seen.tagged++;
      if (universalTag(mappedTag(word, mapping))) this.#seen.mapped++;
      if (letters[at] !== 'p' || (ownTag(word) === 'TO' && !starting.has(at + 1))) return;
      this.#seen.adpositions++;
      if (ends.has(at) !== starting.has(at + 1)) {
        this.#seen[ends.has(at) ? 'after' : 'before']++;
      }
    });
    for (const verb of unused) sight({ verb: wordAt(verb) });
    this.#material.cases.push(...cases);
    return cases;
  }

  /** A large corpus repeats its words. */
  #shared({ form, lemma }: Word, kind: CaseWord['kind']): CaseWord {
    const key = `${form}\t${lemma}\t${kind}`;
    let word = this.#words.get(key);
    if (!word) {
      this.#words.set(key, (word = { form, lemma: lemma === BLANK ? undefined : lemma, kind }));
    }
    return word;
  }

  /** Throws, with the reason, if the corpus does not pose the question. */
  finish(name: string): Material {
    const { before, after, words, tagged, mapped, adpositions } = this.#seen;
    if (after > Math.max(before / 2, adpositions * LEAST_POSTPOSITIONS)) {
      throw new UserError(
        `${name} has postpositions: many of its adpositions follow their noun. Its phrases do not stand after a verb and its object, so this ambiguity does not arise there. Choose a corpus with prepositions.`,
      );
    }
    if (this.#material.cases.length > 0) return this.#material;
    if (tagged === 0) {
      throw new UserError(
        `${name} has no part-of-speech tags, and cases are found by their tags. Choose a tagged corpus.`,
      );
    }
    if (mapped < words / 2) {
      throw new UserError(
        `The tags of ${name} are neither universal nor Penn’s. Map those of its verbs, nouns and prepositions, in Corpora or with --tag.`,
      );
    }
    if (adpositions === 0) {
      throw new UserError(
        `No word of ${name} is tagged as an adposition (ADP). Postpositions and case endings inside words do not give this ambiguity. Choose a corpus with prepositions.`,
      );
    }
    throw new UserError(
      `${name} has no verb that is followed by a noun phrase, a preposition (ADP) and another noun phrase. Choose a larger corpus, or one of a language with this order.`,
    );
  }
}
