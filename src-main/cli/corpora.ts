import { existsSync, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../../src-shared/errors.ts';
import { suggestedMapping, type TagMapping } from '../../src-shared/treebank/tags.ts';
import { quoted } from '../../src-shared/wording.ts';
import type { Backend } from '../api/backend.ts';
import {
  corpusHandlers,
  describeCorpus,
  exportedName,
  mapTags,
  startFilesExport,
} from '../api/corpora.ts';
import { layerNamed, lookUpCorpus, lookUpRun, resolveCorpus } from '../api/references.ts';
import { runHandlers } from '../api/runs.ts';
import { explainFileError } from '../files/file-error.ts';
import { checkTarget } from '../files/write.ts';
import { consensusCommand } from './consensus.ts';
import { describeInFull, summarize, tagTable } from './corpus-text.ts';
import { importCommand } from './imports.ts';
import { assignments } from './reading.ts';
import { describeRunBriefly } from './runs.ts';
import type { CommandSet } from './session.ts';
import { workspaceCommands } from './workspaces.ts';

async function remove(
  backend: Backend,
  name: string,
  force: boolean,
): Promise<'corpus' | 'layer' | 'run'> {
  const reference = lookUpCorpus(backend, name);
  if (reference?.part.split) throw new UserError('A split cannot be removed by itself.');
  if (reference?.layer) {
    await corpusHandlers['layers.remove'](backend, { layerId: reference.layer.id, force });
    return 'layer';
  }
  if (reference) {
    await corpusHandlers['corpora.remove'](backend, { corpusId: reference.corpus.id, force });
    return 'corpus';
  }
  const run = lookUpRun(backend, name);
  if (!run) {
    throw new UserError(`There is no corpus or run ${quoted(name)}. "coppice list" shows them.`);
  }
  await runHandlers['runs.remove'](backend, { runId: run.id });
  return 'run';
}

export const corpusCommands: CommandSet = (program, session) => {
  importCommand(program, session);

  program
    .command('list')
    .description('list the corpora, layers and runs of the workspace')
    .action(async () => {
      const backend = session.open();
      const corpora = await corpusHandlers['corpora.list'](backend, {});
      const runs = await runHandlers['runs.list'](backend, {});
      const section = (title: string, lines: string[]) =>
        [title, ...(lines.length > 0 ? lines : ['none'])].join('\n  ');
      const sections = [
        section('Corpora', corpora.map(summarize)),
        section('Runs', runs.map(describeRunBriefly)),
      ];
      session.print({ corpora, runs }, sections.join('\n'));
    });

  program
    .command('describe')
    .description('show the size, lengths, crossing arcs, problems and tags of a corpus')
    .argument('<corpus>')
    .action(async (text: string) => {
      const { corpus } = await resolveCorpus(session.open(), text);
      const details = await describeCorpus(session.open(), corpus.id);
      session.print({ ...corpus, ...details }, describeInFull(corpus, details));
    });

  program
    .command('tags')
    .description('show the tags of a corpus, and map them to universal tags')
    .argument('<corpus>')
    .argument('[tag=universal...]', "such as n=NOUN; n= takes a tag's mapping away", assignments())
    .option('--suggested', 'accept the suggestions, shown as (NOUN?)')
    .action(async (text: string, change: TagMapping, flags: { suggested?: boolean }) => {
      const backend = session.open();
      const { corpus } = await resolveCorpus(backend, text);
      const { tags, mapping } = await describeCorpus(backend, corpus.id);
      await mapTags(backend, corpus.id, {
        ...(flags.suggested && suggestedMapping(tags, mapping)),
        ...change,
      });
      const details = await describeCorpus(backend, corpus.id);
      session.print({ tags, mapping: details.mapping }, tagTable(details));
    });

  program
    .command('export-files')
    .description('write a layer, with your corrections, as the files that its corpus came from')
    .argument('<corpus>')
    .requiredOption('-o, --output <folder>')
    .option('--layer <name>', 'the layer (default: the trees that the files came with)')
    .option('--uncorrected', 'leave your corrections out')
    .option('--overwrite', 'replace files of the same names, such as the originals')
    .action(
      async (
        text: string,
        flags: { output: string; layer?: string; overwrite?: boolean; uncorrected?: boolean },
      ) => {
        const backend = session.open();
        const { corpus, layer } = await resolveCorpus(backend, text);
        const layerId = (flags.layer === undefined ? layer : layerNamed(corpus, flags.layer))?.id;
        try {
          mkdirSync(flags.output, { recursive: true });
        } catch (error) {
          throw explainFileError(flags.output, error);
        }
        const { files } = await describeCorpus(backend, corpus.id);
        const paths = Object.fromEntries(
          files.map((file) => [file.id, resolve(flags.output, exportedName(file))]),
        );
        Object.values(paths).forEach((path, index, all) => {
          if (all.indexOf(path) < index)
            throw new UserError(`Two of its files would both be ${path}. Use "coppice export".`);
          if (existsSync(path) && !flags.overwrite)
            throw new UserError(`${path} exists already. Add --overwrite to replace it.`);
          checkTarget(path, [session.workspacePath]);
        });
        await startFilesExport(backend, { corpusId: corpus.id, layerId, paths }, flags.uncorrected)
          .result;
        session.print(
          { outputs: Object.values(paths) },
          `Wrote ${Object.values(paths).join('\n      ')}`,
        );
      },
    );

  program
    .command('remove')
    .description('remove a corpus, a layer (CORPUS:LAYER) or a run')
    .argument('<name>')
    .option('--force', 'even if corrections are lost with it', false)
    .action(async (name: string, { force }: { force: boolean }) => {
      const kind = await remove(session.open(), name, force);
      session.print({ removed: name, kind }, `Removed the ${kind} ${name}.`);
    });

  consensusCommand(program, session);
  workspaceCommands(program, session);
};
