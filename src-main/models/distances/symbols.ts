import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { Terminals, type SavedTerminals } from '../spans/terminals.ts';
import { Vocabulary } from '../vocabulary.ts';
import type { DistanceOptions } from './description.ts';

/** Rarer runs of punctuation share one symbol. */
const MOST_MARKS = 16;

export interface SavedSymbols {
  terminals: SavedTerminals;
  /** Absent where punctuation is not read. */
  marks?: string[];
}

/** What the language models read: each word's terminal, and one symbol for the marks after it. */
export class Symbols {
  readonly saved: SavedSymbols;
  readonly #terminals: Terminals;
  readonly #marks?: Vocabulary;

  constructor(saved: SavedSymbols) {
    this.saved = saved;
    this.#terminals = new Terminals(saved.terminals);
    this.#marks = saved.marks && new Vocabulary(saved.marks);
  }

  static fit(
    corpus: Token[][],
    training: Token[][],
    options: DistanceOptions,
    note: (text: string) => void,
  ): Symbols {
    const marks = training.flat().flatMap(({ marksAfter }) => marksAfter || []);
    return new Symbols({
      terminals: Terminals.fit(corpus, training, options, note).saved,
      marks: options.punctuation ? Vocabulary.of(marks, { size: MOST_MARKS }).entries : undefined,
    });
  }

  get size(): number {
    return this.#terminals.size + (this.#marks?.size ?? 0);
  }

  isMark(symbol: number): boolean {
    return symbol >= this.#terminals.size;
  }

  of(tokens: Token[]): number[] {
    return this.#terminals.ids(tokens).flatMap((id, index) => {
      const { marksAfter } = tokens[index];
      return this.#marks && marksAfter
        ? [id, this.#terminals.size + this.#marks.id(marksAfter)]
        : id;
    });
  }
}
