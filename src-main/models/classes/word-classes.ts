import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { Vocabulary } from '../vocabulary.ts';
import { BOUNDARY, ENDING_SMOOTHING, exchange } from './exchange.ts';

const MOST_CLASSES = 64;
/** There are as many classes as the square root of the corpus's length, divided by this. */
const CLASS_SPARSENESS = 1.5;
const ENDING_LENGTHS = [1, 2];
const PAIR_SMOOTHING = 0.5;

export interface SavedClasses {
  /** The words of each class, the commonest first. */
  words: string[][];
  /** [class, next class]: how often the two meet. Row and column 0 are BOUNDARY's. */
  pairs: number[];
}

/** All numbers are spelled alike, so that they share their endings. */
function endingsOf(form: string): string[] {
  const letters = [...form.replace(/\p{Nd}/gu, '0')];
  return ENDING_LENGTHS.map((length) => length + letters.slice(-length).join(''));
}

const wordsOf = (corpus: Token[][]) =>
  Vocabulary.of(corpus.flatMap((tokens) => tokens.map(({ form }) => form)));

/** The corpus as one row of numbers, with BOUNDARY at each edge and punctuation mark. */
function textOf(corpus: Token[][], words: Vocabulary): Int32Array {
  const text = [BOUNDARY];
  for (const tokens of corpus) {
    tokens.forEach(({ form, marksAfter }, index) => {
      text.push(words.id(form));
      if (marksAfter !== '' || index === tokens.length - 1) text.push(BOUNDARY);
    });
  }
  return Int32Array.from(text);
}

/** Classes of words that occur in like places and end alike, numbered from 0. */
export class WordClasses {
  readonly saved: SavedClasses;
  readonly #classOf = new Map<string, number>();
  /** For each ending, how many words of each class have it. */
  readonly #withEnding = new Map<string, Int32Array>();
  /** How often each class occurs. */
  readonly sizes: number[];

  constructor(saved: SavedClasses) {
    this.saved = saved;
    saved.words.forEach((members, own) => {
      for (const form of members) {
        this.#classOf.set(form, own);
        for (const ending of endingsOf(form)) {
          const counts = this.#withEnding.get(ending) ?? new Int32Array(this.count);
          counts[own]++;
          this.#withEnding.set(ending, counts);
        }
      }
    });
    const row = this.count + 1;
    this.sizes = saved.words.map((_, own) =>
      saved.pairs.slice((own + 1) * row, (own + 2) * row).reduce((sum, count) => sum + count),
    );
  }

  static induce(corpus: Token[][]): WordClasses {
    const words = wordsOf(corpus);
    const spelled = words.entries.map(endingsOf);
    const endings = Vocabulary.of(spelled.flat());
    const text = textOf(corpus, words);
    const classOf = exchange({
      text,
      endings: [[], ...spelled.map((ofWord) => ofWord.map((ending) => endings.id(ending)))],
      endingCount: endings.size,
      classCount: Math.min(MOST_CLASSES, Math.ceil(Math.sqrt(text.length) / CLASS_SPARSENESS)),
    });
    return WordClasses.#count(words, text, (form) => classOf[words.id(form)]);
  }

  /** Words with the same key form a class. */
  static grouped(corpus: Token[][], keyOf: (form: string) => unknown): WordClasses {
    const words = wordsOf(corpus);
    return WordClasses.#count(words, textOf(corpus, words), keyOf);
  }

  /** The classes are numbered in the order of their commonest words. */
  static #count(words: Vocabulary, text: Int32Array, keyOf: (form: string) => unknown) {
    const members = [...Map.groupBy(words.entries, keyOf).values()];
    const places = new Int32Array(words.size);
    members.forEach((forms, own) => forms.forEach((form) => (places[words.id(form)] = own + 1)));
    const row = members.length + 1;
    const pairs = new Array<number>(row * row).fill(0);
    for (let at = 1; at < text.length; at++) pairs[places[text[at - 1]] * row + places[text[at]]]++;
    return new WordClasses({ words: members, pairs });
  }

  get count(): number {
    return this.saved.words.length;
  }

  /** How often `second` follows `first`. */
  meetings(first: number, second: number): number {
    return this.saved.pairs[(first + 1) * (this.count + 1) + second + 1];
  }

  /** Undefined for a word that the corpus did not hold. */
  classOf(form: string): number | undefined {
    return this.#classOf.get(form);
  }

  /** The class of each word. An unseen word is placed by its ending and its known neighbours. */
  classify(tokens: Token[]): number[] {
    const known = tokens.map(({ form }) => this.classOf(form));
    const row = this.count + 1;
    const placeOf = (index: number, gap: number) =>
      !tokens[index] || tokens[gap].marksAfter !== ''
        ? BOUNDARY
        : known[index] === undefined
          ? undefined
          : known[index] + 1;
    return known.map((found, index) => {
      if (found !== undefined) return found;
      const [before, after] = [placeOf(index - 1, index - 1), placeOf(index + 1, index)];
      const endings = endingsOf(tokens[index].form).map((ending) => this.#withEnding.get(ending));
      const unseenEndings = (ENDING_SMOOTHING * this.#withEnding.size) / endings.length;
      const odds = this.saved.words.map(({ length }, own) => {
        const share = (pair: number) =>
          (this.saved.pairs[pair] + PAIR_SMOOTHING) / (this.sizes[own] + PAIR_SMOOTHING * row);
        let product = length;
        if (before !== undefined) product *= share(before * row + own + 1);
        if (after !== undefined) product *= share((own + 1) * row + after);
        for (const counts of endings) {
          product *= ((counts?.[own] ?? 0) + ENDING_SMOOTHING) / (length + unseenEndings);
        }
        return product;
      });
      return odds.indexOf(Math.max(...odds));
    });
  }
}
