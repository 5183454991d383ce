import { z } from 'zod';
import { call } from './call.ts';
import { bracketFacet, facet, treeView } from './comparison.ts';
import type { SavedFile } from './files.ts';

export const SORTS = {
  position: 'Corpus order',
  errors: 'Errors',
  disagreement: 'Disagreement',
  uncertainty: 'Uncertainty',
  length: 'Length',
  flagged: 'Flags',
  noted: 'Notes',
};

/** Lists that have an order of their own, which they keep until another is chosen. */
const RANKED_KINDS = {
  informative: 'Suggested',
  sample: 'Sample',
  suspect: 'Suspect arcs',
};
export type RankedKind = keyof typeof RANKED_KINDS;
export const isRanked = (kind?: string): kind is RankedKind =>
  Object.hasOwn(RANKED_KINDS, kind ?? '');

export const KINDS = {
  all: 'All sentences',
  ...RANKED_KINDS,
  differing: 'Layers differ',
  agreeing: 'Layers agree',
  flagged: 'Flagged',
  noted: 'With a note',
  corrected: 'Corrected',
  uncorrected: 'Not corrected',
  broken: 'Broken tree',
  stale: 'Words changed',
  outdated: 'Outdated DEPS',
};

const keyOf = <Key extends string>(choices: Record<Key, string>) =>
  z.enum(Object.keys(choices) as Key[]);
const bound = z.number().nonnegative().optional();

export const search = z.object({
  query: z.string().regex(/\S/, 'The query is empty.').max(10_000),
  /** A key such as `X.lemma`, and the one value of it that is wanted, if any. */
  groupBy: z.string().optional(),
  group: z.string().optional(),
});
export type Search = z.infer<typeof search>;

/** Which sentences are listed, and in what order. Every condition must hold. */
export const listing = z.object({
  kind: keyOf(KINDS).optional(),
  sort: keyOf(SORTS).optional(),
  ascending: z.boolean().optional(),
  minLength: bound,
  maxLength: bound,
  minErrors: bound,
  /** Percentages. */
  minUncertainty: bound,
  minDisagreement: bound,
  search: search.optional(),
  facet: facet.optional(),
  bracketFacet: bracketFacet.optional(),
});
export type Listing = z.infer<typeof listing>;

export interface SearchGroup {
  value: string;
  matches: number;
}

export interface SentenceOrder {
  positions: number[];
  /** Of the search or the facet, in the listed sentences. */
  matches?: number;
  /** The commonest first, whichever group is wanted. */
  groups?: SearchGroup[];
}

/** A line of a concordance. */
export interface SearchResult {
  /** From 1. */
  sentence: number;
  id: string | null;
  /** `match` runs from the first matched word to the last. */
  left: string;
  match: string;
  right: string;
  nodes: { name: string; position: number; form: string }[];
  group?: string;
}

export const positions = z.array(z.int().nonnegative());
const listed = { view: treeView, listing };

export const listingCalls = {
  /** It stops any other search that is still running. */
  'listing.order': call<SentenceOrder>()(listed),
  /** For each of these sentences, the words that the search or the facet finds. */
  'listing.highlights': call<number[][]>()({ ...listed, positions }),
  'listing.cancel': call<null>()({}),
  /** Null if the user dismisses the dialog. */
  'listing.exportConcordance': call<SavedFile | null>()(listed),
};
