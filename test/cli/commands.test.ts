import { mkdirSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { SAMPLE, Scratch } from '../support/coppice.ts';
import { fixture, fixturePath } from '../support/sentences.ts';

const BLOCKS = gunzipSync(readFileSync(SAMPLE))
  .toString()
  .split(/(?<=\n\n)/);
const sample = (from, to) => BLOCKS.slice(from, to).join('');
const textAt = (scratch, name) => readFileSync(scratch.path(name), 'utf8');

test('a UD folder is imported, induced, scored, passed on as a model, and given back', async () => {
  using scratch = new Scratch();
  mkdirSync(scratch.path('UD Ünï'));
  const windows = `\uFEFF${sample(100, 120).replaceAll('\n', '\r\n')}`;
  scratch.write('UD Ünï/x-ud-train.conllu.gz', gzipSync(sample(0, 100)));
  scratch.write('UD Ünï/x-ud-dev.conllu', windows);
  scratch.write('UD Ünï/x-ud-test.conllu', sample(120, 150));
  scratch.write('UD Ünï/README.txt', 'Not a corpus.');
  expect(await scratch.json('import', 'UD Ünï')).toMatchObject({
    name: 'x',
    splits: { train: 100, dev: 20, test: 30 },
  });

  const run = await scratch.json(
    'induce',
    'x',
    '--parse',
    'x@test',
    '--model',
    'dmv',
    '--set',
    'iterations=2',
    '-o',
    'out.conllu',
  );
  const otherCells = (text) => text.replace(/^((?:[^\t\n]*\t){6})[^\t]*\t[^\t]*/gm, '$1');
  expect(otherCells(textAt(scratch, 'out.conllu'))).toBe(otherCells(sample(120, 150)));
  expect((await scratch.json('score', 'x@test', 'out.conllu')).uas).toBe(run.uas);
  const layer = await scratch.json('import', 'out.conllu', '--into', 'x', '--name', 'theirs');
  expect(layer).toMatchObject({ kind: 'imported', scores: [{ split: 'test', uas: run.uas }] });
  expect((await scratch.run('score', 'x@dev', 'out.conllu')).stderr).toMatch(
    /differ at sentence 1/,
  );

  await scratch.json('model', 'export', run.run, '-o', 'm.coppice-model');
  const colleague = ['--workspace', 'colleague.coppice'];
  const { name } = await scratch.json('model', 'import', 'm.coppice-model', ...colleague);
  await scratch.json('parse', name, 'UD Ünï/x-ud-test.conllu', '-o', 'again.conllu', ...colleague);
  expect(textAt(scratch, 'again.conllu')).toBe(textAt(scratch, 'out.conllu'));

  expect((await scratch.run('export-files', 'x', '-o', 'UD Ünï')).stderr).toMatch(/--overwrite/);
  await scratch.json('export-files', 'x', '-o', 'back');
  expect(textAt(scratch, 'back/x-ud-dev.conllu')).toBe(windows);
  expect(gunzipSync(readFileSync(scratch.path('back/x-ud-train.conllu.gz'))).toString()).toBe(
    sample(0, 100),
  );

  await scratch.json('workspace', 'backup', 'copy.coppice');
  for (const each of ['x:theirs', run.run, 'x']) await scratch.json('remove', each);
  expect(await scratch.json('list')).toEqual({ corpora: [], runs: [] });
  expect(
    (await scratch.json('list', '--workspace', 'copy.coppice')).corpora[0].layers,
  ).toHaveLength(3);
});

test('reading flags, seeded splits and tags', async () => {
  using scratch = new Scratch();
  scratch.write('notes.csv', Buffer.from('Wort;Art\nKäse;n\nrollt;v\n\nso;zz\n', 'latin1'));
  const flags = ['--encoding', 'windows-1252', '--column', 'form=Wort', '--column', 'upos=Art'];
  await scratch.json('convert', 'notes.csv', 'notes.conllu', ...flags);
  expect(textAt(scratch, 'notes.conllu')).toMatch(/^1\tKäse\t_\tn\t/);
  await scratch.json('import', 'notes.csv', ...flags, '--tag', 'zz=adv', '--split', '50/0/50');
  expect((await scratch.json('tags', 'notes', '--suggested', 'v=AUX')).mapping).toEqual({
    zz: 'ADV',
    n: 'NOUN',
    v: 'AUX',
  });
  expect(await scratch.json('describe', 'notes')).toMatchObject({
    splits: { train: 1, test: 1 },
    lengths: [
      [1, 1],
      [2, 1],
    ],
  });
  expect((await scratch.json('tags', fixturePath('tagged.txt'))).mapping).toMatchObject({
    NNS: 'NOUN',
    '``': 'PUNCT',
  });
});

test('a broken tree is imported, reported and left out of scores', async () => {
  using scratch = new Scratch();
  scratch.write('a.csv', fixture('words.csv').replace('VERB,0', 'VERB,1'));
  expect(await scratch.json('describe', 'a.csv')).toMatchObject({
    brokenTrees: 1,
    problems: [{ sentence: 1, text: expect.stringMatching(/cycle/) }],
  });
  expect(await scratch.json('score', 'a', 'a')).toMatchObject({ uas: 100, leftOut: { broken: 1 } });
});

test('corrections outlive splitting, joining and a revised file, and guard their corpus', async () => {
  using scratch = new Scratch();
  const table =
    'sentence,word,head,deprel\n1,a,2,x\n1,b,0,root\n1,cd,2,y\n2,e,0,root\n2,f,1,z\n3,g,0,root\n3,h,1,w\n';
  await scratch.json('import', scratch.write('a.csv', table));
  const { call } = await scratch.serve();
  const label = (sentenceId, word, name) =>
    call('corrections.edit', {
      target: { corpusId: 1, layerId: 1, sentenceId },
      edit: { kind: 'label', word, label: name },
    });
  const change = async (position, edit) => {
    const { revision } = await call('text.get', { corpusId: 1, position });
    return call('text.edit', { corpusId: 1, position, revision, edit });
  };
  const arcs = async (corpus) => {
    await scratch.json(
      'export-files',
      `${corpus}:gold-corrected`,
      '-o',
      corpus + '-out',
      '--overwrite',
    );
    const sentences = textAt(scratch, `${corpus}-out/a.conllu`)
      .replace(/^#.*\n/gm, '')
      .trim()
      .split('\n\n');
    return sentences.map((block) =>
      block.replace(/^\d+\t(\S+)(?:\t\S+){4}\t(\S+)\t(\S+).*/gm, '$1/$2/$3').replaceAll('\n', ' '),
    );
  };
  await label(1, 3, 'mine');
  await label(3, 2, 'also');

  scratch.write('a.csv', table.replace('a,2,x', 'a,2,theirs').replace('3,h', '3,changed'));
  const revised = await scratch.json('import', 'a.csv', '--revises', 'a');
  expect(revised).toMatchObject({ carried: 1, left: [{ sentence: 3, text: 'g h' }] });
  expect((await arcs('a-revised'))[0]).toBe('a/2/theirs b/0/root cd/2/mine');

  await change(0, { kind: 'splitWord', word: 3, parts: ['c', 'd'], main: 1 });
  await change(1, { kind: 'joinSentences' });
  expect(await arcs('a')).toEqual([
    'a/2/x b/0/root c/_/_ d/2/mine',
    'e/0/root f/1/z g/_/_ h/3/also',
  ]);
  expect(await call('corrections.undo', { corpusId: 1 })).toBeNull();
  expect(await change(0, { kind: 'splitSentence', word: 4 })).toEqual({ arcsNoted: 1 });
  const [first] = await call('trees.sentences', {
    view: { corpusId: 1, referenceId: 1 },
    positions: [0],
  });
  expect(first).toMatchObject({
    reference: { isStale: true },
    remark: { flagged: true, note: expect.stringMatching(/“d” was mine of “b”/) },
  });
  expect(await scratch.json('describe', 'a')).toMatchObject({
    sentences: 3,
    words: 8,
    lengths: [
      [1, 1],
      [3, 1],
      [4, 1],
    ],
  });
  const stale = { corpusId: 1, position: 0, revision: 0, edit: { kind: 'joinWords', word: 1 } };
  await expect(call('text.edit', stale)).rejects.toThrow(/changed meanwhile/);

  expect((await scratch.run('remove', 'a')).stderr).toMatch(/your work on 3 sentences.*--force/);
  expect((await scratch.json('remove', 'a', '--force')).kind).toBe('corpus');
});
