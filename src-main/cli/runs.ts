import { resolve } from 'node:path';
import type { LayerInfo } from '../../src-shared/contract/corpora.ts';
import { BACKEND_LABELS, MAX_SEED, type RunInfo } from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { OutputFormat } from '../../src-shared/formats/writers.ts';
import { describeLesson } from '../../src-shared/lesson-wording.ts';
import type { OptionValues } from '../../src-shared/options.ts';
import { headlineOf, heldOut } from '../../src-shared/scoring/wording.ts';
import { quoted } from '../../src-shared/wording.ts';
import { startTaughtRun } from '../api/retraining.ts';
import { resolveCorpus, resolveRun } from '../api/references.ts';
import {
  DEFAULT_MODEL,
  resolveModel,
  resumeRun,
  startModelExport,
  startModelImport,
  startParse,
  startRun,
  supervisionOf,
} from '../api/runs.ts';
import { checkTarget } from '../files/write.ts';
import { gatherCorrections } from './corrections.ts';
import { exportTo, formatOption, prepareTarget, type Target } from './export.ts';
import { readingOf, withReadingFlags } from './reading.ts';
import { describeScores } from './score.ts';
import { repeated, wholeNumber, type CommandSet } from './session.ts';

interface OutputFlags {
  output?: string;
  to?: OutputFormat;
}

interface InduceFlags extends OutputFlags {
  parse?: string;
  model: string;
  set?: string[];
  corrections?: string;
  seed: number;
}

export function readSettings(settings: string[] = []): OptionValues {
  return Object.fromEntries(
    settings.map((setting) => {
      const equals = setting.indexOf('=');
      if (equals < 1) throw new UserError(`--set needs KEY=VALUE, not ${quoted(setting)}.`);
      return [setting.slice(0, equals), setting.slice(equals + 1)];
    }),
  );
}

export function describeRunBriefly(run: RunInfo): string {
  const score = run.layers.length > 0 && headlineOf(run.layers[0]);
  const figure = score ? `, ${score.name} ${score.value.toFixed(2)}${score.where}` : '';
  const taught = run.corrections ? ', semi-supervised' : '';
  return `${run.name}: ${run.status}${taught}, seed ${run.seed}${figure}${run.error ? ` (${run.error})` : ''}`;
}

function report(run: RunInfo, layer: LayerInfo, output?: string) {
  const [score, brackets] = [heldOut(layer.scores), heldOut(layer.bracketScores)];
  const { precision, recall, f1, protocol, trainedOn } = brackets ?? {};
  const data = {
    run: run.name,
    layer: layer.name,
    uas: score?.uas,
    ...{ precision, recall, f1, protocol, trainedOn },
    baselines: (score ?? brackets)?.baselines,
  };
  const { model, options, seed, backend, threads, seconds, notes, corrections } = run;
  const lines = [...(corrections ? [describeLesson(corrections)] : []), ...describeScores(layer)];
  const supervision = corrections ? 'semi-supervised' : supervisionOf(model);
  if (output) lines.push(`Wrote ${output}`);
  return {
    data: {
      ...data,
      scores: [...layer.scores, ...layer.bracketScores],
      model,
      options,
      seed,
      backend,
      threads,
      seconds,
      notes,
      supervision,
      corrections,
    },
    lines,
  };
}

