// Hindle and Rooth (1993). Nothing here takes an answer.
import { addTo, NOUN, PREPOSITION, VERB, type Material } from './cases.ts';
import type { Keys, Lexicon } from './lexicon.ts';
import type { Method } from './method.ts';

/** A case is taken as decided once one side is four times as likely. */
const THRESHOLD = 2;
const MOST_ROUNDS = 50;
const UNDECIDED = 0.5;
/** A file of cases has no tags to tell pronouns by. */
const PRONOUNS = new Set('me you him her it us them itself themselves himself herself'.split(' '));
const NO_PREPOSITION = '';

/** log₂ of P(p | v) · P(no preposition | n) / P(p | n). Above 0, the verb wins. */
export const lexicalAssociation = (givenVerb: number, noneGivenNoun: number, givenNoun: number) =>
  Math.log2((givenVerb * noneGivenNoun) / givenNoun);

/** How often the verbs, or the nouns, take each preposition. */
class Counts {
  readonly #pairs = new Map<string, Map<string, number>>();
  readonly #words = new Map<string, number>();
  readonly #prepositions = new Map<string, number>();
  #total = 0;

  add(word: string, preposition: string, amount: number): void {
    const own = this.#pairs.get(word) ?? new Map<string, number>();
    this.#pairs.set(word, own);
    addTo(own, preposition, amount);
    addTo(this.#words, word, amount);
    addTo(this.#prepositions, preposition, amount);
    this.#total += amount;
  }

  /** One more sighting, shared out as among all words, stands in for what was never seen. */
  estimate(word: string, preposition: string) {
    const together = this.#pairs.get(word)?.get(preposition) ?? 0;
    const all = this.#words.get(word) ?? 0;
    const usual = ((this.#prepositions.get(preposition) ?? 0) + 0.5) / (this.#total + 1);
    return { together, all, probability: (together + usual) / (all + 1) };
  }
}

const figure = (value: number, digits: number) => `${Number(value.toPrecision(digits))}`;

export function hindleRooth({ cases, sightings }: Material, lexicon: Lexicon): Method {
  const [verbs, nouns] = [new Counts(), new Counts()];
  for (const { verb, noun, preposition } of sightings) {
    const taken = preposition ? lexicon.keyOf(preposition, PREPOSITION) : NO_PREPOSITION;
    if (verb) verbs.add(lexicon.keyOf(verb, VERB), taken, 1);
    if (noun) nouns.add(lexicon.keyOf(noun, NOUN), taken, 1);
  }
  /** Counts a case for the verb by one amount, and for the noun by another. */
  function count([verb, noun, preposition]: Keys, forVerb: number, forNoun: number): void {
    verbs.add(verb, preposition, forVerb);
    nouns.add(noun, NO_PREPOSITION, forVerb);
    nouns.add(noun, preposition, forNoun);
    verbs.add(verb, NO_PREPOSITION, forNoun);
  }

  // A file of cases never shows a noun without a preposition after it, so it cannot tell P(none | n).
  const hasBareNouns = sightings.length > 0;
  function weigh([verb, noun, preposition]: Keys) {
    const givenVerb = verbs.estimate(verb, preposition);
    const none = hasBareNouns ? nouns.estimate(noun, NO_PREPOSITION) : undefined;
    const givenNoun = nouns.estimate(noun, preposition);
    const score = lexicalAssociation(
      givenVerb.probability,
      none?.probability ?? 1,
      givenNoun.probability,
    );
    return { givenVerb, none, givenNoun, score };
  }

  let open: Keys[] = [];
  for (const { words } of cases) {
    const keys = lexicon.keysOf(words);
    const { kind, form } = words[NOUN];
    if (keys[PREPOSITION] === 'of') count(keys, 0, 1);
    else if (kind ? kind === 'pronoun' : PRONOUNS.has(form.toLowerCase())) count(keys, 1, 0);
    else {
      count(keys, UNDECIDED, UNDECIDED);
      open.push(keys);
    }
  }
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const scores = open.map((keys) => weigh(keys).score);
    const left = open.filter((keys, at) => {
      if (Math.abs(scores[at]) <= THRESHOLD) return true;
      const shift = Math.sign(scores[at]) * UNDECIDED;
      count(keys, shift, -shift);
      return false;
    });
    if (left.length === open.length) break;
    open = left;
  }

  return {
    decide: (keys) => (keys[PREPOSITION] !== 'of' && weigh(keys).score > 0 ? 'V' : 'N'),
    explain(keys) {
      const [verb, noun, preposition] = keys;
      if (preposition === 'of') return { summary: '“of” always goes with the noun.' };
      const { givenVerb, none, givenNoun, score } = weigh(keys);
      const rows = [
        { name: `P(${preposition} | ${verb})`, ...givenVerb },
        ...(none ? [{ name: `P(no preposition | ${noun})`, ...none }] : []),
        { name: `P(${preposition} | ${noun})`, ...givenNoun },
      ];
      const factors = rows.map(({ probability }) => figure(probability, 3));
      return {
        summary: `LA = log₂(${factors.slice(0, -1).join(' × ')} / ${factors.at(-1)}) = ${score.toFixed(2).replace('-', '−')}`,
        table: [
          ['Estimate', 'Count', 'Out of', 'Smoothed'],
          ...rows.map(({ name, together, all }, at) => [
            name,
            `${together}`,
            `${all}`,
            factors[at],
          ]),
        ],
      };
    },
  };
}
