import { z } from 'zod';
import type { Measured } from '../experiments/measures.ts';
import type { OptionSpec, OptionValues } from '../options.ts';
import { call, corpusPart, id, type CorpusPart } from './call.ts';
import type { SplitBracketScore, SplitScore } from './corpora.ts';
import { ticket, type SavedFile } from './files.ts';
import { runRequest, type RunInfo } from './runs.ts';

export const MAX_EXPERIMENT_RUNS = 1000;
export const DEFAULT_SEEDS = 3;

const optionValues = runRequest.shape.options;

export const experimentPlan = z.object({
  hypothesis: z.enum(['a', 'b', 'c']).optional(),
  /** The lecture's table: it varies the model alone, on one corpus, and adds their consensus. */
  isTable: z.boolean().optional(),
  /** Unless `vary` has the key `model`. */
  model: z.string(),
  set: optionValues.default({}),
  /** Each factor and its levels. Effects are measured from the first level. */
  vary: z.record(z.string(), z.array(optionValues.valueType)),
  /** A cell that has all the values of one of these is left out. */
  except: z.array(optionValues).max(100).default([]),
  /** Every cell runs with the seeds 1 to this. */
  seeds: z.int().positive(),
  corpora: z.array(z.object({ train: corpusPart, parse: corpusPart })),
});
export type ExperimentPlan = z.infer<typeof experimentPlan>;

export interface PlannedCell {
  /** An index into the plan's corpora. */
  corpus: number;
  /** The value of each factor that its model has. */
  levels: OptionValues;
  model: string;
  /** All of them, resolved. */
  options: OptionValues;
  /** Where it has fewer than the plan. */
  seeds?: number;
}

export interface RunCost {
  /** Without the parsing that follows. */
  trainingSeconds: number;
  /** The most that its worker held in memory, parsing included. */
  peakMegabytes: number;
}

export interface CellRun extends Measured {
  seed: number;
  /** A run that is `waiting` has not been made yet. */
  status: RunInfo['status'] | 'waiting';
  id?: number;
  name?: string;
  layerId?: number;
  jobId?: number;
  error?: string;
  /** While Slurm has it: "running, as Slurm task 4711_3". */
  queued?: string;
  /** Why its trees seem to have collapsed. */
  collapse?: string;
  /** Unlabelled, on short sentences. */
  shortF1?: number;
  cost?: RunCost;
}

export interface Cell extends PlannedCell {
  /** One for each seed, in order. */
  runs: CellRun[];
}

export interface Factor extends Pick<OptionSpec, 'label'> {
  key: string;
  levels: { value: OptionValues[string]; label: string }[];
}

export interface ExperimentCorpus {
  name: string;
  /** The names of its two parts, as the command line takes them. */
  train: string;
  parse: string;
  /** The part that `uas` is of, or without gold all that was parsed. */
  scored: CorpusPart;
  /** Absent without gold, and until a run has finished. */
  gold?: Pick<SplitScore, 'words' | 'sentences' | 'split'> & {
    /** UAS for the chains of arcs, and unlabelled F1 for binary trees. */
    baselines: Partial<SplitScore['baselines'] & SplitBracketScore['baselines']>;
    /** Some supervised run was scored on the sentences that it learned from. */
    isOwnTraining: boolean;
    short?: SplitBracketScore['short'];
  };
  /** Brackets are scored against those that gold's arcs imply. */
  hasImpliedGold: boolean;
}

export interface ExperimentInfo {
  id: number;
  name: string;
  createdAt: number;
  plan: ExperimentPlan;
  /** It is `finished` once every run is done or has failed. */
  status: 'running' | 'stopped' | 'finished';
  runs: number;
  done: number;
  failed: number;
  /** It last ran as a Slurm job array, and continues as one. */
  isOnSlurm: boolean;
  /** While Slurm has some of its runs: "2 running, 4 pending (Resources)". */
  queue?: string;
}

export interface CurveName {
  phase: string;
  metric: string;
}

export interface ExperimentReport extends ExperimentInfo {
  version: string;
  factors: Factor[];
  corpora: ExperimentCorpus[];
  cells: Cell[];
  /** Of a table: one for each seed that can have one, with the number of its voters once that is known. */
  consensus: (CellRun & { voters?: number })[];
  /** Those that some run has drawn. */
  curves: CurveName[];
  secondsLeft: number;
  /** What has changed since it began, so that it cannot take further runs. */
  outdated?: string;
}

/** For each cell and each of its seeds, the points as [epoch, value]. */
export type CellCurves = [number, number][][][];

export interface ExperimentPreview {
  cells: number;
  runs: number;
  reused: number;
  cores: number;
  seconds: number;
  /** The time rests on no run of some model of brackets, and their speeds differ a hundredfold. */
  isGuess?: boolean;
}

export interface OpenedPlan {
  name: string;
  plan: ExperimentPlan;
  /** The corpora that the file names and the workspace lacks. */
  missing: string[];
}

export const EXPERIMENT_EXTENSION = '.coppice-experiment';
export const EXPERIMENT_FORMATS = {
  csv: '.csv',
  svg: '.svg',
  tex: '.tex',
  md: '.md',
  plan: EXPERIMENT_EXTENSION,
};
export type ExperimentFormat = keyof typeof EXPERIMENT_FORMATS;

export const formatsOf = ({ isTable }: Pick<ExperimentPlan, 'isTable'>): ExperimentFormat[] => [
  'csv',
  isTable ? 'md' : 'svg',
  'tex',
  'plan',
];

const experimentId = id;

export const experimentCalls = {
  /** Newest first. */
  'experiments.list': call<ExperimentInfo[]>()({}),
  'experiments.preview': call<ExperimentPreview>()({ plan: experimentPlan }),
  /** A plan that the workspace already holds is continued instead. */
  'experiments.start': call<{ experimentId: number }>()({
    plan: experimentPlan,
    name: z.string().optional(),
  }),
  'experiments.report': call<ExperimentReport>()({ experimentId }),
  'experiments.curves': call<CellCurves>()({ experimentId, phase: z.string(), metric: z.string() }),
  /** The runs of experiments are not in `runs.list`. */
  'experiments.run': call<RunInfo>()({ runId: id }),
  /** Failed runs are tried again too. */
  'experiments.continue': call<null>()({ experimentId }),
  'experiments.cancel': call<null>()({ experimentId }),
  'experiments.remove': call<null>()({ experimentId }),
  /** Null if the user dismisses the dialog. */
  'experiments.export': call<SavedFile | null>()({
    experimentId,
    format: z.enum(Object.keys(EXPERIMENT_FORMATS) as ExperimentFormat[]),
  }),
  'experiments.openPlan': call<OpenedPlan>()({ ticket }),
};
