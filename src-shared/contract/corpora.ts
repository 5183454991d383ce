import { z } from 'zod';
import type { AttachmentScore } from '../scoring/attachment.ts';
import type { InputFormat } from '../formats/readers.ts';
import type { BracketScore } from '../scoring/parseval.ts';
import type { Structure } from '../treebank/dependency-tree.ts';
import type { CorpusStatistics } from '../treebank/statistics.ts';
import type { TagMapping } from '../treebank/tags.ts';
import type { Split } from '../treebank/splits.ts';
import { call, corpusPart, id } from './call.ts';
import type { SavedFile } from './files.ts';
import type { Started } from './jobs.ts';

export interface SplitScore extends AttachmentScore {
  split: Split | null;
}

/** Its `labels` are left empty. The analysis has them. */
export interface SplitBracketScore extends BracketScore {
  split: Split | null;
  /** How many of the scored sentences a supervised model had learned from. */
  trainedOn: number;
  /** Under the protocol on which every model of brackets can be compared. */
  induction: InductionScore;
  /** The same on the sentences of at most SHORT_SENTENCE words, if there are any. */
  short?: InductionScore;
}

export type InductionScore = Pick<BracketScore, 'f1' | 'baselines' | 'sentences'>;

/** In words without punctuation. The literature on induced brackets reports these apart. */
export const SHORT_SENTENCE = 10;

/** A layer that voted in a consensus. It may have been removed since. */
export interface Voter {
  layerId: number;
  name: string;
  /** Its trees are gold's, or gold voted for them. */
  isGold: boolean;
  /** Neither gold nor corrections went into it, even through training. */
  isUnsupervised: boolean;
  /** The runs behind it that learned from a treebank. */
  supervisedRuns: number[];
}

export interface LayerInfo {
  id: number;
  corpusId: number;
  name: string;
  kind: 'gold' | 'run' | 'imported' | 'corrections' | 'consensus';
  structure: Structure;
  /** Whether its brackets have labels that can be scored. */
  hasPhraseLabels: boolean;
  runId: number | null;
  /** What a corrections layer corrects, and shows wherever it holds no tree of its own. */
  baseLayerId: number | null;
  /** Empty unless it is a consensus. */
  voters: Voter[];
  /** An experiment makes hundreds of layers, so lists leave them out. */
  isOfExperiment: boolean;
  /** A run's scores against gold, one for each split that it parsed. */
  scores: SplitScore[];
  /** Instead of `scores`, where the layer or gold holds brackets. */
  bracketScores: SplitBracketScore[];
  /** The corpus has changed, and it has no scores until they have been computed again. */
  isBeingScored: boolean;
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

export interface CorpusFile {
  id: number;
  name: string;
  sentences: number;
  origin: { format: InputFormat; hasByteOrderMark?: boolean; hasCrlf?: boolean };
}

export interface CorpusDetails extends CorpusStatistics {
  mapping: TagMapping;
  files: CorpusFile[];
  /** Sentences that the user has corrected. */
  corrections: number;
}

const consensusRequest = z.object({
  part: corpusPart,
  layerIds: z.array(id),
  name: z.string().optional(),
  /** Without it, layers that all hold dependencies vote for dependencies. */
  asBrackets: z.boolean().optional(),
  /** Without it, a voter that holds gold trees is refused. */
  withGold: z.boolean().optional(),
});
export type ConsensusRequest = z.infer<typeof consensusRequest>;

export interface Consensus {
  layer: LayerInfo;
  /** Those that got a tree. The other counts are of these. */
  sentences: number;
  /** The lot chose between trees. */
  tied: number;
  /** Some layer did not vote. */
  short: number;
  /** Only one did. */
  alone: number;
}

/** Without it, a removal that would lose corrections is refused. */
export const force = z.boolean().default(false);

export const corpusCalls = {
  'corpora.list': call<CorpusInfo[]>()({}),
  'corpora.describe': call<CorpusDetails>()({ corpusId: id }),
  /** An empty value takes a tag's mapping away. */
  'corpora.mapTags': call<null>()({ corpusId: id, change: z.record(z.string(), z.string()) }),
  /** One of the files that the corpus came from, with a layer's trees in it. */
  'corpora.exportFile': call<Started<SavedFile> | null>()({
    corpusId: id,
    fileId: id,
    layerId: id.optional(),
  }),
  'corpora.remove': call<null>()({ corpusId: id, force }),
  'layers.consensus': call<Started<Consensus>>()(consensusRequest.shape),
  'layers.remove': call<null>()({ layerId: id, force }),
};
