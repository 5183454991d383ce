import { Option } from 'commander';
import { resolve } from 'node:path';
import type { CorpusPart } from '../../src-shared/contract/call.ts';
import type { CorpusInfo } from '../../src-shared/contract/corpora.ts';
import type { ExportSummary } from '../../src-shared/contract/exports.ts';
import { UserError } from '../../src-shared/errors.ts';
import {
  OUTPUT_FORMATS,
  outputFormatOf,
  WRITERS,
  type OutputFormat,
} from '../../src-shared/formats/writers.ts';
import { ARRANGEMENTS, STYLES, USUAL_LOOK, type Look } from '../../src-shared/layout/figure.ts';
import { counted, quoted } from '../../src-shared/wording.ts';
import { startExport } from '../api/exports.ts';
import { layerNamed, openSentences, resolveCorpus } from '../api/references.ts';
import { checkTarget, writeText } from '../files/write.ts';
import { readingOf, withReadingFlags } from './reading.ts';
import type { CommandSet, Session } from './session.ts';

export interface Target {
  path: string;
  format: OutputFormat;
}

export const formatOption = () =>
  new Option('--to <format>', 'the format (default: from the extension)').choices(OUTPUT_FORMATS);

/** Checks an output before the work that leads to it. `inputs` are the command's other files. */
export function prepareTarget(
  session: Session,
  path: string,
  format: OutputFormat | undefined,
  inputs: string[],
): Target {
  checkTarget(path, [...inputs, session.workspacePath]);
  return { path: resolve(path), format: format ?? outputFormatOf(path) };
}

export function exportTo(session: Session, target: Target, part: CorpusPart, layerId?: number) {
  return startExport(session.open(), { ...target, view: { ...part, layerId } }).result;
}

interface ExportFlags extends Look {
  output: string;
  to?: OutputFormat;
  layer?: string;
  compare?: string;
  only?: string;
  uncorrected?: boolean;
  notes?: boolean;
}

/** The positions that a list such as `3,10-12` names. It counts from 1. */
function positionsOf(list: string, corpus: CorpusInfo): number[] {
  return list.split(',').flatMap((range) => {
    const [, from, to = from] = /^\s*(\d+)(?:\s*[-–]\s*(\d+))?\s*$/.exec(range) ?? [];
    const [first, last] = [Number(from), Number(to)];
    if (!(first >= 1 && first <= last && last <= corpus.sentences)) {
      const wanted = `numbers or ranges from 1 to ${corpus.sentences}, such as 1,3-5`;
      throw new UserError(`--only needs ${wanted}, not ${quoted(range)}.`);
    }
    return Array.from({ length: last - first + 1 }, (_, index) => first - 1 + index);
  });
}

const lookOption = (name: 'style' | 'arrangement', description: string, choices: object) =>
  new Option(`--${name} <name>`, description)
    .choices(Object.keys(choices))
    .default(USUAL_LOOK[name]);

function describeExport(name: string, { corrected, outdatedDeps }: ExportSummary): string {
  return [
    `Wrote ${name}${corrected > 0 ? `, with your corrections to ${counted(corrected, 'sentence')}` : ''}`,
    outdatedDeps > 0 &&
      `In ${counted(outdatedDeps, 'sentence')}, DEPS was kept but describes the old arcs. The Trees view lists them under "Outdated DEPS".`,
  ]
    .filter(Boolean)
    .join('\n');
}

export const exportCommands: CommandSet = (program, session) => {
  withReadingFlags(program.command('export'))
    .description('write a corpus, with the trees of one layer and your corrections, to a file')
    .argument('<corpus>')
    .requiredOption('-o, --output <file>')
    .option('--layer <name>', 'the layer (default: the trees that the corpus came with)')
    .option('--uncorrected', 'leave your corrections out')
    .option('--notes', 'write your flags and notes too, as comments')
    .option('--only <list>', 'only these sentences, counted through the whole corpus, as in 1,3-5')
    .option('--compare <layer>', 'in SVG and TeX, draw this layer too and mark the differences')
    .addOption(lookOption('style', 'how SVG draws a tree', STYLES))
    .addOption(lookOption('arrangement', 'where the compared layer goes', ARRANGEMENTS))
    .option('--distances', 'draw syntactic distances under brackets (default: only a model’s own)')
    .option('--no-distances', 'draw none')
    .addOption(formatOption())
    .action(async (text: string, flags: ExportFlags) => {
      const target = prepareTarget(session, flags.output, flags.to, [text]);
      if (flags.compare && !WRITERS[target.format].draw) {
        throw new UserError('--compare makes a figure. Write to .svg or .tex.');
      }
      if (flags.notes && !WRITERS[target.format].keepsComments) {
        throw new UserError('--notes needs comments. Write to .conllu, .csv, .tsv or .jsonl.');
      }
      const { corpus, part, layer } = await resolveCorpus(session.open(), text, readingOf(flags));
      const idOf = (name?: string) =>
        name === undefined ? undefined : layerNamed(corpus, name).id;
      const summary = await startExport(session.open(), {
        ...target,
        view: {
          ...part,
          layerId: idOf(flags.layer) ?? layer?.id,
          referenceId: idOf(flags.compare),
        },
        positions: flags.only === undefined ? undefined : positionsOf(flags.only, corpus),
        uncorrected: flags.uncorrected,
        remarks: flags.notes,
        look: { style: flags.style, arrangement: flags.arrangement, distances: flags.distances },
      }).result;
      session.print({ output: target.path, ...summary }, describeExport(flags.output, summary));
    });

  withReadingFlags(program.command('convert'))
    .description('write a file in another format')
    .argument('<input>')
    .argument('<output>')
    .addOption(formatOption())
    .action(async (input: string, output: string, flags: { to?: OutputFormat }) => {
      const target = prepareTarget(session, output, flags.to, [input]);
      const { sentences } = openSentences(() => session.open(), input, readingOf(flags));
      await writeText(target.path, WRITERS[target.format].write(sentences));
      session.print({ output: target.path }, `Wrote ${output}`);
    });
};
