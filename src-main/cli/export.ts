import { Option } from 'commander';
import { resolve } from 'node:path';
import type { CorpusPart } from '../../src-shared/contract/call.ts';
import {
  OUTPUT_FORMATS,
  outputFormatOf,
  WRITERS,
  type OutputFormat,
} from '../../src-shared/formats/writers.ts';
import { startExport } from '../api/exports.ts';
import { layerNamed, openSentences, resolveCorpus } from '../api/references.ts';
import { checkTarget, writeText } from '../files/write.ts';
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
  return startExport(session.open(), { ...target, part, layerId }).result;
}

export const exportCommands: CommandSet = (program, session) => {
  program
    .command('export')
    .description('write a corpus, with the trees of one layer, to a file')
    .argument('<corpus>')
    .requiredOption('-o, --output <file>')
    .option('--layer <name>', 'the layer (default: the corpus as it was imported)')
    .addOption(formatOption())
    .action(async (text: string, flags: { output: string; layer?: string; to?: OutputFormat }) => {
      const target = prepareTarget(session, flags.output, flags.to, [text]);
      const { corpus, part, layer } = await resolveCorpus(session.open(), text);
      const chosen = flags.layer === undefined ? layer : layerNamed(corpus, flags.layer);
      await exportTo(session, target, part, chosen?.id);
      session.print({ output: target.path }, `Wrote ${flags.output}`);
    });

  program
    .command('convert')
    .description('write a file in another format')
    .argument('<input>')
    .argument('<output>')
    .addOption(formatOption())
    .action(async (input: string, output: string, flags: { to?: OutputFormat }) => {
      const target = prepareTarget(session, output, flags.to, [input]);
      const { sentences } = openSentences(() => session.open(), input);
      await writeText(target.path, WRITERS[target.format].write(sentences));
      session.print({ output: target.path }, `Wrote ${output}`);
    });
};
