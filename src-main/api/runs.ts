import { availableParallelism } from 'node:os';
import type { CorpusPart } from '../../src-shared/contract/call.ts';
import type { LayerInfo } from '../../src-shared/contract/corpora.ts';
import {
  MODEL_EXTENSION,
  type BackendName,
  type CorrectionSummary,
  type runCalls,
  type RunInfo,
  type RunRequest,
} from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
import { resolveOptions } from '../../src-shared/options.ts';
import { partSize } from '../../src-shared/treebank/splits.ts';
import { counted } from '../../src-shared/wording.ts';
import { VERSION } from '../files/package-paths.ts';
import type { InputFile } from '../files/read.ts';
import { Cancelled, type Job, type JobSpec } from '../jobs/queue.ts';
import { describeModel, MODELS } from '../models/registry.ts';
import { getCorpus } from '../store/corpora.ts';
import { putLesson, type Lesson } from '../store/run-corrections.ts';
import {
  createRun,
  deleteRun,
  getCurve,
  getRun,
  listRuns,
  markStopped,
  reopenRun,
} from '../store/runs.ts';
import type { Backend } from './backend.ts';
import { saveWithJob } from './files.ts';
import type { Handlers } from './handler.ts';
import { started } from './jobs.ts';

export const DEFAULT_MODEL = MODELS[0].name;

let probed: Promise<BackendName> | undefined;

/** Tries the native kernels in a worker: a binding that does not suit the machine kills it. */
export function tensorBackend({ jobs }: Backend): Promise<BackendName> {
  probed ??= jobs
    .start({ task: 'probe', title: 'Checking TensorFlow', isChore: true, input: () => undefined })
    .result.catch((error): BackendName => {
      // A probe that was stopped has shown nothing.
      if (error instanceof Cancelled) probed = undefined;
      return 'wasm';
    });
  return probed;
}

/** The environment of a worker that runs this model. */
export async function modelEnvironment(backend: Backend, model: string) {
  return describeModel(model).usesTensors ? { COPPICE_BACKEND: await tensorBackend(backend) } : {};
}

/** In narrower networks, a second thread saves little or costs time. */
const NARROWEST_FOR_TWO_THREADS = 384;

/** A part of larger work keeps to one core, and a resumed run to the threads that it began with. */
async function trainingEnvironment(
  backend: Backend,
  { model, options, threads }: RunRequest & Partial<Pick<RunInfo, 'threads'>>,
  { isQuiet }: Appearance,
) {
  const env = await modelEnvironment(backend, model);
  if (env.COPPICE_BACKEND !== 'native') return env;
  const isWide = !isQuiet && Number(options.size) >= NARROWEST_FOR_TWO_THREADS;
  const usual = isWide ? Math.min(2, availableParallelism()) : 1;
  const asked = Number.parseInt(process.env.TF_NUM_INTRAOP_THREADS ?? '');
  return { ...env, TF_NUM_INTRAOP_THREADS: `${threads ?? (asked > 0 ? asked : usual)}` };
}

function checkedCorpus({ workspace }: Backend, { corpusId, split }: CorpusPart) {
  const corpus = getCorpus(workspace, corpusId);
  if (partSize(corpus, split) === 0) throw new UserError(`${corpus.name} has no ${split} split.`);
  return corpus;
}

export const supervisionOf = (model: string) => describeModel(model).supervision;

/** Checks the model and its options, and fills in the defaults. */
export function resolveModel({ model, options }: Pick<RunRequest, 'model' | 'options'>) {
  const description = describeModel(model);
  return { model: description.name, options: resolveOptions(description.options, options) };
}

/** How a run that is part of larger work appears among the jobs. */
type Appearance = Partial<Pick<JobSpec<'train'>, 'title' | 'isQuiet'>>;

/** A whole corpus that has splits trains on its train split. */
export function resolveRequest(backend: Backend, given: RunRequest): RunRequest {
  const corpus = checkedCorpus(backend, given.train);
  const split = given.train.split ?? (corpus.splits.train ? 'train' : undefined);
  return { ...given, ...resolveModel(given), train: { corpusId: corpus.id, split } };
}

