import { parse } from 'csv-parse/sync';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Scratch } from '../support/coppice.ts';
import { writeBracketSample, writeSample } from '../support/tiny-experiment.ts';

const words = (text) => text.split(' ');

test('layers vote for arcs or brackets, without those that lack a sentence, and gold only if asked', async () => {
  using scratch = new Scratch();
  const run = (text) => scratch.json(...words(text));
  await scratch.json('import', writeSample(scratch.path('a.conllu')), '--split', '50/25/25');
  const next = await run('induce a --model next-word');
  await run('induce a --model next-word');
  await run('induce a --parse a@test --model previous-word');

  const arcs = await run('consensus a previous-word-3 next-word-1 next-word-2');
  expect(arcs).toMatchObject({ layer: 'consensus', structure: 'dependency', uas: next.uas });
  expect(arcs).toMatchObject({ sentences: 40, short: 30, alone: 0, tied: 0 });
  const brackets = await run('consensus a@test next-word-1 previous-word-3 --brackets --name b');
  expect(brackets).toMatchObject({
    structure: 'bracket',
    sentences: 10,
    short: 0,
    protocol: 'induction',
  });
  expect(brackets.tied).toBeGreaterThan(0);
  expect((await run('score a@test a@test:b')).f1).toBe(brackets.f1);

  const refusal = async (text) => (await scratch.run(...words(text))).stderr;
  expect(await refusal('consensus a gold b')).toContain('--with-gold');
  const informed = await run('consensus a gold next-word-1 --with-gold');
  expect(informed).toMatchObject({ layer: 'consensus-with-gold', scores: [] });
  expect(await refusal('consensus a consensus-with-gold b')).toContain('holds gold trees');
  expect(await refusal('consensus a@dev next-word-1 b')).toContain('No sentence has a tree in two');
});

test('the table scores both lengths of one run, lets the models vote, and reuses its cells', async () => {
  using scratch = new Scratch();
  const run = (text) => scratch.json(...words(text));
  writeBracketSample(scratch.path('a|b.mrg'));
  const first = await run('table a|b.mrg --models ccm --seeds 1 --jobs 1');
  expect(first.rows.map(({ name }) => name)).toEqual(
    words('left-branching random-binary right-branching ccm upper-bound'),
  );

  const more = 'table a|b.mrg --models ccm,dep-pcfg --seeds 2';
  expect(await run(`${more} --dry-run`)).toMatchObject({ runs: 6, reused: 4 });
  const { rows, name } = await run(`${more} -o t.csv`);
  const row = Object.fromEntries(rows.map((each) => [each.name, each]));
  expect(row.ccm.runs).toEqual(first.rows[3].runs);
  expect(row.ccm.trainingSeconds).toBeGreaterThan(0);
  expect(row.ccm.peakMegabytes).toBeGreaterThan(20);
  const seeds = row['random-binary'].runs.map(({ f1 }) => f1);
  expect(row['random-binary'].all.best).toBe(Math.max(...seeds));
  expect(row['random-binary'].all.spread).toBeCloseTo(Math.abs(seeds[0] - seeds[1]) / Math.SQRT2);

  const [ccm, pcfg] = [row.ccm, row['dep-pcfg']].map(({ runs }) => runs[0].name);
  const short = await run(`score a|b.mrg ${ccm} --max-length 10`);
  expect([row.ccm.short.mean, row['upper-bound'].short.mean]).toEqual([
    short.f1,
    short.baselines['upper-bound'],
  ]);
  expect(row.ccm.all.mean).not.toBe(short.f1);
  const voted = await run(`consensus a|b.mrg ${ccm} ${pcfg}`);
  expect(row.consensus.runs).toMatchObject([{ voters: 2, f1: voted.f1 }]);

  const { stdout } = await scratch.run('experiments', 'show', name);
  expect(stdout).toMatch(/^Unlabelled F1 on a\\\|b:\n\n\| Model /);
  expect(stdout).toMatch(new RegExp(`\\| CCM.* ${short.f1.toFixed(1)} \\|.* 71\\.9 \\|`));
  expect(stdout).toMatch(/not comparable.* they read punctuation/);
  const records = parse(readFileSync(scratch.path('t.csv')), { columns: true, bom: true });
  expect(records.map(({ kind }) => kind)).toEqual(
    words('baseline baseline baseline baseline model model consensus bound'),
  );

  await scratch.json('experiments', 'remove', name);
  const [{ layers }] = (await run('list')).corpora;
  expect(layers.filter(({ kind }) => kind === 'consensus').map((layer) => layer.name)).toEqual([
    'consensus',
  ]);
  writeSample(scratch.path('bare.conllu'), { withGold: false });
  expect((await scratch.run('table', 'bare.conllu')).stderr).toContain('has no gold trees');
});

test.skipIf(spawnSync('pdflatex', ['--version']).error)('the table compiles as LaTeX', async () => {
  using scratch = new Scratch();
  writeBracketSample(scratch.path('a|b.mrg'));
  await scratch.json(...words('table a|b.mrg --models ccm --seeds 2 -o t.tex'));
  expect(spawnSync('pdflatex', ['-halt-on-error', 't.tex'], { cwd: scratch.folder }).status).toBe(
    0,
  );
});
