import type { SampleEstimate } from '../scoring/sample-estimate.ts';
import { call, id } from './call.ts';
import type { Started } from './jobs.ts';
import type { RunInfo } from './runs.ts';

/** How many sentences join the sample at a time. */
export const SAMPLE_STEP = 20;

/** The random sample from which a layer's accuracy is estimated. */
export interface Sample {
  /** In the order in which they were drawn. */
  positions: number[];
  /** How many, from the first on, have been checked. Only these count, so none can be skipped. */
  checked: number;
  /** The sentences that it was drawn from. */
  population: number;
  estimate?: SampleEstimate;
}

/** An arc that a model trained on the rest of the treebank disagrees with. */
export interface SuspectArc {
  /** From 1, the likeliest error first. */
  rank: number;
  word: number;
  head: number;
  suggestedHead: number;
  /** The model's probability of the suggested head, and of the given one. */
  confidence: number;
  givenConfidence: number;
}

export interface ViewedSuspect extends SuspectArc {
  /** What the user has done with the arc since. */
  verdict: 'open' | 'changed' | 'kept';
}

export interface CheckResult {
  suspects: number;
  /** The trees that were checked, and those left out as broken. */
  sentences: number;
  broken: number;
}

export interface LearningStatus {
  /** Sentences in the layer's corrections. */
  corrected: number;
  sample?: Sample;
  /** Of the last check. */
  suspects: { open: number; all: number };
}

/** Each takes a layer or its corrections layer. */
export const learningCalls = {
  'learning.status': call<LearningStatus>()({ layerId: id }),
  'learning.retrain': call<Started<RunInfo> & { runId: number }>()({ layerId: id }),
  /** Starts the layer's sample, or makes it larger once all of it has been checked. */
  'learning.draw': call<null>()({ layerId: id }),
  'learning.check': call<Started<CheckResult>>()({ layerId: id }),
};
