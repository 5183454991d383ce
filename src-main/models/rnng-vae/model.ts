import { arcParser } from '../arc-parser.ts';
import type { Model, Parser } from '../model.ts';
import type { VaeOptions } from './description.ts';
import { generate } from './generate.ts';
import { trainVae } from './training.ts';
import { Vae, type SavedVae } from './vae.ts';

export function parserOf(vae: Vae): Parser {
  return arcParser({
    arcProbabilities: (sentences, bonuses) => vae.arcProbabilities(sentences, bonuses),
    sample(random) {
      const drawn = generate(vae.decoder, random);
      const describe = (symbol: number) => vae.lexicon.describe(symbol);
      return drawn && { heads: drawn.heads, words: drawn.symbols.map(describe) };
    },
    save: () => vae.save({ withOptimiser: false }),
  });
}

export const model: Model<VaeOptions> = {
  train: (corpus, options, context) => parserOf(trainVae(corpus, options, context)),
  load: (snapshot, options) => parserOf(Vae.load(snapshot as SavedVae, options)),
};
