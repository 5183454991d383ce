import type { Reading } from '../../../src-shared/grammar/pcfg.ts';
import type { TaggedWord } from '../model.ts';
import type { Category } from './annotation.ts';

export type Terminals = 'tagged-words' | 'words' | 'tags';
export type LexicalCount = [symbol: number, form: string, count: number];

/** A word seen no more often may have tags that it was not seen with, as unknown words do. */
const RARE = 3;
/** How many sightings of a word its spelling is worth, and how many its tag's usual contexts. */
const SPELLING_WEIGHT = 0.5;
const CONTEXT_WEIGHT = 2;
const LEAST_GUESS = 0.002;

class Counts<Key> extends Map<Key, number> {
  total = 0;

  of(key: Key): number {
    return this.get(key) ?? 0;
  }

  add(key: Key, count: number): void {
    this.set(key, this.of(key) + count);
    this.total += count;
  }
}

function countsAt<Key>(table: Map<string, Counts<Key>>, key: string): Counts<Key> {
  if (!table.has(key)) table.set(key, new Counts());
  return table.get(key) as Counts<Key>;
}

/** Ever narrower classes of spelling: any word, its shape, and its shape with 1 to 3 last letters. */
function spellingsOf(form: string): string[] {
  const shape = [/^\p{Lu}/u, /\p{Ll}/u, /\p{N}/u, /-/].map((part) => +part.test(form)).join('');
  return ['', shape, ...[1, 2, 3].map((length) => `${shape}${length}${form.slice(-length)}`)];
}

/** The symbols that a word can be. A tag has several where it is annotated with its parent. */
export class Lexicon {
  readonly #categories: Category[];
  readonly terminals: Terminals;
  readonly #byTag = new Map<string, Counts<number>>();
  readonly #byForm = new Map<string, Counts<number>>();
  readonly #bySpelling = new Map<string, Counts<string>>();

  constructor(categories: Category[], counts: LexicalCount[], terminals: Terminals) {
    this.#categories = categories;
    this.terminals = terminals;
    for (const [symbol, form, count] of counts) {
      countsAt(this.#byTag, categories[symbol].label).add(symbol, count);
      countsAt(this.#byForm, form).add(symbol, count);
    }
    const rare = counts.filter(([, form]) => countsAt(this.#byForm, form).total <= RARE);
    for (const [symbol, form, count] of rare.length > 0 ? rare : counts) {
      for (const spelling of spellingsOf(form)) {
        countsAt(this.#bySpelling, spelling).add(categories[symbol].label, count);
      }
    }
  }

  /** Whether the word's tag is taken as given. */
  trusts({ tag }: TaggedWord): boolean {
    return this.terminals !== 'words' && this.#byTag.has(tag);
  }

  /** The form as the treebank has it, if need be in lower case. */
  formOf(word: TaggedWord): string {
    const form = word.form.normalize('NFC');
    return !this.#byForm.has(form) && this.#byForm.has(form.toLowerCase())
      ? form.toLowerCase()
      : form;
  }

  readings(word: TaggedWord): Reading[] {
    if (this.terminals === 'tags' && this.trusts(word)) {
      const symbols = [...countsAt(this.#byTag, word.tag).keys()];
      return symbols.map((symbol) => ({ symbol, probability: 1 }));
    }
    const seen = this.#byForm.get(this.formOf(word)) ?? new Counts<number>();
    const seenTags = new Counts<string>();
    for (const [symbol, count] of seen) seenTags.add(this.#categories[symbol].label, count);
    const tags = this.trusts(word)
      ? new Map([[word.tag, seenTags.of(word.tag) || SPELLING_WEIGHT]])
      : this.#withGuesses(seenTags, word.form.normalize('NFC'));
    // P(word | symbol) = count(word, tag) · P(symbol | word, tag) / count(symbol)
    return [...tags].flatMap(([tag, together]) => {
      const symbols = countsAt(this.#byTag, tag);
      return [...symbols].map(([symbol, count]) => {
        const expected = seen.of(symbol) + (CONTEXT_WEIGHT * count) / symbols.total;
        const share = expected / (seenTags.of(tag) + CONTEXT_WEIGHT);
        return { symbol, probability: Math.min(1, (together * share) / count) };
      });
    });
  }

  #withGuesses(seen: Counts<string>, form: string): Counts<string> {
    if (seen.total > RARE) return seen;
    const classes = spellingsOf(form).flatMap((spelling) => this.#bySpelling.get(spelling) ?? []);
    const tags = new Counts<string>();
    for (const tag of this.#byTag.keys()) {
      // Each class is smoothed towards the wider one before it.
      const guess = classes.reduce(
        (wider, counts) => (counts.of(tag) + wider) / (counts.total + 1),
        1 / this.#byTag.size,
      );
      const count = seen.of(tag) + (guess >= LEAST_GUESS ? SPELLING_WEIGHT * guess : 0);
      if (count > 0) tags.add(tag, count);
    }
    return tags;
  }
}
