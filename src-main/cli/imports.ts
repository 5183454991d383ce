import { InvalidArgumentError, Option } from 'commander';
import type { Revised } from '../../src-shared/contract/imports.ts';
import { MAX_SEED } from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
import { flagFor, NONE } from '../../src-shared/formats/choices.ts';
import { formatSentence } from '../../src-shared/formats/conllu.ts';
import { counted } from '../../src-shared/wording.ts';
import { mapTags } from '../api/corpora.ts';
import { previewFile, startImport, startLayerImport, startRevision } from '../api/imports.ts';
import { resolveCorpus } from '../api/references.ts';
import { filesAt, type InputFile } from '../files/read.ts';
import { summarize, unmappedHint } from './corpus-text.ts';
import { readingOf, withReadingFlags } from './reading.ts';
import { describeScores } from './score.ts';
import { wholeNumber, type CommandSet, type Session } from './session.ts';

interface ImportFlags {
  name?: string;
  split?: { dev: number; test: number };
  seed: number;
  into?: string;
  revises?: string;
  preview?: boolean;
}

function percentages(text: string): { dev: number; test: number } {
  const [train, dev, test] = /^(\d+)[/,:](\d+)[/,:](\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (train > 0 && train + dev + test === 100) return { dev, test };
  throw new InvalidArgumentError(
    'Write TRAIN/DEV/TEST as percentages that sum to 100, as in 80/10/10.',
  );
}

function describeRevision(oldName: string, { corpus, carried, left }: Revised): string {
  return [
    `Imported ${summarize(corpus)}`,
    `Carried over the corrections and notes of ${counted(carried, 'sentence')}.`,
    ...(left.length > 0 ? [`These have changed, so theirs are only in ${oldName}:`] : []),
    ...left.map(({ sentence, text }) => `  ${sentence}: ${text}`),
  ].join('\n');
}

async function preview(session: Session, file: InputFile): Promise<void> {
  const result = await previewFile(file);
  const choices = result.questions
    .filter(({ value }) => value !== NONE)
    .map(
      ({ key, value, options }) =>
        `${flagFor(key, value ?? '?')}  (of: ${options.map(([each]) => each).join(', ')})`,
    );
  session.print(
    result,
    [...choices, '', ...result.sentences.map((each) => formatSentence(each).slice(0, -1))].join(
      '\n',
    ),
  );
  if (result.problem) throw new UserError(result.problem);
}

export const importCommand: CommandSet = (program, session) => {
  withReadingFlags(program.command('import'))
    .description('import files, or a folder such as a UD treebank, as one corpus')
    .argument('<file...>')
    .option('--name <name>', 'the name of the corpus or layer (default: from the file)')
    .option(
      '--split <train/dev/test>',
      'divide the sentences at random, as in 80/10/10',
      percentages,
    )
    .option('--seed <number>', 'the seed of --split', wholeNumber(0, MAX_SEED), 1)
    .addOption(
      new Option('--into <corpus>', "add the file's trees to this corpus, as a layer").conflicts(
        'split',
      ),
    )
    .addOption(
      new Option(
        '--revises <corpus>',
        "carry this corpus's corrections over to the unchanged sentences",
      ).conflicts('into'),
    )
    .option('--preview', 'show the choices and the first sentences, and import nothing')
    .action(async (paths: string[], flags: ImportFlags) => {
      const { answers, tags } = readingOf(flags);
      const files = paths.flatMap((path) => filesAt(path, answers));
      if (flags.preview) return preview(session, files[0]);
      const backend = session.open();
      if (flags.into !== undefined) {
        const { corpus, part } = await resolveCorpus(backend, flags.into);
        const layer = await startLayerImport(backend, part, files, flags.name).result;
        return session.print(
          layer,
          [`Imported ${corpus.name}:${layer.name}`, ...describeScores(layer)].join('\n'),
        );
      }
      const split = flags.split && { ...flags.split, seed: flags.seed };
      if (flags.revises !== undefined) {
        const old = (await resolveCorpus(backend, flags.revises)).corpus;
        const revised = await startRevision(backend, old.id, files, { name: flags.name, split })
          .result;
        if (tags) await mapTags(backend, revised.corpus.id, tags, { mayBeAbsent: true });
        return session.print(revised, describeRevision(old.name, revised));
      }
      const corpus = await startImport(backend, files, { name: flags.name, split }).result;
      if (tags) {
        await mapTags(backend, corpus.id, tags).catch((error: Error) => {
          throw new UserError(
            `${corpus.name} was imported, but its tags were not mapped. ${error.message}`,
          );
        });
      }
      session.print(corpus, `Imported ${summarize(corpus)}${await unmappedHint(backend, corpus)}`);
    });
};
