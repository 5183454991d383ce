import { arcCount, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import type { Random } from '../../../src-shared/random.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { Reader, type SavedReader } from '../spans/reader.ts';
import type { BracketParser } from '../model.ts';
import { Vae, type FixedScores, type SavedVae } from '../rnng-vae/vae.ts';
import { spanParser } from '../spans/span-parser.ts';
import type { UrnngOptions } from './description.ts';
import { addSpans, BINARY_TREES, spansAmong } from './span-crf.ts';

const LONGEST_PARSED = 200;

/** How URNNG reads a sentence, and what it assumes of its phrases. */
export class SpanPreferences implements FixedScores {
  readonly #reader: Reader;

  constructor(saved: SavedReader, options: UrnngOptions) {
    this.#reader = new Reader(saved, options);
  }

  /** The VAE generates tags, so each terminal takes the place of one. */
  read(tokens: Token[]): Token[] {
    return this.#reader.terminals.ids(tokens).map((id, at) => ({ ...tokens[at], tag: `${id}` }));
  }

  scores(tokens: Token[], addTo: ArcMatrix = new Float64Array(arcCount(tokens.length))) {
    return addSpans(addTo, this.#reader.read(tokens).clues, tokens.length);
  }

  save(): SavedReader {
    return this.#reader.saved;
  }
}

export type Urnng = Vae<SpanPreferences>;

export function createUrnng(
  source: { sentences: Token[][]; random: Random } | SavedVae,
  preferences: SpanPreferences,
  options: UrnngOptions,
): Urnng {
  const networks = { ...options, reads: 'tags-marks', generates: 'tags' } as const;
  return new Vae(source, preferences, networks, BINARY_TREES);
}

export function parserOf(vae: Urnng): BracketParser {
  const save = () => vae.save({ withOptimiser: false });
  return spanParser({ save, longest: LONGEST_PARSED }, (sentences) =>
    vae
      .arcProbabilities(sentences.map((tokens) => vae.preferences.read(tokens)))
      .map((leaves, index) => spansAmong(leaves, sentences[index].length)),
  );
}
