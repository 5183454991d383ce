import type { Model } from '../model.ts';
import type { VaeOptions } from './description.ts';
import { parserOf } from './parser.ts';
import { Preferences, type SavedPreferences } from './preferences.ts';
import { trainVae } from './training.ts';
import { Vae, type SavedVae } from './vae.ts';

export const model: Model<VaeOptions> = {
  train: (corpus, options, context) => parserOf(trainVae(corpus, options, context)),
  load(snapshot, options) {
    const saved = snapshot as SavedVae<SavedPreferences>;
    return parserOf(new Vae(saved, Preferences.load(saved.preferences, options), options));
  },
};
