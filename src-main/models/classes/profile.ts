import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { sum } from '../../../src-shared/sums.ts';
import type { WordClasses } from './word-classes.ts';

/** A number for each class. */
export type ByClass = number[];

/** As if each class had this many further, average occurrences. */
const DOUBT = 2;
/** A class that never does something counts as doing it this share as often as the average. */
const LEAST_LIFT = 0.03;
/** In standard deviations. */
const LARGEST_SCORE = 3;
const [SHORTEST_STEM, LONGEST_STEM, LONGEST_SUFFIX] = [4, 12, 3];
/** A function class's typical word occurs this often, and is this share of the text. */
const [FUNCTION_COUNT, FUNCTION_SHARE] = [6, 0.0005];

interface Occurrence {
  form: string;
  own: number;
  /** How often its word occurs. */
  count: number;
  /** From 0, in a sentence of `length` words. */
  index: number;
  length: number;
  /** Before a punctuation mark or the sentence's end. */
  endsPhrase: boolean;
}

/** How the classes behave in the corpus that they were induced from. */
export class Profile {
  readonly classes: WordClasses;
  readonly sizes: ByClass;
  readonly total: number;
  readonly #occurrences: Occurrence[];

  constructor(corpus: Token[][], classes: WordClasses) {
    const counts = new Map<string, number>();
    for (const { form } of corpus.flat()) counts.set(form, (counts.get(form) ?? 0) + 1);
    this.classes = classes;
    this.sizes = classes.sizes;
    this.#occurrences = corpus.flatMap((tokens) =>
      tokens.map(({ form, marksAfter }, index) => ({
        form,
        own: classes.classOf(form) as number,
        count: counts.get(form) as number,
        index,
        length: tokens.length,
        endsPhrase: marksAfter !== '' || index === tokens.length - 1,
      })),
    );
    this.total = this.#occurrences.length;
  }

  sums(valueOf: (word: Occurrence) => number | boolean): ByClass {
    const sums = this.sizes.map(() => 0);
    for (const word of this.#occurrences) sums[word.own] += Number(valueOf(word));
    return sums;
  }

  means(valueOf: (word: Occurrence) => number | boolean): ByClass {
    const sums = this.sums(valueOf);
    const usual = sum(sums) / this.total;
    return sums.map((value, own) => (value + DOUBT * usual) / (this.sizes[own] + DOUBT));
  }

  /** The log of how much more often than by chance each class does what `counts` counts. */
  lifts(counts: ByClass): ByClass {
    const rate = sum(counts) / this.total;
    return counts.map((count, own) => {
      const expected = rate * this.sizes[own];
      const floor = 1 + LEAST_LIFT * expected;
      return Math.log((count + floor) / (expected + floor));
    });
  }

  /** The mean over the text. */
  overall(values: ByClass): number {
    return sum(values.map((value, own) => value * this.sizes[own])) / this.total;
  }

  /** Standard scores, which compare across languages and corpus sizes. */
  standardized(values: ByClass): ByClass {
    const mean = this.overall(values);
    const spread = Math.sqrt(this.overall(values.map((value) => (value - mean) ** 2)));
    return values.map((value) =>
      spread < 1e-9
        ? 0
        : Math.max(-LARGEST_SCORE, Math.min(LARGEST_SCORE, (value - mean) / spread)),
    );
  }

  /** The sum of `values` over the words that stand directly before, or after, each class. */
  beside(side: 'before' | 'after', values: readonly (number | boolean)[]): ByClass {
    const { classes } = this;
    const meetings = (own: number, other: number) =>
      side === 'before' ? classes.meetings(other, own) : classes.meetings(own, other);
    return values.map((_, own) =>
      sum(values.map((value, other) => Number(value) * meetings(own, other))),
    );
  }

  get rarity(): ByClass {
    return this.means(({ count }) => -Math.log(count));
  }

  get isFunction(): boolean[] {
    const least = Math.max(FUNCTION_COUNT, FUNCTION_SHARE * this.total);
    return this.rarity.map((rarity) => Math.exp(-rarity) > least);
  }

  get sentenceStarts(): ByClass {
    return this.sums(({ index }) => index === 0);
  }

  get sentenceEnds(): ByClass {
    return this.sums(({ index, length }) => index === length - 1);
  }

  get phraseEnds(): ByClass {
    return this.sums(({ endsPhrase }) => endsPhrase);
  }

  /** The log of how many words share a word's stem. Verbs have large paradigms. */
  get paradigm(): ByClass {
    const sharing = new Map<string, number>();
    const forms = this.classes.saved.words.flat();
    for (const form of forms) {
      for (let end = SHORTEST_STEM; end <= Math.min(form.length, LONGEST_STEM); end++) {
        sharing.set(form.slice(0, end), (sharing.get(form.slice(0, end)) ?? 0) + 1);
      }
    }
    return this.means(({ form }) => {
      const end = Math.max(SHORTEST_STEM, Math.min(form.length - LONGEST_SUFFIX, LONGEST_STEM));
      return Math.log(sharing.get(form.slice(0, end)) ?? 1);
    });
  }

  /** How far the classes that `counts` counts are from the text's, in nats. */
  divergence(counts: ByClass): number {
    const all = sum(counts);
    return sum(
      counts.map(
        (count, own) =>
          count && (count / all) * Math.log((count * this.total) / (all * this.sizes[own])),
      ),
    );
  }
}
