import { Option, type Command } from 'commander';
import { UserError } from '../../src-shared/errors.ts';
import { quoted } from '../../src-shared/wording.ts';
import { collect, collectAll } from '../api/cluster/collect.ts';
import { allExperiments, cancelExperiment, removeExperiment } from '../api/experiments/manage.ts';
import { targetsOf, withOutput, withRunFlags, type RunFlags } from './experiment-flags.ts';
import { runToEnd, showAfter, showExperiment } from './experiment-runs.ts';
import { describeProgress } from './experiment-text.ts';
import type { CommandSet } from './session.ts';
import { ownArguments, waitForSlurm } from './slurm.ts';

export const experimentsCommand: CommandSet = (program, session) => {
  function experimentNamed(name: string) {
    const experiment = allExperiments(session.open()).find((known) => known.name === name);
    if (experiment) return experiment;
    throw new UserError(
      `There is no experiment ${quoted(name)}. "coppice experiments" shows them.`,
    );
  }

  const experiments = program
    .command('experiments')
    .description('list, show, continue, cancel or remove the experiments of the workspace');
  experiments
    .command('list', { isDefault: true })
    .description('list them')
    .action(async () => {
      await collectAll(session.open());
      const list = allExperiments(session.open());
      const text = list.map(describeProgress).join('\n') || 'None yet. "coppice ablate" runs one.';
      session.print({ experiments: list }, text);
    });
  withOutput(experiments.command('show'))
    .description('print or export the results so far')
    .argument('<name>')
    .option('--wait', 'first wait for the runs that Slurm has')
    .action(async (name: string, flags: RunFlags & { wait?: boolean }) => {
      const { id, plan } = experimentNamed(name);
      const targets = targetsOf(session, plan, flags);
      await collect(session.open(), id);
      if (flags.wait) await showAfter(session, id, waitForSlurm(session.open(), id), targets);
      else await showExperiment(session, id, targets);
    });
  withRunFlags(experiments.command('continue'))
    .description('run what failed or was stopped, here or on Slurm as the last time')
    .argument('<name>')
    .addOption(new Option('--local', 'run here, though it last ran on Slurm').conflicts('slurm'))
    .action(async (name: string, flags: RunFlags, command: Command) => {
      const { id, plan, isOnSlurm } = experimentNamed(name);
      const slurm = flags.slurm ?? (isOnSlurm && !flags.local);
      await ownArguments(command, slurm, 1);
      await runToEnd(session, id, { ...flags, slurm }, targetsOf(session, plan, flags), {
        isContinued: true,
      });
    });
  experiments
    .command('cancel')
    .description('take its runs off Slurm; those that have finished stay')
    .argument('<name>')
    .action(async (name: string) => {
      await cancelExperiment(session.open(), experimentNamed(name).id);
      const experiment = experimentNamed(name);
      session.print(experiment, describeProgress(experiment));
    });
  experiments
    .command('remove')
    .description('remove one, with the runs that no other experiment shares')
    .argument('<name>')
    .action(async (name: string) => {
      await removeExperiment(session.open(), experimentNamed(name).id);
      session.print({ removed: name, kind: 'experiment' }, `Removed the experiment ${name}.`);
    });
};
