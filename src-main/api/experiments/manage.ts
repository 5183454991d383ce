import { availableParallelism } from 'node:os';
import type { ExperimentInfo, ExperimentPlan } from '../../../src-shared/contract/experiments.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { getClusterSettings } from '../../store/cluster.ts';
import {
  deleteExperiment,
  findFinishedRun,
  getExperiment,
  listExperiments,
  putExperiment,
} from '../../store/experiments.ts';
import type { Backend } from '../backend.ts';
import { cancelOnCluster } from '../cluster/collect.ts';
import { submit } from '../cluster/submit.ts';
import { designExperiment } from './design.ts';
import { slotsOf } from './slots.ts';
import { estimateSeconds, hasUntimedBrackets } from './estimate.ts';
import { announceFailure, runExperiment, runnerOf } from './runner.ts';

export async function previewExperiment(backend: Backend, plan: ExperimentPlan, most = Infinity) {
  const { workspace } = backend;
  const design = await designExperiment(backend, plan);
  const slots = slotsOf(design);
  const pending = slots
    .filter(({ identity }) => findFinishedRun(workspace, identity) === undefined)
    .map(({ cell }) => ({ cell, share: 1 }));
  const cores = Math.min(most, availableParallelism());
  return {
    cells: design.cells.length,
    runs: slots.length,
    reused: slots.length - pending.length,
    cores,
    seconds: estimateSeconds(workspace, design, pending, cores),
    isGuess: hasUntimedBrackets(workspace, design, pending),
  };
}

/** The id of the experiment of this plan, which is made unless the workspace holds it. */
export async function prepareExperiment(backend: Backend, given: ExperimentPlan, name?: string) {
  const design = await designExperiment(backend, given);
  const { hypothesis, isTable, vary, model } = design.plan;
  const chosen = name?.trim();
  const factors = Object.keys(vary).join('-') || model;
  const made = isTable ? 'table' : hypothesis ? `hypothesis-${hypothesis}` : factors;
  return putExperiment(backend.workspace, design, { wanted: chosen || made, isChosen: !!chosen });
}

export const allExperiments = ({ workspace }: Backend): ExperimentInfo[] =>
  listExperiments(workspace);

export const experimentInfo = ({ workspace }: Backend, experimentId: number): ExperimentInfo =>
  getExperiment(workspace, experimentId);

export const clusterSettingsOf = ({ workspace }: Backend, experimentId: number) =>
  getClusterSettings(workspace, experimentId);

export async function runInWindow(backend: Backend, experimentId: number): Promise<null> {
  if (getExperiment(backend.workspace, experimentId).status !== 'running') {
    const sitting = { resumes: true, retriesFailed: true };
    announceFailure(backend, (await runExperiment(backend, experimentId, sitting)).ended);
  }
  return null;
}

/** Where it last ran: a login node is no place for training. */
export async function continueInWindow(backend: Backend, experimentId: number): Promise<null> {
  const settings = clusterSettingsOf(backend, experimentId);
  await (settings ? submit(backend, experimentId, settings) : runInWindow(backend, experimentId));
  return null;
}

export async function cancelExperiment(backend: Backend, experimentId: number): Promise<null> {
  await runnerOf(backend, experimentId)?.cancel();
  await cancelOnCluster(backend, experimentId);
  const { name, status, isOnSlurm } = getExperiment(backend.workspace, experimentId);
  if (status !== 'running' || isOnSlurm) return null;
  throw new UserError(`${name} is running in another window or terminal. Stop it there.`);
}

export async function removeExperiment(backend: Backend, experimentId: number): Promise<null> {
  await cancelExperiment(backend, experimentId);
  deleteExperiment(backend.workspace, experimentId);
  backend.emit({ type: 'changed' });
  return null;
}
