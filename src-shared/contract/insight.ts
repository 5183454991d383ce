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

export interface Tally {
  text: string;
  count: number;
}

/** In place of a gold label: the phrase crosses a gold one, or gold merely lacks it. */
export const NOT_GOLD = { crossing: 'crosses gold', extra: 'not in gold' };

/** A category of an induced grammar. The counts are over a sample of the corpus. */
export interface InducedCategory {
  name: string;
  kind: 'phrase' | 'word';
  /** The probability that it is a whole sentence's category. */
  atTop: number;
  /** The likeliest first. The children are two categories, or one terminal. */
  rules: { children: string[]; probability: number }[];
  count: number;
  /** Its commonest phrases or words. */
  examples: Tally[];
  /** The gold labels, or the corpus's tags, that it coincides with. Empty where there are none. */
  gold: Tally[];
}

export interface InducedCategories {
  /** The layer whose sentences were sampled. Missing while the run has parsed nothing. */
  source?: { corpusId: number; layerId: number };
  sentences: number;
  /** Phrases, then words, each with the commonest first. */
  categories: InducedCategory[];
}

/** A phrase or a word in its sentence. */
export interface Occurrence {
  position: number;
  before: string;
  text: string;
  after: string;
}

/** Narrows a category's occurrences to those with this text, or with this gold label. */
const occurrenceQuery = z.object({
  runId: id,
  category: z.string(),
  example: z.string().optional(),
  gold: z.string().optional(),
  limit: z.int().positive(),
});
export type OccurrenceQuery = z.infer<typeof occurrenceQuery>;

/** A share from 0 to 1, as the categories' lists show it. */
export const percentage = (share: number): string =>
  share < 0.005 ? '<1%' : `${Math.round(100 * share)}%`;

export const inducesCategories = ({ options }: { options: object }) => 'preterminals' in options;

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
  'insight.categories': call<InducedCategories>()({ runId: id }),
  'insight.occurrences': call<{ total: number; shown: Occurrence[] }>()(occurrenceQuery.shape),
};
