import type { SpanMatrix } from '../../../src-shared/charts/spans.ts';
import { resolveOptions, type ValuesOf } from '../../../src-shared/options.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { PRIOR_OPTIONS } from '../priors/description.ts';
import { Priors } from '../priors/priors.ts';
import { Terminals, type SavedTerminals } from './terminals.ts';
import { evenSample, wordCount } from '../training-set.ts';
import { Clues, type SavedClues } from './clues.ts';
import type { READER_OPTIONS } from './counting-options.ts';

type Options = ValuesOf<typeof READER_OPTIONS>;

/** Terminals and clues come from sentences of any length, up to this many words in all. */
const MOST_WORDS = 300_000;

export interface SavedReader {
  terminals: SavedTerminals;
  clues: SavedClues;
}

/** A sentence as the models with a chart see it. */
export interface Reading {
  /** Its terminals. */
  tokens: number[];
  /** For each gap between words, and both ends, whether a stretch of text ends there. */
  breaks: boolean[];
  clues: SpanMatrix;
}

export class Reader {
  readonly saved: SavedReader;
  readonly terminals: Terminals;
  readonly #clues: Clues;

  constructor(saved: SavedReader, options: Options) {
    this.saved = saved;
    this.terminals = new Terminals(saved.terminals);
    this.#clues = new Clues(saved.clues, options);
  }

  /** A model that has priors passes them, for the order of words. */
  static fit(
    corpus: Token[][],
    options: Options,
    note: (text: string) => void,
    priors?: Priors,
  ): SavedReader {
    const sample = evenSample(corpus, MOST_WORDS / wordCount(corpus));
    const terminals = Terminals.fit(sample, sample, options, note);
    const bare = resolveOptions(PRIOR_OPTIONS, { priors: 'none', verbOrder: options.verbOrder });
    const { typology } = (priors ?? Priors.fit(sample, bare, () => {})).saved;
    const isVerbFinal = typology.traits['verb-final'];
    if (isVerbFinal && options.closers + options.branching > 0)
      note('The language seems verb-final, so the clues favour phrases that branch to the left.');
    const read = sample.map((tokens) => ({ tokens, ids: terminals.ids(tokens) }));
    return {
      terminals: terminals.saved,
      clues: Clues.fit(read, terminals.size, isVerbFinal, options),
    };
  }

  read(sentence: Token[]): Reading {
    const tokens = this.terminals.ids(sentence);
    const breaks = this.#clues.breaks(sentence);
    return { tokens, breaks, clues: this.#clues.scores(tokens, breaks) };
  }
}
