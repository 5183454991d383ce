import type { LayerInfo } from '../../src-shared/contract/corpora.ts';
import { BACKEND_LABELS, MAX_SEED, type RunInfo } from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { OutputFormat } from '../../src-shared/formats/writers.ts';
import type { OptionValues } from '../../src-shared/options.ts';
import { quoted } from '../../src-shared/wording.ts';
import { resolveCorpus, resolveRun } from '../api/references.ts';
import { DEFAULT_MODEL, resolveModel, startParse, startRun } from '../api/runs.ts';
import { exportTo, formatOption, prepareTarget } from './export.ts';
import { describeScore } from './score.ts';
import { repeated, wholeNumber, type CommandSet } from './session.ts';

interface OutputFlags {
  output?: string;
  to?: OutputFormat;
}

interface InduceFlags extends OutputFlags {
  parse?: string;
  model: string;
  set?: string[];
  seed: number;
}

function readSettings(settings: string[] = []): OptionValues {
  return Object.fromEntries(
    settings.map((setting) => {
      const equals = setting.indexOf('=');
      if (equals < 1) throw new UserError(`--set needs KEY=VALUE, not ${quoted(setting)}.`);
      return [setting.slice(0, equals), setting.slice(equals + 1)];
    }),
  );
}

/** The held-out split where there is one. */
function headline({ scores }: LayerInfo) {
  return scores.find(({ split }) => split === 'test') ?? scores.at(-1);
}

export function describeRunBriefly(run: RunInfo): string {
  const score = run.layers.length > 0 && headline(run.layers[0]);
  const uas = score
    ? `, UAS ${score.uas.toFixed(2)}${score.split ? ` on ${score.split}` : ''}`
    : '';
  return `${run.name}: ${run.status}, seed ${run.seed}${uas}${run.error ? ` (${run.error})` : ''}`;
}

function report(run: RunInfo, layer: LayerInfo, output?: string) {
  const score = headline(layer);
  const data = { run: run.name, layer: layer.name, uas: score?.uas, baselines: score?.baselines };
  const { model, options, seed, backend, threads, seconds, notes } = run;
  const lines = layer.scores.map(
    (each) => `${each.split ? `${each.split}: ` : ''}${describeScore(each)}`,
  );
  if (output) lines.push(`Wrote ${output}`);
  return {
    data: { ...data, scores: layer.scores, model, options, seed, backend, threads, seconds, notes },
    lines,
  };
}

export const runCommands: CommandSet = (program, session) => {
  const targetOf = ({ output, to }: OutputFlags, inputs: string[]) =>
    output === undefined ? undefined : prepareTarget(session, output, to, inputs);

  program
    .command('induce')
    .alias('train')
    .description('train a model, parse a corpus with it, and score it where there is gold')
    .argument('<train>', 'the training corpus: a file, or NAME[@SPLIT] in the workspace')
    .option('--parse <corpus>', 'the corpus to parse (default: the training corpus)')
    .option('-o, --output <file>', 'write the parses here')
    .addOption(formatOption())
    .option('--model <name>', 'the model', DEFAULT_MODEL)
    .option('--set <key=value>', 'set an option of the model; may be repeated', repeated)
    .option('--seed <number>', 'the seed of all randomness', wholeNumber(0, MAX_SEED), 1)
    .action(async (trainText: string, flags: InduceFlags) => {
      const model = resolveModel({ model: flags.model, options: readSettings(flags.set) });
      const target = targetOf(flags, [trainText, flags.parse ?? trainText]);
      const backend = session.open();
      const train = (await resolveCorpus(backend, trainText)).part;
      const parse = flags.parse ? (await resolveCorpus(backend, flags.parse)).part : train;
      const job = await startRun(backend, { ...model, seed: flags.seed, train, parse });
      const run = await job.result;
      const [layer] = run.layers;
      if (target) await exportTo(session, target, parse, layer.id);
      const { data, lines } = report(run, layer, flags.output);
      const trained = `Trained ${run.name} in ${run.seconds?.toFixed(1)} s on ${BACKEND_LABELS[run.backend ?? 'none']}.`;
      session.print(data, [trained, ...run.notes, ...lines].join('\n'));
    });

  program
    .command('parse')
    .description('parse a corpus with a stored run')
    .argument('<run>', 'the name or number of a run')
    .argument('<corpus>')
    .option('-o, --output <file>', 'write the parses here')
    .addOption(formatOption())
    .action(async (runText: string, corpusText: string, flags: OutputFlags) => {
      const target = targetOf(flags, [corpusText]);
      const backend = session.open();
      const run = resolveRun(backend, runText);
      const { corpus, part } = await resolveCorpus(backend, corpusText);
      const layer = await (await startParse(backend, run.id, part)).result;
      if (target) await exportTo(session, target, part, layer.id);
      const { data, lines } = report(run, layer, flags.output);
      session.print(data, [`Parsed into ${corpus.name}:${layer.name}.`, ...lines].join('\n'));
    });
};
