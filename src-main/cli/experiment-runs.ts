// Running an experiment to its end, and printing it.
import type { ExperimentPlan } from '../../src-shared/contract/experiments.ts';
import { UserError } from '../../src-shared/errors.ts';
import { describePreview, formatDuration } from '../../src-shared/experiments/time-estimate.ts';
import { shellWord } from '../../src-shared/wording.ts';
import type { Backend } from '../api/backend.ts';
import { collect } from '../api/cluster/collect.ts';
import { exportExperiment } from '../api/experiments/exports.ts';
import { prepareExperiment, previewExperiment } from '../api/experiments/manage.ts';
import { reportExperiment } from '../api/experiments/report.ts';
import { runExperiment } from '../api/experiments/runner.ts';
import type { PlanFlags, RunFlags, Targets } from './experiment-flags.ts';
import { describeExperiment, describeProgress, experimentData } from './experiment-text.ts';
import type { Session } from './session.ts';
import { runOnSlurm } from './slurm.ts';

/** Tells of each run that ends, in a terminal and in a log alike. */
async function runHere(backend: Backend, experimentId: number, cores?: number): Promise<void> {
  const sitting = { cores, resumes: false, retriesFailed: true };
  const { ended } = await runExperiment(backend, experimentId, sitting);
  const unsubscribe = backend.subscribe((event) => {
    if (event.type !== 'job' || !['done', 'failed'].includes(event.job.status)) return;
    const { done, failed, runs, secondsLeft } = reportExperiment(backend, experimentId);
    if (secondsLeft === 0) return;
    const clearBar = process.stderr.isTTY ? '\r\x1b[K' : '';
    console.error(
      `${clearBar}${done + failed} of ${runs}, about ${formatDuration(secondsLeft)} left`,
    );
  });
  await ended.finally(unsubscribe);
}

export async function showExperiment(session: Session, experimentId: number, targets: Targets) {
  const backend = session.open();
  const report = reportExperiment(backend, experimentId);
  for (const target of targets) await exportExperiment(backend, experimentId, target);
  const written = targets.map(({ path }) => `Wrote ${path}`);
  session.print(experimentData(report), describeExperiment(report, written));
  return report;
}

/** Waits for `work`, and prints what came of it. */
export async function showAfter(
  session: Session,
  experimentId: number,
  work: Promise<void>,
  targets: Targets,
) {
  // A signal sets the code, and closes the workspace under whatever is still at work.
  await work.catch((error) => process.exitCode ?? Promise.reject(error));
  if (process.exitCode) return;
  const { name, done, failed, queue } = await showExperiment(session, experimentId, targets);
  if (done > 0 || queue) return;
  throw new UserError(failed > 0 ? `Every run of ${name} failed.` : `${name} was cancelled.`);
}

export async function runToEnd(
  session: Session,
  experimentId: number,
  flags: RunFlags,
  targets: Targets,
  { isContinued = false } = {},
): Promise<void> {
  const backend = session.open();
  const work = flags.slurm
    ? runOnSlurm(backend, experimentId, flags, isContinued)
    : collect(backend, experimentId).then(() => runHere(backend, experimentId, flags.jobs));
  if (!flags.detach) return showAfter(session, experimentId, work, targets);
  await work;
  const report = reportExperiment(backend, experimentId);
  const next = `"coppice experiments show ${shellWord(report.name)}" collects and prints the results.`;
  session.print(experimentData(report), `${describeProgress(report)}\n${next}`);
}

export async function runPlan(
  session: Session,
  plan: ExperimentPlan,
  flags: PlanFlags,
  targets: Targets,
): Promise<void> {
  const backend = session.open();
  const preview = await previewExperiment(backend, plan, flags.jobs);
  if (flags.dryRun) return session.print(preview, describePreview(preview));
  if (!flags.slurm) console.error(describePreview(preview));
  await runToEnd(session, await prepareExperiment(backend, plan, flags.name), flags, targets);
}
