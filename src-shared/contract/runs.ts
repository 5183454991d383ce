import { z } from 'zod';
import type { OptionSchema, OptionValues } from '../options.ts';
import { call, corpusPart, id, type CorpusPart } from './call.ts';
import type { LayerInfo } from './corpora.ts';
import { ticket, type SavedFile } from './files.ts';
import type { Started } from './jobs.ts';

export interface ModelInfo {
  name: string;
  title: string;
  summary: string;
  /** Whether a run of it can be retrained with the user's corrections. */
  learnsCorrections?: boolean;
  /** False where the seed changes nothing under the default options, so that one run is enough. */
  isRandom?: false;
  /** Its parses come with syntactic distances. */
  makesDistances?: true;
  trees: 'dependency' | 'bracket';
  supervision: 'none' | 'trees';
  options: OptionSchema;
}

/** What computes a model: native TensorFlow, its WebAssembly build, or no tensors at all. */
export type BackendName = 'native' | 'wasm' | 'none';

export const BACKEND_LABELS: Record<BackendName, string> = {
  native: 'native TensorFlow',
  wasm: 'WebAssembly (slower: native TensorFlow is not available)',
  none: 'plain JavaScript (this model needs no TensorFlow)',
};

export interface CurvePoint {
  /** The stage of training. Values of different phases are not comparable. */
  phase: string;
  /** Passes over the training sentences within the phase; may be fractional. */
  epoch: number;
  /** By the keys of `METRICS`. */
  values: Record<string, number>;
}

/** What a semi-supervised run learned from. */
export const correctionSummary = z.object({
  /** A layer's or a file's name. */
  source: z.string(),
  sentences: z.int(),
  arcs: z.int(),
  labels: z.int(),
  /** Trees that were left out. */
  broken: z.int(),
  /** The corrections that continue over the run's layer. */
  layerId: id.optional(),
  /** The run whose unsupervised model it starts from. */
  baseRunId: id.optional(),
});
export type CorrectionSummary = z.infer<typeof correctionSummary>;

export interface RunInfo {
  id: number;
  name: string;
  model: string;
  options: OptionValues;
  seed: number;
  train: CorpusPart;
  parse: CorpusPart;
  status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled' | 'interrupted';
  error: string | null;
  jobId: number | null;
  backend: BackendName | null;
  threads: number | null;
  version: string;
  createdAt: number;
  seconds: number | null;
  /** What training decided by itself, in sentences for the user. */
  notes: string[];
  /** Null for an unsupervised run. */
  corrections: CorrectionSummary | null;
  /** Its parses, on each corpus that it has parsed. */
  layers: LayerInfo[];
}

/** What an imported model was trained on. */
export const NO_CORPUS: CorpusPart = { corpusId: 0 };
export const MODEL_EXTENSION = '.coppice-model';

export const MAX_SEED = 2 ** 31 - 1;

export const runRequest = z.object({
  model: z.string(),
  options: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  seed: z.int().min(0).max(MAX_SEED),
  /** A whole corpus that has splits trains on its train split. */
  train: corpusPart,
  parse: corpusPart,
});
export type RunRequest = z.infer<typeof runRequest>;

export const runCalls = {
  /** The default model comes first. */
  'models.list': call<ModelInfo[]>()({}),
  /** Which TensorFlow this machine runs. The first call takes about a second. */
  'models.backend': call<BackendName>()({}),
  /** Newest first. */
  'runs.list': call<RunInfo[]>()({}),
  'runs.curve': call<CurvePoint[]>()({ runId: id }),
  'runs.start': call<Started<RunInfo> & { runId: number }>()(runRequest.shape),
  'runs.parse': call<Started<LayerInfo>>()({ runId: id, part: corpusPart }),
  /** Continues an interrupted, cancelled or failed run from its last checkpoint. */
  'runs.resume': call<Started<RunInfo>>()({ runId: id }),
  /** Null if the user dismisses the dialog. */
  'runs.exportModel': call<Started<SavedFile> | null>()({ runId: id }),
  'runs.importModel': call<Started<RunInfo>>()({ ticket }),
  'runs.remove': call<null>()({ runId: id }),
};
