import type { Model } from '../model.ts';
import type { VaeOptions } from './description.ts';
import { parserOf } from './parser.ts';
import { trainVae } from './training.ts';
import { Vae, type SavedVae } from './vae.ts';

export const model: Model<VaeOptions> = {
  train: (corpus, options, context) => parserOf(trainVae(corpus, options, context)),
  load: (snapshot, options) => parserOf(Vae.load(snapshot as SavedVae, options)),
};