/** A run that takes over a trained model does not need that model's corpus. */
function titleOf(
  backend: Backend,
  { model, train, parse }: RunRequest,
  taught?: CorrectionSummary | null,
) {
  checkedCorpus(backend, parse);
  return taught?.baseRunId
    ? `Retraining ${model} with ${counted(taught.sentences, 'corrected sentence')}`
    : `Training ${model} on ${checkedCorpus(backend, train).name}`;
}

export async function startRun(
  backend: Backend,
  given: RunRequest,
  { lesson, ...appearance }: Appearance & { lesson?: Lesson } = {},
): Promise<Job<RunInfo> & { runId: number }> {
  const { workspace, jobs } = backend;
  const isContinued = lesson?.summary.baseRunId !== undefined;
  const request = isContinued ? given : resolveRequest(backend, given);
  let runId = 0;
  const job = jobs.start({
    task: 'train',
    title: titleOf(backend, request, lesson?.summary),
    ...appearance,
    isLong: !isContinued,
    env: await trainingEnvironment(backend, request, appearance),
    input(jobId) {
      runId = createRun(workspace, jobId, request, VERSION);
      if (lesson) putLesson(workspace, runId, lesson);
      return { runId };
    },
    onStopped: (status, error) => markStopped(workspace, runId, status, error),
  });
  backend.emit({ type: 'changed' });
  return { ...job, runId };
}

export async function resumeRun(
  backend: Backend,
  runId: number,
  appearance: Appearance = {},
): Promise<Job<RunInfo>> {
  const { workspace, jobs } = backend;
  const run = getRun(workspace, runId);
  const { name, status } = run;
  if (status === 'done')
    throw new UserError(`${name} has finished, so there is nothing to resume.`);
  const job = jobs.start({
    task: 'train',
    title: titleOf(backend, run, run.corrections),
    ...appearance,
    isLong: true,
    env: await trainingEnvironment(backend, run, appearance),
    input(jobId) {
      if (!reopenRun(workspace, runId, jobId)) throw new UserError(`${name} is still running.`);
      return { runId };
    },
    onStopped: (stopped, error) => markStopped(workspace, runId, stopped, error),
  });
  backend.emit({ type: 'changed' });
  return job;
}

export function startModelExport({ jobs }: Backend, runId: number, path: string): Job<void> {
  return jobs.start({
    task: 'exportModel',
    title: 'Exporting the model',
    input: () => ({ runId, path }),
  });
}

export async function startModelImport(backend: Backend, file: InputFile): Promise<Job<RunInfo>> {
  const env = { COPPICE_BACKEND: await tensorBackend(backend) };
  return backend.jobs.start({
    task: 'importModel',
    title: 'Importing the model',
    env,
    input: () => file,
  });
}

export async function startParse(
  backend: Backend,
  runId: number,
  part: CorpusPart,
): Promise<Job<LayerInfo>> {
  const run = getRun(backend.workspace, runId);
  return backend.jobs.start({
    task: 'parse',
    title: `Parsing ${checkedCorpus(backend, part).name} with ${run.name}`,
    env: await modelEnvironment(backend, run.model),
    input: () => ({ runId, part }),
  });
}

export const runHandlers: Handlers<typeof runCalls> = {
  'models.list': () => MODELS,
  'models.backend': tensorBackend,
  'runs.list': ({ workspace }) => listRuns(workspace),
  'runs.curve': ({ workspace }, { runId }) => getCurve(workspace, runId),
  'runs.start': async (backend, request) => {
    const job = await startRun(backend, request);
    return { ...started(backend, job), runId: job.runId };
  },
  'runs.parse': async (backend, { runId, part }) =>
    started(backend, await startParse(backend, runId, part)),
  'runs.resume': async (backend, { runId }) => started(backend, await resumeRun(backend, runId)),
  'runs.exportModel': (backend, { runId }) =>
    saveWithJob(backend, getRun(backend.workspace, runId).name + MODEL_EXTENSION, (path) =>
      startModelExport(backend, runId, path),
    ),
  'runs.importModel': async (backend, { ticket }) =>
    started(backend, await startModelImport(backend, backend.tickets.redeem(ticket))),
  'runs.remove': (backend, { runId }) => {
    const run = getRun(backend.workspace, runId);
    if (run.jobId !== null) throw new UserError(`${run.name} is still running. Cancel it first.`);
    deleteRun(backend.workspace, runId);
    backend.emit({ type: 'changed' });
    return null;
  },
};
