import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../../src-shared/errors.ts';
import { resultPath } from '../../files/submission.ts';
import { Cancelled } from '../../jobs/queue.ts';
import type { EndedTask } from '../../jobs/tasks/cluster.ts';
import {
  deleteClusterTask,
  experimentsOnCluster,
  listClusterTasks,
  putClusterTask,
  type ClusterTask,
} from '../../store/cluster.ts';
import type { Experiment } from '../../store/experiments.ts';
import type { Backend } from '../backend.ts';
import { slotsOf } from '../experiments/slots.ts';
import { dueVotes } from '../experiments/voting.ts';
import {
  cancelArrays,
  failureOf,
  SlurmMissing,
  taskName,
  taskStates,
  type TaskState,
} from './slurm.ts';
import { inTurn } from './turn.ts';

const LONGEST_CAUSE = 300;

/** With the last that the task or Slurm said, unless the user has sent the log elsewhere. */
async function describeFailure(task: ClusterTask, failure: string): Promise<string> {
  const name = taskName(task);
  const path = join(task.folder, `slurm-${name}.out`);
  const log = await readFile(path, 'utf8').catch(() => undefined);
  if (log === undefined) return `Slurm task ${name} ${failure}.`;
  const lines = log.split('\n').filter((line) => /^\S/.test(line));
  const telling =
    lines.findLast((line) => /^(coppice|slurmstepd\S*|\w*Error): /.test(line)) ?? lines.at(-1);
  const cause = telling
    ?.replace(/^(coppice|slurmstepd\S*: error): |\*\*\* | \*\*\*/g, '')
    .slice(0, LONGEST_CAUSE);
  return `Slurm task ${name} ${failure}. ${cause ? `${cause} ` : ''}(Log: ${path})`;
}

function describeState({ state, reason }: TaskState): string {
  if (state === 'COMPLETED') return 'completed (the result is not visible yet)';
  const words = state.toLowerCase().replaceAll('_', ' ');
  return state === 'PENDING' && reason !== 'None' ? `${words} (${reason})` : words;
}

/** Stores the results that have arrived, and the failure of each other task that `judge` gives one. */
async function store(
  backend: Backend,
  experiment: Experiment,
  judge: (task: ClusterTask) => string | undefined,
): Promise<void> {
  const { id: experimentId, name, conditions } = experiment;
  const slots = new Map(slotsOf(experiment).map((slot) => [slot.position, slot]));
  const tasks: EndedTask[] = [];
  for (const task of listClusterTasks(backend.workspace, experimentId)) {
    const slot = slots.get(task.position);
    const path = resultPath(task.folder, task.position);
    const failure = existsSync(path) ? null : judge(task);
    if (!slot || failure === undefined) continue;
    tasks.push({
      ...slot,
      ...(failure ? { error: await describeFailure(task, failure) } : { path }),
    });
  }
  if (tasks.length === 0) return;
  await backend.jobs.start({
    task: 'collectResults',
    title: `Collecting results of ${name}`,
    isQuiet: true,
    input: () => ({ experimentId, version: conditions.version, tasks }),
  }).result;
}

/** Call it in the experiment's turn. */
export async function collectInTurn(backend: Backend, experiment: Experiment): Promise<void> {
  const { workspace } = backend;
  const queued = listClusterTasks(workspace, experiment.id);
  // The queue comes first: a task that has left it has written all that it ever will.
  const states = await taskStates(queued.map(({ arrayId }) => arrayId)).catch((error) => {
    if (error instanceof UserError) return error;
    throw error;
  });
  await store(backend, experiment, (task) => {
    // A controller that does not answer says nothing of the tasks.
    if (states instanceof UserError) return undefined;
    const known = states.get(taskName(task));
    const isLost = known?.state === 'COMPLETED' && !existsSync(task.folder);
    return isLost ? `ended, but its folder ${task.folder} is gone` : failureOf(known);
  });
  const changes = listClusterTasks(workspace, experiment.id).flatMap((task) => {
    const known = states instanceof UserError ? undefined : states.get(taskName(task));
    const state = known ? describeState(known) : `unknown (${(states as UserError).message})`;
    return state === task.state ? [] : { ...task, state };
  });
  workspace.transaction(() =>
    changes.forEach((task) => putClusterTask(workspace, experiment.id, task)),
  );
  if (changes.length > 0) backend.emit({ type: 'changed' });
  for (const job of dueVotes(backend, experiment)) await job.result;
}

/** Brings the workspace up to date with the queue, and with the result files. */
export async function collect(backend: Backend, experimentId: number): Promise<void> {
  const before = listClusterTasks(backend.workspace, experimentId).length;
  if (before === 0) return;
  await inTurn(backend, experimentId, (experiment) => collectInTurn(backend, experiment));
  if (listClusterTasks(backend.workspace, experimentId).length < before)
    backend.emit({ type: 'changed' });
}

export async function collectAll(backend: Backend): Promise<void> {
  for (const experimentId of experimentsOnCluster(backend.workspace))
    await collect(backend, experimentId);
}

/** Results that have arrived stay. The other runs are as if never submitted. */
export async function cancelOnCluster(backend: Backend, experimentId: number): Promise<void> {
  const { workspace } = backend;
  const queued = () => listClusterTasks(workspace, experimentId);
  if (queued().length === 0) return;
  await inTurn(backend, experimentId, async (experiment) => {
    await cancelArrays(queued().map(({ arrayId }) => arrayId)).catch((error) => {
      // A copy of the workspace, far from the cluster and its folders, has nothing to cancel.
      const isFar =
        error instanceof SlurmMissing && !queued().some(({ folder }) => existsSync(folder));
      if (!isFar) throw error;
    });
    await store(backend, experiment, () => undefined);
    workspace.transaction(() => {
      for (const { position } of queued()) deleteClusterTask(workspace, experimentId, position);
    });
  });
  backend.emit({ type: 'changed' });
}

/** squeue's manual asks programs not to call it often, so the pauses grow to this. */
const LONGEST_PAUSE_MS = 30_000;

/** In milliseconds, after so many looks at the queue. */
export const pauseAfter = (looks: number) => Math.min(1000 * 1.2 ** looks, LONGEST_PAUSE_MS);

/** For a window: collects for as long as the workspace is open. A failure is told once. */
export function keepCollecting(backend: Backend, tell: (error: unknown) => void): void {
  const { workspace } = backend;
  let looks = 0;
  let hasTold = false;
  async function look(): Promise<void> {
    if (!workspace.isOpen) return;
    try {
      looks = experimentsOnCluster(workspace).length > 0 ? looks + 1 : 0;
      await collectAll(backend);
    } catch (error) {
      if (workspace.isOpen && !hasTold && !(error instanceof Cancelled)) tell(error);
      hasTold = true;
    }
    setTimeout(() => void look(), pauseAfter(looks)).unref();
  }
  void look();
}
