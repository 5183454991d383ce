import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { SaxesParser } from 'saxes';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findOnPath } from '../../bin/programs.js';
import { Workspace } from '../../src-main/store/workspace.ts';
import { Scratch } from '../support/coppice.ts';
import { conllu, SMALL_TREEBANK } from '../support/trees.ts';

const scratch = new Scratch();
const read = (name) => readFileSync(scratch.path(name), 'utf8');
const [GOLD, RUN] = [1, 2];
let url;

async function call(name, input) {
  const response = await fetch(url.replace('/?', `/api/call/${name}?`), {
    method: 'POST',
    body: JSON.stringify(input),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

beforeAll(async () => {
  writeFileSync(scratch.path('small.conllu'), SMALL_TREEBANK);
  await scratch.json('induce', 'small.conllu', '--model', 'next-word');
  ({ url } = await scratch.serve());
});
afterAll(() => scratch[Symbol.dispose]());

describe('search', () => {
  test('spans two layers, groups, and writes a concordance that a spreadsheet will not run', async () => {
    const query = 'pattern { V -[obj]-> O in gold } without { V -> O in run }';
    const found = await scratch.json(
      'search',
      'small',
      query,
      '--group-by',
      'V.lemma',
      '--limit',
      '1',
      '-o',
      'lines.csv',
    );
    expect(found).toMatchObject({
      matches: 2,
      groups: [
        { value: 'chase', matches: 1 },
        { value: 'eat', matches: 1 },
      ],
      results: [{ sentence: 1, id: 'one', left: 'The dog', match: 'chased a cat', right: '.' }],
    });
    expect(read('lines.csv')).toContain("2,two,Cats don't,eat =SUM(A1),,eat,4,'=SUM(A1),5,eat");
  });

  test('says on one line where a query is wrong', async () => {
    const { code, stderr } = await scratch.run('search', 'small', 'pattern { X [upos NOUN] }');
    expect(code).toBe(1);
    expect(stderr).toMatch(/^coppice: .*column 19 .*expected a comma or \].*\n$/);
  });
});

describe('corrections', () => {
  const target = { corpusId: 1, layerId: GOLD, sentenceId: 1 };
  const exported = async (...flags) => (
    await scratch.json('export', 'small', '-o', 'out.conllu', ...flags),
    read('out.conllu')
  );
  const matches = async (layerId, query) =>
    (
      await call('listing.order', {
        view: { corpusId: 1, layerId },
        listing: { search: { query } },
      })
    ).matches;

  test('gold comes back with only the edited cells changed, and search follows each edit', async () => {
    const { layerId } = await call('corrections.edit', {
      target,
      edit: { kind: 'attach', word: 4, head: 2 },
    });
    expect(await matches(layerId, 'pattern { X [lemma=kitten] }')).toBe(0);
    await call('corrections.edit', {
      target,
      edit: { kind: 'field', word: 5, field: 'lemma', value: 'kitten' },
    });
    expect(await matches(layerId, 'pattern { X [lemma=kitten] }')).toBe(1);
    expect(await matches(GOLD, 'pattern { X [lemma=kitten] }')).toBe(0);

    const corrected = SMALL_TREEBANK.replace('_\t5\tdet', '_\t2\tdet').replace(
      'cat\tcat',
      'cat\tkitten',
    );
    expect(await exported()).toBe(corrected);
    expect(await exported('--uncorrected')).toBe(SMALL_TREEBANK);
    const outdated = await call('listing.order', {
      view: { corpusId: 1, layerId },
      listing: { kind: 'outdated' },
    });
    expect(outdated.positions).toEqual([0]);

    for (const step of ['undo', 'undo']) await call(`corrections.${step}`, { corpusId: 1 });
    expect(await exported()).toBe(SMALL_TREEBANK);
    await call('corrections.redo', { corpusId: 1 });
    await call('corrections.remark', { target, flagged: true });
    expect(await call('corrections.redo', { corpusId: 1 })).toBeNull();
  });

  test('a change by another process is noticed, and a stale tree is not scored', async () => {
    const view = { corpusId: 1, layerId: RUN, referenceId: GOLD };
    const scored = async () =>
      (await call('comparison.analysis', { view })).breakdowns.all[0].words;
    expect(await scored()).toBe(12);
    expect(
      (await call('listing.order', { view, listing: { sort: 'errors', ascending: true } }))
        .positions[0],
    ).toBe(2);
    const other = new Workspace(scratch.workspace);
    other.run('UPDATE trees SET stale = 1 WHERE layer_id = ? AND sentence_id = 3', RUN);
    expect(await scored()).toBe(10);
    expect(await matches(GOLD, 'owls')).toBe(0);
    other.run(`UPDATE sentences SET conllu = replace(conllu, 'Birds', 'Owls')`);
    other.run('UPDATE corpora SET revision = revision + 1');
    other.close();
    expect(await matches(GOLD, 'owls')).toBe(1);
  });
});

describe('figures', () => {
  const AWKWARD = [
    '[a',
    '&',
    '%',
    '_x_',
    '#',
    '\\',
    '{',
    '}',
    '|b|',
    '$^~',
    '<i>',
    '--',
    '\\&',
    'é',
  ];
  const chain = (forms) =>
    conllu(
      forms
        .map((form, index) => `${index + 1} ${form} _ ${form} _ _ ${index} ${form} _ _`)
        .join('\n'),
    );

  function compile(engine, name) {
    const { status, stdout } = spawnSync(
      engine,
      ['-interaction=nonstopmode', '-halt-on-error', name],
      { cwd: scratch.folder, encoding: 'utf8' },
    );
    expect(status, stdout).toBe(0);
  }

  test('SVG is well formed, and holds the words as text', async () => {
    writeFileSync(scratch.path('awkward.conllu'), chain(AWKWARD));
    await scratch.json('convert', 'awkward.conllu', 'awkward.svg');
    const texts = [];
    const parser = new SaxesParser();
    parser.on('text', (text) => texts.push(text));
    parser.write(read('awkward.svg')).close();
    expect(texts).toEqual(expect.arrayContaining(AWKWARD));
  });

  test.skipIf(!findOnPath('pdflatex') || !findOnPath('pdftotext'))(
    'TeX compiles, and prints its special characters',
    async () => {
      writeFileSync(scratch.path('awkward.conllu'), chain(AWKWARD));
      await scratch.json('induce', 'awkward.conllu', '--model', 'next-word');
      await scratch.json(
        'export',
        'awkward',
        '--layer',
        'next-word-2',
        '--compare',
        'gold',
        '-o',
        'awkward.tex',
      );
      compile('pdflatex', 'awkward.tex');
      const printed = spawnSync('pdftotext', ['-raw', 'awkward.pdf', '-'], {
        cwd: scratch.folder,
        encoding: 'utf8',
      }).stdout;
      expect(printed.split(/\s+/)).toEqual(expect.arrayContaining([...AWKWARD, 'gold']));
    },
  );

  test.skipIf(!findOnPath('xelatex'))(
    'other scripts and crossing arcs compile with XeLaTeX',
    async () => {
      const crossing = chain(['ספר', '書&', 'λόγος', '[%'])
        .replace('_\t2\t', '_\t1\t')
        .replace('_\t3\t', '_\t2\t');
      writeFileSync(scratch.path('scripts.conllu'), crossing);
      await scratch.json('convert', 'scripts.conllu', 'scripts.tex');
      compile('xelatex', 'scripts.tex');
      scratch.write('fontless.tex', read('scripts.tex').replaceAll('Noto Serif CJK', 'Absent'));
      expect(() => compile('xelatex', 'fontless.tex')).toThrow(/Missing character/);
    },
  );
});
