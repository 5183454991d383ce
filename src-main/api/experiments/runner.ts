import { availableParallelism } from 'node:os';
import { messageOf, UserError } from '../../../src-shared/errors.ts';
import { Cancelled, type Job } from '../../jobs/queue.ts';
import { listClusterTasks, setClusterSettings } from '../../store/cluster.ts';
import {
  claimExperiment,
  cutOffExperiments,
  getExperiment,
  linkedRuns,
  linkRun,
  setResumes,
  type Experiment,
} from '../../store/experiments.ts';
import { createJob, endJob } from '../../store/jobs.ts';
import { findRun } from '../../store/runs.ts';
import type { Backend } from '../backend.ts';
import { keepCollecting } from '../cluster/collect.ts';
import { resumeRun, startRun } from '../runs.ts';
import { assertCurrent, currentBackend, whatChanged } from './design.ts';
import { openSlots, reuseRun, type Slot } from './slots.ts';
import { dueVotes } from './voting.ts';

interface Sitting {
  /** How many runs at once. */
  cores?: number;
  /** Whether the next window takes it up again, should it be cut off. */
  resumes: boolean;
  retriesFailed: boolean;
}

const runners = new WeakMap<Backend, Map<number, Runner>>();

/** Undefined unless this process is running it. */
export const runnerOf = (backend: Backend, experimentId: number): Runner | undefined =>
  runners.get(backend)?.get(experimentId);

/**
 * Feeds an experiment's runs to the queue, one for each core. The rest are not queued, so a run that
 * the user starts meanwhile gets the next free core.
 */
class Runner {
  readonly cores: number;
  /** Resolves once every run has had its turn, or it is stopped. */
  readonly ended: Promise<void>;
  readonly #backend: Backend;
  readonly #experiment: Experiment;
  readonly #jobId: number;
  readonly #waiting: Slot[];
  readonly #jobs = new Set<number>();
  #isCancelled = false;
  #isClosed = false;

  constructor(backend: Backend, experiment: Experiment, sitting: Sitting) {
    const { workspace } = backend;
    this.#backend = backend;
    this.#experiment = experiment;
    this.cores = Math.min(sitting.cores ?? Infinity, availableParallelism());
    [this.#jobId, this.#waiting] = workspace.transaction(() => {
      const jobId = createJob(workspace);
      if (listClusterTasks(workspace, experiment.id).length > 0) {
        throw new UserError(
          `Slurm has runs of ${experiment.name}. Wait for them, or cancel it first.`,
        );
      }
      if (!claimExperiment(workspace, experiment.id, jobId)) {
        throw new UserError(`${experiment.name} is running already.`);
      }
      setResumes(workspace, experiment.id, sitting.resumes);
      setClusterSettings(workspace, experiment.id, undefined);
      return [jobId, openSlots(workspace, experiment, sitting)];
    });
    runners.set(backend, (runners.get(backend) ?? new Map()).set(experiment.id, this));
    backend.onClose(() => this.#close());
    this.ended = this.#run();
    backend.emit({ type: 'changed' });
  }

  /** Finished runs stay, and those that are cut short can be resumed. */
  async cancel(): Promise<void> {
    this.#isCancelled = true;
    this.#waiting.length = 0;
    await Promise.all([...this.#jobs].map((jobId) => this.#backend.jobs.cancel(jobId)));
    await this.ended.catch(() => {});
  }

  async #run(): Promise<void> {
    const lanes = await Promise.allSettled(Array.from({ length: this.cores }, () => this.#lane()));
    if (!this.#isClosed && !this.#isCancelled)
      lanes.push(...(await Promise.allSettled([this.#vote()])));
    if (this.#isClosed) return;
    runners.get(this.#backend)?.delete(this.#experiment.id);
    setResumes(this.#backend.workspace, this.#experiment.id, false);
    this.#close();
    this.#backend.emit({ type: 'changed' });
    for (const lane of lanes) if (lane.status === 'rejected') throw lane.reason;
  }

  #close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#waiting.length = 0;
    endJob(this.#backend.workspace, this.#jobId);
  }

  async #lane(): Promise<void> {
    for (let slot; (slot = this.#waiting.shift());) {
      assertCurrent(this.#experiment, whatChanged(this.#backend.workspace, this.#experiment));
      const job = await this.#start(slot);
      if (!job) continue;
      this.#jobs.add(job.id);
      // The run records its own failure, and the others go on.
      await job.result.catch(() => {});
      this.#jobs.delete(job.id);
    }
  }

  async #vote(): Promise<void> {
    for (const job of dueVotes(this.#backend, this.#experiment)) {
      this.#jobs.add(job.id);
      try {
        await job.result;
      } catch (error) {
        if (error instanceof Cancelled) return;
        throw error;
      }
      if (this.#isCancelled || this.#isClosed) return;
    }
  }

  /** Undefined if, meanwhile, another experiment has made this run or the user has resumed it. */
  async #start(slot: Slot): Promise<Job<unknown> | undefined> {
    const { workspace } = this.#backend;
    const links = linkedRuns(workspace, this.#experiment.id);
    const begun = findRun(workspace, 'id', links.get(slot.position) ?? 0);
    if (begun?.jobId || workspace.transaction(() => reuseRun(workspace, this.#experiment.id, slot)))
      return undefined;
    const { name, runs, plan } = this.#experiment;
    const { model, seed } = slot.request;
    const which = plan.isTable ? `${model}, seed ${seed},` : `Run ${slot.position + 1} of ${runs}`;
    const appearance = { title: `${which} in ${name}`, isQuiet: true };
    if (begun) return resumeRun(this.#backend, begun.id, appearance);
    const job = await startRun(this.#backend, slot.request, appearance);
    linkRun(workspace, this.#experiment.id, slot, job.runId);
    return job;
  }
}

export async function runExperiment(backend: Backend, experimentId: number, sitting: Sitting) {
  const { workspace } = backend;
  const experiment = getExperiment(workspace, experimentId);
  let isClosed = false;
  backend.onClose(() => (isClosed = true));
  const isSameBackend =
    (await currentBackend(backend, experiment)) === experiment.conditions.backend;
  if (isClosed) throw new Cancelled();
  const change = isSameBackend
    ? whatChanged(workspace, experiment)
    : 'It was begun on another TensorFlow backend.';
  if (change) setResumes(workspace, experimentId, false);
  assertCurrent(experiment, change);
  return new Runner(backend, experiment, sitting);
}

/** Nobody waits for a window's experiment, so what stops it is announced as a failed job is. */
export function announceFailure(backend: Backend, work: Promise<unknown>): void {
  work.catch((error) => {
    const job = { id: 0, title: 'Experiment', stage: '', fraction: 0, error: messageOf(error) };
    backend.emit({ type: 'job', job: { ...job, status: 'failed' } });
  });
}

/** For a window that opens a workspace. */
export function resumeExperiments(backend: Backend): void {
  keepCollecting(backend, (error) => announceFailure(backend, Promise.reject(error)));
  for (const experimentId of cutOffExperiments(backend.workspace)) {
    const runner = runExperiment(backend, experimentId, { resumes: true, retriesFailed: false });
    announceFailure(
      backend,
      runner.then(({ ended }) => ended),
    );
  }
}
