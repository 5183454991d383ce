import { DEFAULT_SEEDS } from '../../src-shared/contract/experiments.ts';
import { checkPlan, chooseContenders } from '../api/experiments/design.ts';
import { tablePlan } from '../../src-shared/experiments/lecture.ts';
import { resolveCorpus } from '../api/references.ts';
import { targetsOf, withPlanFlags, type PlanFlags } from './experiment-flags.ts';
import { runPlan } from './experiment-runs.ts';
import { readingOf, withReadingFlags } from './reading.ts';
import { readSettings } from './runs.ts';
import type { CommandSet } from './session.ts';
import { ownArguments } from './slurm.ts';

interface TableFlags extends PlanFlags {
  parse?: string;
  models?: string[];
  without?: string[];
}

const names = (text: string, earlier: string[] = []) => [
  ...earlier,
  ...text.split(/[\s,]+/).filter(Boolean),
];

export const tableCommand: CommandSet = (program, session) => {
  const table = program
    .command('table')
    .description('compare the unsupervised models of brackets on a treebank, as a Markdown table')
    .argument('<train>', 'the training corpus: a file, a folder, or NAME[@SPLIT] in the workspace')
    .option('--parse <corpus>', 'what to score (default: its test split, or else all of it)')
    .option('--models <a,b>', 'only these models, beside the baselines (default: all)', names)
    .option('--without <a,b>', 'leave these models out', names);
  withReadingFlags(withPlanFlags(table)).action(async (text: string, flags: TableFlags) => {
    await ownArguments(table, flags.slurm === true, 1);
    const grid = checkPlan(
      tablePlan(chooseContenders(flags), {
        corpora: [],
        seeds: flags.seeds ?? DEFAULT_SEEDS,
        set: readSettings(flags.set),
      }),
    );
    const targets = targetsOf(session, grid, flags, [text, flags.parse ?? text]);
    const backend = session.open();
    const trained = await resolveCorpus(backend, text, readingOf(flags));
    const { corpus, part } = flags.parse
      ? await resolveCorpus(backend, flags.parse, readingOf(flags))
      : trained;
    const heldOut = (['test', 'dev'] as const).find((split) => corpus.splits[split]);
    const parse = {
      ...part,
      split: (flags.parse ? part.split : undefined) ?? heldOut ?? part.split,
    };
    await runPlan(session, { ...grid, corpora: [{ train: trained.part, parse }] }, flags, targets);
  });
};
