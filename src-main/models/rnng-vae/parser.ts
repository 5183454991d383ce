import { arcParser } from '../arc-parser.ts';
import type { Parser } from '../model.ts';
import { generate } from './generate.ts';
import type { Preferences } from './preferences.ts';
import type { Vae } from './vae.ts';

export function parserOf(vae: Vae<Preferences>): Parser {
  return arcParser({
    priors: vae.preferences.priors,
    arcProbabilities: (sentences, bonuses) =>
      vae.arcProbabilities(
        sentences.map((tokens) => vae.preferences.read(tokens)),
        bonuses,
      ),
    sample(random) {
      const drawn = generate(vae.decoder, random);
      const describe = (symbol: number) => vae.lexicon.describe(symbol);
      return drawn && { heads: drawn.heads, words: drawn.symbols.map(describe) };
    },
    save: () => vae.save({ withOptimiser: false }),
  });
}
