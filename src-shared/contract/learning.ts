import { call, id } from './call.ts';
import type { Started } from './jobs.ts';
import type { RunInfo } from './runs.ts';

export const learningCalls = {
  /** How many sentences a corrections layer holds. */
  'learning.corrected': call<number>()({ layerId: id }),
  /** Learns from the corrections of a layer, which may be the corrections layer itself. */
  'learning.retrain': call<Started<RunInfo> & { runId: number }>()({ layerId: id }),
};
