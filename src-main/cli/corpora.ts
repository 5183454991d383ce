import type { CorpusInfo } from '../../src-shared/contract/corpora.ts';
import { UserError } from '../../src-shared/errors.ts';
import { counted, quoted } from '../../src-shared/wording.ts';
import type { Backend } from '../api/backend.ts';
import { corpusHandlers, startImport } from '../api/corpora.ts';
import { lookUpCorpus, lookUpRun } from '../api/references.ts';
import { runHandlers } from '../api/runs.ts';
import { describeRunBriefly } from './runs.ts';
import type { CommandSet } from './session.ts';

function describeCorpus(corpus: CorpusInfo): string {
  const splits = Object.entries(corpus.splits).map(([split, size]) => `${split} ${size}`);
  return [
    `${corpus.name}: ${counted(corpus.sentences, 'sentence')}, ${counted(corpus.words, 'word')}`,
    splits.length > 0 && `splits: ${splits.join(', ')}`,
    `layers: ${corpus.layers.map((layer) => layer.name).join(', ') || 'none'}`,
    corpus.brokenTrees > 0 && `${counted(corpus.brokenTrees, 'broken tree')}, left out of scores`,
  ]
    .filter(Boolean)
    .join('; ');
}

async function remove(backend: Backend, name: string): Promise<'corpus' | 'layer' | 'run'> {
  const reference = lookUpCorpus(backend, name);
  if (reference?.part.split) throw new UserError('A split cannot be removed by itself.');
  if (reference?.layer) {
    await corpusHandlers['layers.remove'](backend, { layerId: reference.layer.id });
    return 'layer';
  }
  if (reference) {
    await corpusHandlers['corpora.remove'](backend, { corpusId: reference.corpus.id });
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
  program
    .command('import')
    .description('import files as one corpus')
    .argument('<file...>')
    .option('--name <name>', 'the name of the corpus (default: from the file)')
    .action(async (paths: string[], { name }: { name?: string }) => {
      const files = paths.map((path) => ({ path, name: path }));
      const corpus = await startImport(session.open(), files, name).result;
      session.print(corpus, `Imported ${describeCorpus(corpus)}`);
    });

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
        section('Corpora', corpora.map(describeCorpus)),
        section('Runs', runs.map(describeRunBriefly)),
      ];
      session.print({ corpora, runs }, sections.join('\n'));
    });

  program
    .command('remove')
    .description('remove a corpus, a layer (CORPUS:LAYER) or a run')
    .argument('<name>')
    .action(async (name: string) => {
      const kind = await remove(session.open(), name);
      session.print({ removed: name, kind }, `Removed the ${kind} ${name}.`);
    });
};
