import { Option, type Command } from 'commander';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { MAX_EXPERIMENT_RUNS } from '../../src-shared/contract/experiments.ts';
import { UserError } from '../../src-shared/errors.ts';
import { counted, shellWord } from '../../src-shared/wording.ts';
import type { Backend } from '../api/backend.ts';
import { collect, pauseAfter } from '../api/cluster/collect.ts';
import { checkSbatch } from '../api/cluster/slurm.ts';
import { submit } from '../api/cluster/submit.ts';
import { runClusterTask } from '../api/cluster/task.ts';
import { clusterSettingsOf, experimentInfo } from '../api/experiments/manage.ts';
import { TASK_COMMAND } from '../files/submission.ts';
import { describeProgress } from './experiment-text.ts';
import { wholeNumber, type CommandSet } from './session.ts';

export interface SlurmFlags {
  slurm?: boolean;
  slurmFolder?: string;
  detach?: boolean;
  local?: boolean;
  jobs?: number;
}

const DEFAULT_FOLDER = 'coppice-slurm';
/** They decide what computes a model, so a task gets them even under sbatch's --export=NONE. */
const CARRIED = /^(COPPICE_(TFJS_NODE|BACKEND|DEBUG)|TF_[A-Z_]+)$/;

/** What follows `--`. Commander also hands these to the command, as its last arguments. */
export function sbatchOptions(): string[] {
  const dashes = process.argv.indexOf('--');
  return dashes < 0 ? [] : process.argv.slice(dashes + 1);
}

export const withSlurmFlags = (command: Command) =>
  command
    .option('--slurm', 'run as a Slurm job array; sbatch’s own options go last, after --')
    .option(
      '--slurm-folder <folder>',
      `where tasks read and write; the nodes must see it (default: ${DEFAULT_FOLDER})`,
    )
    .addOption(new Option('--detach', 'return once Slurm has the tasks').conflicts('output'))
    .allowExcessArguments();

/**
 * The command's own arguments, without sbatch's. It refuses, before any long work, what Slurm
 * could not take.
 */
export async function ownArguments(command: Command, isOnSlurm: boolean, most = Infinity) {
  const { slurmFolder, detach, dryRun } = command.opts();
  const passed = sbatchOptions();
  const own = command.args.slice(0, command.args.length - passed.length);
  if (own.length > most) {
    throw new UserError(
      `${own[most]} is one argument too many. See "coppice ${command.parent?.parent ? `${command.parent.name()} ` : ''}${command.name()} --help".`,
    );
  }
  if (!isOnSlurm && (passed.length > 0 || slurmFolder !== undefined || detach)) {
    throw new UserError(
      '--detach, --slurm-folder and the options after -- are for Slurm. Add --slurm.',
    );
  }
  if (isOnSlurm && !dryRun) await checkSbatch(passed);
  return own;
}

/** With `isContinued`, the flags add to those of the last submission. */
export async function runOnSlurm(
  backend: Backend,
  experimentId: number,
  flags: SlurmFlags,
  isContinued: boolean,
) {
  const earlier = isContinued ? clusterSettingsOf(backend, experimentId) : undefined;
  const env = Object.entries(process.env).filter(([name]) => CARRIED.test(name));
  const options = [...(earlier?.sbatchOptions ?? []), ...sbatchOptions()];
  const submission = await submit(backend, experimentId, {
    folder: resolve(flags.slurmFolder ?? earlier?.folder ?? DEFAULT_FOLDER),
    sbatchOptions: options,
    jobs: flags.jobs ?? earlier?.jobs,
    command: [process.execPath, process.argv[1]],
    env: Object.fromEntries(env) as Record<string, string>,
  });
  if (submission) {
    const { runs, arrayIds, folder } = submission;
    const arrays = `${arrayIds.length > 1 ? 'arrays' : 'array'} ${arrayIds.join(', ')}`;
    const passed = options.length > 0 ? ` (${options.join(' ')})` : '';
    console.error(`Submitted ${counted(runs, 'run')} as job ${arrays}${passed}, in ${folder}`);
  }
  if (!flags.detach) await waitForSlurm(backend, experimentId);
}

/** Collects results as they arrive, and tells of each change. */
export async function waitForSlurm(backend: Backend, experimentId: number): Promise<void> {
  let told = '';
  for (let looks = 0; ; looks++) {
    const experiment = experimentInfo(backend, experimentId);
    if (!experiment.queue) return;
    if (looks === 0) {
      console.error(
        `Ctrl-C leaves the tasks running: "coppice experiments show ${shellWord(experiment.name)}" collects them.`,
      );
    }
    const news = describeProgress(experiment);
    if (news !== told) console.error((told = news));
    await setTimeout(pauseAfter(looks));
    await collect(backend, experimentId);
  }
}

export const slurmTaskCommand: CommandSet = (program, session) => {
  program
    .command(TASK_COMMAND, { hidden: true })
    .argument('<folder>')
    .argument('<position>', 'of its run', wholeNumber(0, MAX_EXPERIMENT_RUNS ** 2))
    .action(async (folder: string, position: number) => {
      const result = await runClusterTask(folder, position, session.workspacePath);
      session.print(result, `Wrote ${result.path}`);
    });
};
