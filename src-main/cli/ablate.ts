import { InvalidArgumentError, Option } from 'commander';
import {
  DEFAULT_SEEDS,
  EXPERIMENT_EXTENSION,
  type ExperimentPlan,
  type OpenedPlan,
} from '../../src-shared/contract/experiments.ts';
import { UserError } from '../../src-shared/errors.ts';
import { MODEL } from '../../src-shared/experiments/grid.ts';
import {
  HYPOTHESES,
  hypothesisGrid,
  type HypothesisName,
} from '../../src-shared/experiments/hypotheses.ts';
import type { Backend } from '../api/backend.ts';
import { checkPlan } from '../api/experiments/design.ts';
import { readPlanFile } from '../api/experiments/plan-file.ts';
import { resolveCorpus } from '../api/references.ts';
import { DEFAULT_MODEL } from '../api/runs.ts';
import { targetsOf, withPlanFlags, type PlanFlags } from './experiment-flags.ts';
import { runPlan } from './experiment-runs.ts';
import { experimentsCommand } from './experiments.ts';
import { readingOf, withReadingFlags } from './reading.ts';
import { readSettings } from './runs.ts';
import { repeated, type CommandSet } from './session.ts';
import { ownArguments, slurmTaskCommand } from './slurm.ts';
import { tableCommand } from './table.ts';

interface AblateFlags extends PlanFlags {
  parse?: string[];
  vary?: [string, string[]][];
  model?: string;
  hypothesis?: HypothesisName;
  plan?: string;
}

function readFactor(text: string, earlier: [string, string[]][] = []): [string, string[]][] {
  const [, key, list] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  const levels = list?.split(',').filter((level) => level.trim() !== '');
  if (!levels?.length) throw new InvalidArgumentError('Write KEY=A,B.');
  if (earlier.some(([known]) => known === key.trim())) {
    throw new InvalidArgumentError('Give all the values of an option at once, as KEY=A,B.');
  }
  return [...earlier, [key.trim().toLowerCase() === MODEL ? MODEL : key.trim(), levels]];
}

/** The grid of a file or a hypothesis, with what the flags change in it. Its corpora come later. */
function gridOf(flags: AblateFlags, opened: OpenedPlan | undefined): ExperimentPlan {
  const base = opened?.plan ?? (flags.hypothesis && hypothesisGrid(flags.hypothesis));
  if (!base && !flags.vary) {
    throw new UserError('Say what to vary, as in --vary encoder=bilstm,feed-forward.');
  }
  return checkPlan({
    except: [],
    corpora: [],
    ...base,
    model: flags.model ?? base?.model ?? DEFAULT_MODEL,
    set: { ...opened?.plan.set, ...readSettings(flags.set) },
    vary: { ...base?.vary, ...Object.fromEntries(flags.vary ?? []) },
    seeds: flags.seeds ?? opened?.plan.seeds ?? DEFAULT_SEEDS,
  });
}

async function corporaOf(backend: Backend, trains: string[], flags: AblateFlags) {
  const partOf = async (text: string) =>
    (await resolveCorpus(backend, text, readingOf(flags))).part;
  const corpora: ExperimentPlan['corpora'] = [];
  for (const [index, text] of trains.entries()) {
    const train = await partOf(text);
    corpora.push({ train, parse: flags.parse ? await partOf(flags.parse[index]) : train });
  }
  return corpora;
}

export const experimentCommands: CommandSet = (program, session) => {
  const ablate = program
    .command('ablate')
    .description('train every combination of some options, with several seeds, and compare them')
    .argument('[train...]', 'the training corpora: files, or NAME[@SPLIT] in the workspace')
    .option('--parse <corpus>', 'the corpus to parse; one for each training corpus', repeated)
    .option('--vary <key=a,b>', 'an option, or model, and its values; may be repeated', readFactor)
    .option('--model <name>', `the model (default: ${DEFAULT_MODEL})`)
    .addOption(
      new Option('--hypothesis <letter>', 'test a claim of the RNNG VAE’s proposal')
        .choices(Object.keys(HYPOTHESES))
        .conflicts(['model', 'plan']),
    )
    .option('--plan <file>', `rerun a ${EXPERIMENT_EXTENSION} file, on its corpora or those given`);
  withReadingFlags(withPlanFlags(ablate)).action(async (_given: string[], flags: AblateFlags) => {
    const trains = await ownArguments(ablate, flags.slurm === true);
    const file = flags.plan === undefined ? undefined : { path: flags.plan, name: flags.plan };
    const opened = file && readPlanFile(session.open().workspace, file);
    const grid = gridOf(flags, opened);
    if (flags.parse && flags.parse.length !== trains.length) {
      throw new UserError('Give --parse once for each training corpus, in the same order.');
    }
    if (trains.length === 0 && !opened) throw new UserError('Name a corpus to learn from.');
    if (trains.length === 0 && opened?.missing.length) {
      throw new UserError(
        `${flags.plan}: the workspace lacks the files of ${opened.missing.join(', ')}.` +
          ' Import them, or name the corpora to use after "ablate".',
      );
    }
    const targets = targetsOf(session, grid, flags, [...trains, ...(flags.parse ?? [])]);
    const backend = session.open();
    const corpora = trains.length > 0 ? await corporaOf(backend, trains, flags) : grid.corpora;
    const name = flags.name ?? opened?.name;
    await runPlan(session, { ...grid, corpora }, { ...flags, name }, targets);
  });

  tableCommand(program, session);
  experimentsCommand(program, session);
  slurmTaskCommand(program, session);
};