export const runCommands: CommandSet = (program, session) => {
  const targetOf = ({ output, to }: OutputFlags, inputs: string[]) =>
    output === undefined ? undefined : prepareTarget(session, output, to, inputs);

  async function finish(
    job: { result: Promise<RunInfo> },
    target: Target | undefined,
    flags: OutputFlags,
  ) {
    const run = await job.result;
    const [layer] = run.layers;
    if (target) await exportTo(session, target, run.parse, layer.id);
    const { data, lines } = report(run, layer, flags.output);
    const trained = `Trained ${run.name} in ${run.seconds?.toFixed(1)} s on ${BACKEND_LABELS[run.backend ?? 'none']}.`;
    session.print(data, [trained, ...run.notes, ...lines].join('\n'));
  }

  withReadingFlags(program.command('induce'))
    .alias('train')
    .description('train a model, parse a corpus with it, and score it where there is gold')
    .argument('<train>', 'the training corpus: a file, or NAME[@SPLIT] in the workspace')
    .option('--parse <corpus>', 'the corpus to parse (default: the training corpus)')
    .option('-o, --output <file>', 'write the parses here')
    .addOption(formatOption())
    .option('--model <name>', 'the model', DEFAULT_MODEL)
    .option('--set <key=value>', 'set an option of the model; may be repeated', repeated)
    .option('--seed <number>', 'the seed of all randomness', wholeNumber(0, MAX_SEED), 1)
    .option(
      '--corrections <file>',
      'also learn from whole or partial trees, or from a corrections layer',
    )
    .action(async (trainText: string, flags: InduceFlags) => {
      const model = resolveModel({ model: flags.model, options: readSettings(flags.set) });
      const target = targetOf(flags, [
        trainText,
        flags.parse ?? trainText,
        flags.corrections ?? trainText,
      ]);
      const backend = session.open();
      const trained = await resolveCorpus(backend, trainText, readingOf(flags));
      const parsed = flags.parse
        ? await resolveCorpus(backend, flags.parse, readingOf(flags))
        : trained;
      const request = { ...model, seed: flags.seed, train: trained.part, parse: parsed.part };
      const gathered =
        flags.corrections !== undefined &&
        (await gatherCorrections(
          backend,
          flags.corrections,
          [parsed.corpus, trained.corpus],
          readingOf(flags),
        ));
      const job = await (gathered
        ? startTaughtRun(backend, request, gathered)
        : startRun(backend, request));
      await finish(job, target, flags);
    });

  program
    .command('resume')
    .description('continue a run that was cut off, to the same result')
    .argument('<run>', 'the name or number of a run')
    .option('-o, --output <file>', 'write the parses here')
    .addOption(formatOption())
    .action(async (runText: string, flags: OutputFlags) => {
      const target = targetOf(flags, []);
      const backend = session.open();
      await finish(await resumeRun(backend, resolveRun(backend, runText).id), target, flags);
    });

  withReadingFlags(program.command('parse'))
    .description('parse a corpus with a stored run')
    .argument('<run>', 'the name or number of a run')
    .argument('<corpus>')
    .option('-o, --output <file>', 'write the parses here')
    .addOption(formatOption())
    .action(async (runText: string, corpusText: string, flags: OutputFlags) => {
      const target = targetOf(flags, [corpusText]);
      const backend = session.open();
      const run = resolveRun(backend, runText);
      const { corpus, part } = await resolveCorpus(backend, corpusText, readingOf(flags));
      const layer = await (await startParse(backend, run.id, part)).result;
      if (target) await exportTo(session, target, part, layer.id);
      const { data, lines } = report(run, layer, flags.output);
      session.print(data, [`Parsed into ${corpus.name}:${layer.name}.`, ...lines].join('\n'));
    });

  const models = program.command('model').description('pass a trained model on as one file');
  models
    .command('export')
    .description('write the model of a finished run')
    .argument('<run>', 'the name or number of a run')
    .requiredOption('-o, --output <file>', 'such as english.coppice-model')
    .action(async (runText: string, { output }: { output: string }) => {
      checkTarget(output, [session.workspacePath]);
      const backend = session.open();
      await startModelExport(backend, resolveRun(backend, runText).id, resolve(output)).result;
      session.print({ output: resolve(output) }, `Wrote ${output}`);
    });
  models
    .command('import')
    .description('add a model file to the workspace, as a finished run')
    .argument('<file>')
    .action(async (path: string) => {
      const run = await (await startModelImport(session.open(), { path, name: path })).result;
      session.print(run, `Imported ${run.name}. Apply it with: coppice parse ${run.name} CORPUS`);
    });
};
