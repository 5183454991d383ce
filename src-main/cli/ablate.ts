import { InvalidArgumentError, Option, type Command } from 'commander';
import { extname, resolve } from 'node:path';
import {
  DEFAULT_SEEDS,
  EXPERIMENT_EXTENSION,
  EXPERIMENT_FORMATS,
  MAX_EXPERIMENT_RUNS,
  type ExperimentFormat,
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
import { describePreview, formatDuration } from '../../src-shared/experiments/time-estimate.ts';
import { quoted } from '../../src-shared/wording.ts';
import type { Backend } from '../api/backend.ts';
import {
  allExperiments,
  prepareExperiment,
  previewExperiment,
  removeExperiment,
} from '../api/experiments/manage.ts';
import { checkPlan } from '../api/experiments/design.ts';
import { exportExperiment } from '../api/experiments/exports.ts';
import { readPlanFile } from '../api/experiments/plan-file.ts';
import { reportExperiment } from '../api/experiments/report.ts';
import { runExperiment } from '../api/experiments/runner.ts';
import { resolveCorpus } from '../api/references.ts';
import { DEFAULT_MODEL } from '../api/runs.ts';
import { checkTarget } from '../files/write.ts';
import { describeExperiment, describeProgress, experimentData } from './experiment-text.ts';
import { readingOf, withReadingFlags } from './reading.ts';
import { readSettings } from './runs.ts';
import { repeated, wholeNumber, type CommandSet, type Session } from './session.ts';

interface RunFlags {
  output?: string[];
  jobs?: number;
}

interface AblateFlags extends RunFlags {
  parse?: string[];
  vary?: [string, string[]][];
  set?: string[];
  seeds?: number;
  model?: string;
  hypothesis?: HypothesisName;
  plan?: string;
  name?: string;
  dryRun?: boolean;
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

function targetsOf(session: Session, { output = [] }: RunFlags, inputs: string[] = []) {
  return output.map((path) => {
    checkTarget(path, [...inputs, session.workspacePath]);
    const formats = Object.keys(EXPERIMENT_FORMATS) as ExperimentFormat[];
    const format = formats.find((name) => EXPERIMENT_FORMATS[name] === extname(path).toLowerCase());
    if (format) return { format, path: resolve(path) };
    const known = Object.values(EXPERIMENT_FORMATS).join(', ');
    throw new UserError(`${path}: an experiment is written as one of ${known}.`);
  });
}

/** Tells of each run that ends, in a terminal and in a log alike. */
async function runToEnd(backend: Backend, experimentId: number, cores?: number): Promise<void> {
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

function resolveExperiment(backend: Backend, name: string): number {
  const experiment = allExperiments(backend).find((known) => known.name === name);
  if (experiment) return experiment.id;
  throw new UserError(`There is no experiment ${quoted(name)}. "coppice experiments" shows them.`);
}

const withOutput = (command: Command) =>
  command.option(
    '-o, --output <file>',
    `write .csv, .svg, .tex, or a ${EXPERIMENT_EXTENSION} that reruns it; may be repeated`,
    repeated,
  );

const jobsOption = () =>
  new Option('--jobs <number>', 'runs at once (default: one for each core)').argParser(
    wholeNumber(1, MAX_EXPERIMENT_RUNS),
  );

export const experimentCommands: CommandSet = (program, session) => {
  async function show(experimentId: number, targets: ReturnType<typeof targetsOf>) {
    const backend = session.open();
    const report = reportExperiment(backend, experimentId);
    const written = targets.map(({ path }) => `\nWrote ${path}`).join('');
    for (const target of targets) await exportExperiment(backend, experimentId, target);
    session.print(experimentData(report), describeExperiment(report) + written);
    return report;
  }

  async function run(experimentId: number, flags: RunFlags, targets: ReturnType<typeof targetsOf>) {
    await runToEnd(session.open(), experimentId, flags.jobs);
    // A signal sets it, and has closed the workspace.
    if (process.exitCode) return;
    const { name, done } = await show(experimentId, targets);
    if (done === 0) throw new UserError(`Every run of ${name} failed.`);
  }

  withOutput(withReadingFlags(program.command('ablate')))
    .description('train every combination of some options, with several seeds, and compare them')
    .argument('[train...]', 'the training corpora: files, or NAME[@SPLIT] in the workspace')
    .option('--parse <corpus>', 'the corpus to parse; one for each training corpus', repeated)
    .option('--vary <key=a,b>', 'an option, or model, and its values; may be repeated', readFactor)
    .option('--set <key=value>', 'set an option in every cell; may be repeated', repeated)
    .option(
      '--seeds <number>',
      `run each cell with the seeds 1 to this (default: ${DEFAULT_SEEDS})`,
      wholeNumber(1, MAX_EXPERIMENT_RUNS),
    )
    .option('--model <name>', `the model (default: ${DEFAULT_MODEL})`)
    .addOption(
      new Option('--hypothesis <letter>', 'test a claim of the RNNG VAE’s proposal')
        .choices(Object.keys(HYPOTHESES))
        .conflicts(['model', 'plan']),
    )
    .option('--plan <file>', `rerun a ${EXPERIMENT_EXTENSION} file, on its corpora or those given`)
    .option('--name <name>', 'the name of the experiment')
    .addOption(jobsOption())
    .option('--dry-run', 'only count the runs and estimate their time')
    .action(async (trains: string[], flags: AblateFlags) => {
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
      const targets = targetsOf(session, flags, [...trains, ...(flags.parse ?? [])]);
      const backend = session.open();
      const corpora = trains.length > 0 ? await corporaOf(backend, trains, flags) : grid.corpora;
      const plan = { ...grid, corpora };
      const preview = await previewExperiment(backend, plan, flags.jobs);
      if (flags.dryRun) return session.print(preview, describePreview(preview));
      console.error(describePreview(preview));
      await run(await prepareExperiment(backend, plan, flags.name ?? opened?.name), flags, targets);
    });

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
      await show(resolveExperiment(session.open(), name), targetsOf(session, flags));
    });
  withOutput(experiments.command('continue'))
    .description('finish one that was stopped, and try its failed runs again')
    .argument('<name>')
    .addOption(jobsOption())
    .action((name: string, flags: RunFlags) =>
      run(resolveExperiment(session.open(), name), flags, targetsOf(session, flags)),
    );
  experiments
    .command('remove')
    .description('remove one, with the runs that no other experiment shares')
    .argument('<name>')
    .action(async (name: string) => {
      await removeExperiment(session.open(), resolveExperiment(session.open(), name));
      session.print({ removed: name, kind: 'experiment' }, `Removed the experiment ${name}.`);
    });
};
