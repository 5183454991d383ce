import { z } from 'zod';
import type { Difference } from '../scoring/bootstrap.ts';
import {
  BRACKET_DIMENSIONS,
  BRACKET_OUTCOME_NAMES,
  type BracketRow,
} from '../scoring/bracket-comparison.ts';
import {
  DIMENSION_NAMES,
  OUTCOME_NAMES,
  type BreakdownRow,
  type Dimension,
} from '../scoring/breakdowns.ts';
import type { LeftOut } from '../scoring/comparison.ts';
import type { BracketScore } from '../scoring/parseval.ts';
import { CHAIN_NAMES } from '../treebank/chains.ts';
import { call, corpusPart, id } from './call.ts';

/** What the user is looking at: a layer, the layer that it is judged by, and the protocol. */
export const treeView = corpusPart.extend({
  layerId: id.optional(),
  referenceId: id.optional(),
  punctuation: z.boolean().optional(),
  maxLength: z.int().positive().optional(),
  /** For brackets. See `bracketProtocolOf`. */
  protocol: z.enum(['induction', 'parseval', 'evalb']).optional(),
});
export type TreeView = z.infer<typeof treeView>;

export const facet = z.object({
  dimension: z.enum(DIMENSION_NAMES),
  name: z.string(),
  outcome: z.enum(OUTCOME_NAMES),
});

export const bracketFacet = z.object({
  dimension: z.enum(BRACKET_DIMENSIONS),
  name: z.string(),
  outcome: z.enum(BRACKET_OUTCOME_NAMES),
});

export interface BracketAnalysis {
  /** Absent if no sentence can be scored. */
  score?: BracketScore;
  breakdowns: Record<'label' | 'width' | 'sentenceLength', BracketRow[]>;
}

export interface Analysis {
  breakdowns: Record<Dimension, BreakdownRow[]>;
  leftOut: LeftOut;
  /** Whether the layer has labels of its own, so that a labelled score means something. */
  isLabelled: boolean;
}

/** Another layer's id, or a baseline. */
export const rival = z.union([id, z.enum(CHAIN_NAMES)]);
export type Rival = z.infer<typeof rival>;

export const comparisonCalls = {
  'comparison.brackets': call<BracketAnalysis>()({ view: treeView }),
  'comparison.analysis': call<Analysis>()({ view: treeView }),
  /** Over the sentences that both can be scored on; null if there are none. */
  'comparison.difference': call<Difference | null>()({ view: treeView, rival }),
};
