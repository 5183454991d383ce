import { z } from 'zod';
import type { Preference } from '../scoring/preferences.ts';
import { call, corpusPart, id } from './call.ts';
import { editTarget } from './corrections.ts';

export interface HeadChoice {
  head: number;
  probability: number;
}

/** Each counted over the same sentences. Gold and the priors are missing where there are none. */
export interface Preferences {
  sentences: number;
  layer: Preference[];
  gold?: Preference[];
  priors?: Preference[];
}

export interface SampledSentence {
  words: { form?: string; tag?: string }[];
  heads: number[];
}

/** Questions to a run's trained model. The answer is null if the model is not of that kind. */
export const insightCalls = {
  /** For each word, its likeliest heads in order. Punctuation has none. */
  'insight.heads': call<HeadChoice[][] | null>()({ target: editTarget, runId: id }),
  'insight.samples': call<SampledSentence[] | null>()({ runId: id, seed: z.int().nonnegative() }),
  'insight.preferences': call<Preferences>()({
    part: corpusPart,
    layerId: id,
    runId: id.optional(),
  }),
};
