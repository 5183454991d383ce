import { join } from 'node:path';
import { GRAMMARS_FOLDER } from '../../src-main/files/package-paths.ts';
import { MODELS } from '../../src-main/models/registry.ts';
import { conllu, READ_ONLY_FORMATS } from './inputs.ts';
import type { Row, Sitting } from './sitting.ts';

export const QUERY = 'pattern { V [upos=VERB]; O [upos=NOUN]; V -> O }';
export const PHRASE_QUERY = 'VP << PP';
export const ABLATION = ['--vary', 'model=priors,next-word', '--seeds', '2'];

/** The other models would not fit into a run of a few minutes. */
const QUICK_MODELS = ['rnng-vae', 'dmv', 'priors', 'ccm', 'right-branching'];

type Argument = string | Promise<string>;

function command(
  name: string,
  args: (sitting: Sitting) => Promise<Argument[]> | Argument[],
  traits: Partial<Row> = {},
): Row {
  return {
    name: `cli ${name}`,
    measure: async (sitting) => sitting.time(await Promise.all(await args(sitting))),
    ...traits,
  };
}

const layer = async (s: Sitting, model?: string, corpus?: 'brackets') =>
  `${await s.corpus(corpus)}:${await s.run(model, corpus)}`;
const fiftyTrees = ({ scratch, sentences }: Sitting) =>
  scratch.write('corrections.conllu', conllu(sentences.slice(0, 50)));

export const COMMAND_ROWS: Row[] = [
  command('import conllu', (s) => s.importing('arcs')),
  command('import ptb', (s) => s.importing('brackets')),
  ...['csv', 'jsonl', ...Object.keys(READ_ONLY_FORMATS)].map((format) =>
    command(`import ${format}`, (s) => [
      ...['import', s.file(format), '--name', format],
      ...(format === 'txt' ? ['--sentences', 'lines'] : []),
    ]),
  ),
  command('import layer', (s) => ['import', s.file('conllu'), '--into', s.corpus()]),
  command('import revision', (s) => ['import', s.file('conllu'), '--revises', s.corpus()]),
  command('convert', (s) => ['convert', s.file('conllu'), 'converted.csv']),
  command('describe', (s) => ['describe', s.corpus()]),
  command('classes', (s) => ['classes', s.file('txt'), '--sentences', 'lines']),
  ...MODELS.map(({ name, trees }) =>
    command(
      `induce ${name}`,
      (s) => s.inducing(name, trees === 'dependency' ? 'arcs' : 'brackets'),
      {
        isSlow: !QUICK_MODELS.includes(name),
      },
    ),
  ),
  command('parse', (s) => ['parse', s.run(), s.corpus()]),
  command('retrain', (s) =>
    s.run().then(() => ['induce', s.corpus(), '--corrections', fiftyTrees(s)]),
  ),
  command('check', (s) => ['check', s.corpus()]),
  command('consensus', (s) => ['consensus', s.corpus(), s.run(), s.run('dmv'), s.run('priors')]),
  command('score', (s) => ['score', s.corpus(), layer(s)]),
  command('score conll18', (s) => ['score', s.corpus(), layer(s), '--protocol', 'conll18']),
  command('score brackets', (s) => [
    'score',
    s.corpus('brackets'),
    layer(s, 'right-branching', 'brackets'),
  ]),
  command('search', (s) => ['search', s.corpus(), QUERY, '--limit', '20']),
  command('search phrases', (s) => ['search', s.corpus('brackets'), PHRASE_QUERY, '--limit', '20']),
  command('export conllu', (s) => ['export', layer(s), '-o', 'out.conllu']),
  command('export ptb', (s) => ['export', s.corpus('brackets'), '-o', 'out.ptb']),
  command('export-files', (s) => ['export-files', layer(s), '-o', 'files']),
  command('model export', (s) => ['model', 'export', s.run(), '-o', 'out.coppice-model']),
  command('ablate', (s) => ['ablate', s.corpus(), ...ABLATION]),
  command('table', (s) => ['table', s.corpus('brackets'), '--models', 'ccm,u-dop', '--seeds', '1']),
  command('attach', (s) => ['attach', s.corpus(), s.corpus()]),
  command('list', (s) => s.run().then(() => ['list'])),
  command('backup', (s) => s.run().then(() => ['workspace', 'backup', 'copy.coppice'])),
  command('remove', async (s) => [
    'remove',
    (await s.result(['import', await s.file('conllu'), '--name', 'spare'])).name,
  ]),
  command(
    'chart',
    () => ['chart', join(GRAMMARS_FOLDER, '1-telescope.pcfg'), 'I saw John with my telescope'],
    { isUnsized: true },
  ),
  command('readings', () => ['readings', 'Every student takes a course.'], { isUnsized: true }),
];
