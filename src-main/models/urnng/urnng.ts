import { arcCount, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import type { Random } from '../../../src-shared/random.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import type { BracketParser } from '../model.ts';
import { Vae, type FixedScores, type SavedVae } from '../rnng-vae/vae.ts';
import { crossesMarks } from '../spans/marks.ts';
import { spanParser } from '../spans/span-parser.ts';
import type { SavedTerminals, Terminals } from '../spans/terminals.ts';
import type { UrnngOptions } from './description.ts';
import { addSpans, BINARY_TREES, spansAmong } from './span-crf.ts';

const LONGEST_PARSED = 200;

/** How URNNG reads a sentence, and what it assumes of its phrases. */
export class SpanPreferences implements FixedScores {
  readonly #terminals: Terminals;
  readonly #markPenalty: number;

  constructor(terminals: Terminals, { markPenalty }: UrnngOptions) {
    this.#terminals = terminals;
    this.#markPenalty = markPenalty;
  }

  /** The VAE generates tags, so each terminal takes the place of one. */
  read(tokens: Token[]): Token[] {
    return this.#terminals.ids(tokens).map((id, index) => {
      const token = tokens[index];
      const marksAfter = this.#markPenalty > 0 ? token.marksAfter : '';
      return { ...token, tag: `${id}`, marksAfter };
    });
  }

  scores(tokens: Token[], addTo: ArcMatrix = new Float64Array(arcCount(tokens.length))) {
    return addSpans(addTo, crossesMarks(tokens), tokens.length, -this.#markPenalty);
  }

  save(): SavedTerminals {
    return this.#terminals.saved;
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
