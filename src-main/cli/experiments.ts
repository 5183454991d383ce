import { UserError } from '../../src-shared/errors.ts';
import { quoted } from '../../src-shared/wording.ts';
import { allExperiments, removeExperiment } from '../api/experiments/manage.ts';
import { targetsOf, withOutput, withRunFlags, type RunFlags } from './experiment-flags.ts';
import { runToEnd, showExperiment } from './experiment-runs.ts';
import { describeProgress } from './experiment-text.ts';
import type { CommandSet } from './session.ts';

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
    .description('list, show, continue or remove the experiments of the workspace');
  experiments
    .command('list', { isDefault: true })
    .description('list them')
    .action(() => {
      const list = allExperiments(session.open());
      const text = list.map(describeProgress).join('\n') || 'None yet. "coppice ablate" runs one.';
      session.print({ experiments: list }, text);
    });
  withOutput(experiments.command('show'))
    .description('print or export the results so far')
    .argument('<name>')
    .action(async (name: string, flags: RunFlags) => {
      const { id, plan } = experimentNamed(name);
      await showExperiment(session, id, targetsOf(session, plan, flags));
    });
  withRunFlags(experiments.command('continue'))
    .description('finish one that was stopped, and try its failed runs again')
    .argument('<name>')
    .action(async (name: string, flags: RunFlags) => {
      const { id, plan } = experimentNamed(name);
      await runToEnd(session, id, flags, targetsOf(session, plan, flags));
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
