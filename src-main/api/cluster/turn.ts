import { setTimeout } from 'node:timers/promises';
import { UserError } from '../../../src-shared/errors.ts';
import { getClusterSettings } from '../../store/cluster.ts';
import { claimExperiment, getExperiment, type Experiment } from '../../store/experiments.ts';
import { createJob, endAbandonedJobs, endJob } from '../../store/jobs.ts';
import type { Backend } from '../backend.ts';

const RETRY_MS = 100;

/** A window and several commands may all watch one experiment. One at a time deals with its tasks. */
export async function inTurn<Result>(
  { workspace }: Backend,
  experimentId: number,
  work: (experiment: Experiment) => Promise<Result>,
): Promise<Result> {
  const jobId = createJob(workspace);
  try {
    while (!claimExperiment(workspace, experimentId, jobId)) {
      const { name } = getExperiment(workspace, experimentId);
      if (!getClusterSettings(workspace, experimentId))
        throw new UserError(`${name} is running already.`);
      await setTimeout(RETRY_MS);
      endAbandonedJobs(workspace);
    }
    return await work(getExperiment(workspace, experimentId));
  } finally {
    if (workspace.isOpen) endJob(workspace, jobId);
  }
}
