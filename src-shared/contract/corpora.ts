import { z } from 'zod';
import type { AttachmentScore } from '../scoring/attachment.ts';
import type { Split } from '../treebank/splits.ts';
import { call, id } from './call.ts';
import { ticket } from './files.ts';
import type { Started } from './jobs.ts';

export interface SplitScore extends AttachmentScore {
  split: Split | null;
}

export interface LayerInfo {
  id: number;
  corpusId: number;
  name: string;
  kind: 'gold' | 'run' | 'imported' | 'corrections';
  runId: number | null;
  /** A run's scores against gold, one for each split that it parsed. */
  scores: SplitScore[];
}

export interface CorpusInfo {
  id: number;
  name: string;
  createdAt: number;
  sentences: number;
  words: number;
  /** Sentences in each split; empty for a corpus without splits. */
  splits: Partial<Record<Split, number>>;
  brokenTrees: number;
  layers: LayerInfo[];
}

export const corpusCalls = {
  'corpora.list': call<CorpusInfo[]>()({}),
  'corpora.import': call<Started<CorpusInfo>>()({
    tickets: z.array(ticket).min(1),
    name: z.string().optional(),
  }),
  'corpora.remove': call<null>()({ corpusId: id }),
  'layers.remove': call<null>()({ layerId: id }),
};
