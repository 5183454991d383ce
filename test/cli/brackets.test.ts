import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findOnPath } from '../../bin/programs.js';
import { escapedWord } from '../../src-shared/formats/bracket-notation.ts';
import { GOLD_BRACKETS, PARSED_BRACKETS } from '../support/brackets.ts';
import { Scratch } from '../support/coppice.ts';
import { SMALL_TREEBANK } from '../support/trees.ts';

const scratch = new Scratch();
const read = (name) => readFileSync(scratch.path(name), 'utf8');

beforeAll(async () => {
  scratch.write('gold.mrg', GOLD_BRACKETS);
  scratch.write('parsed.ptb', PARSED_BRACKETS);
  scratch.write('arcs.conllu', SMALL_TREEBANK);
  await scratch.json('import', 'gold.mrg', '--name', 'bank');
  await scratch.json('import', 'parsed.ptb', '--into', 'bank', '--name', 'other');
});
afterAll(() => scratch[Symbol.dispose]());

test('files and layers score alike, and a layer is searched', async () => {
  const ofFiles = await scratch.json('score', 'gold.mrg', 'parsed.ptb', '--protocol', 'evalb');
  expect(ofFiles).toMatchObject({ precision: 80, recall: 80, f1: 80 });
  expect(await scratch.json('score', 'bank', 'bank:other', '--protocol', 'evalb')).toEqual(ofFiles);
  const { matches, results } = await scratch.json('search', 'bank', 'NP << IN', '--layer', 'other');
  expect([matches, results[0].match]).toEqual([1, 'a cat with binoculars']);
});

test('a failed parse is left out of a score, and makes no corpus', async () => {
  scratch.write('failed.ptb', PARSED_BRACKETS.replace(/.*/, '(TOP ())'));
  const score = await scratch.json('score', 'gold.mrg', 'failed.ptb', '--protocol', 'evalb');
  expect(score).toMatchObject({ f1: 100, sentences: 1, leftOut: { withoutTree: 1 } });
  const layer = await scratch.json('import', 'failed.ptb', '--into', 'bank');
  expect(layer.bracketScores).toMatchObject([{ f1: 100, leftOut: { withoutTree: 1 } }]);
  expect((await scratch.run('import', 'failed.ptb')).stderr).toContain(
    'line 1: this tree has no words',
  );
});

test('unbalanced brackets import nothing, and the message names file, line and cause', async () => {
  scratch.write('open.mrg', GOLD_BRACKETS.replace('(. .)) )', '(. .))'));
  const { code, stderr } = await scratch.run('import', 'open.mrg');
  expect(code).toBe(1);
  expect(stderr).toMatch(/open\.mrg.*line 1: .*unbalanced: it lacks 1 closing bracket\.\n$/);
  expect((await scratch.run('list')).stdout).not.toContain('open');
});

test('a dependency model is scored by the brackets that it implies', async () => {
  const run = await scratch.json('induce', 'bank', '--model', 'previous-word', '-o', 'chain.ptb');
  expect(run.f1).toBeCloseTo(run.baselines['right-branching']);
  expect((await scratch.json('score', 'gold.mrg', 'chain.ptb')).f1).toBeCloseTo(run.f1);
});

test('a supervised run says when it is scored on its training sentences', async () => {
  const { stdout } = await scratch.run('train', 'bank', '--model', 'pcfg', '-o', 'pcfg.ptb');
  expect(stdout).toContain('Scored on its own training sentences (2 of 2 sentences)');
  expect(read('pcfg.ptb')).toMatch(/^\( \(S /);
  const name = /Trained (\S+)/.exec(stdout)[1];
  await scratch.json('model', 'export', name, '-o', 'pcfg.coppice-model');
  const imported = await scratch.json('model', 'import', 'pcfg.coppice-model');
  await scratch.json('parse', imported.name, 'bank', '-o', 'again.ptb');
  expect(read('again.ptb')).toBe(read('pcfg.ptb'));
  expect((await scratch.run('train', 'arcs.conllu', '--model', 'pcfg')).stderr).toContain(
    'learns from bracket trees, and arcs has none',
  );
});

test('an experiment measures F1', async () => {
  const { cells } = await scratch.json(
    'ablate',
    'bank',
    '--vary',
    'model=left-branching,right-branching',
    '--seeds',
    '1',
  );
  const { baselines } = await scratch.json('score', 'bank', 'bank');
  expect(cells.map(({ runs }) => runs[0].f1)).toEqual([
    baselines['left-branching'],
    baselines['right-branching'],
  ]);
});

test.skipIf(!findOnPath('pdflatex') || !findOnPath('pdftotext'))(
  'forest compiles, and prints hostile words',
  async () => {
    const words = String.raw`[a ] a,b x=y & % _x_ # \ { } |b| $^~ <i> -- \\ é f(x)`.split(' ');
    const leaves = words.map((word) => `(${escapedWord(word)} ${escapedWord(word)})`);
    scratch.write('hostile.ptb', `( (S&[ (NP,= ${leaves.join(' ')}) (-NONE- *T*-1)))`);
    const { layer } = await scratch.json('induce', 'hostile.ptb', '--model', 'right-branching');
    await scratch.json(
      'export',
      'hostile',
      '--layer',
      layer,
      '--compare',
      'gold',
      '-o',
      'hostile.tex',
    );
    const run = (program, ...args) =>
      spawnSync(program, args, { cwd: scratch.folder, encoding: 'utf8' });
    const { status, stdout } = run(
      'pdflatex',
      '-interaction=nonstopmode',
      '-halt-on-error',
      'hostile.tex',
    );
    expect(status, stdout).toBe(0);
    expect(run('pdftotext', '-raw', 'hostile.pdf', '-').stdout.split(/\s+/)).toEqual(
      expect.arrayContaining([...words, 'S&[', 'NP,=', '*T*-1', 'gold']),
    );
  },
);
