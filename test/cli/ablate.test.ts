import { parse } from 'csv-parse/sync';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { Scratch } from '../support/coppice.ts';
import { TINY_VAE, writeSample } from '../support/tiny-experiment.ts';

const words = (text) => text.split(' ');
const runNames = ({ cells }) => cells.flatMap(({ runs }) => runs.map(({ name }) => name));
const scores = ({ cells }) => cells.flatMap(({ runs }) => runs.map(({ uas }) => uas));

test('runs a grid on two corpora, reuses what matches, and keeps out of the lists', async () => {
  using scratch = new Scratch();
  ['a', 'b', 'c'].forEach((name, at) =>
    writeSample(scratch.path(`${name}.conllu`), { first: 40 * at }),
  );
  const first = await scratch.json(
    ...words('ablate a.conllu b.conllu --parse c.conllu --parse b.conllu --seeds 2'),
    ...words('--vary model=next-word,random'),
  );
  expect(first.cells.map(({ corpus, options }) => `${corpus} ${options.model}`)).toEqual([
    'a next-word',
    'a random',
    'b next-word',
    'b random',
  ]);
  expect(first.cells[2].runs[0].uas).toBe(first.corpora[1].gold.baselines['next-word']);
  expect(first.cells[0].runs[0].stability).toBe(100);
  expect(first.cells[1].runs[0].stability).toBeLessThan(70);
  const alone = await scratch.json(...words('induce a --parse c --model random --seed 2'));
  expect(first.cells[1].runs[1]).toMatchObject({ seed: 2, status: 'done', uas: alone.uas });

  const again = (more) => scratch.json(...words(`ablate a --vary model=random ${more}`));
  const reused = async (more) => (await again(`${more} --dry-run`)).reused;
  expect([await reused('--parse c --seeds 3'), await reused('--parse b')]).toEqual([2, 0]);
  const second = await again('--parse c --seeds 2 --name second');
  expect(runNames(second)).toEqual(runNames(first).slice(2, 4));

  expect((await scratch.json('list')).runs.map(({ name }) => name)).toEqual([alone.run]);
  expect((await scratch.run('list')).stdout).toContain('layers: gold, 4 of experiments');
  await scratch.json('experiments', 'remove', first.name);
  expect(scores(await scratch.json('experiments', 'show', 'second'))).toEqual(scores(second));
  const { corpora } = await scratch.json('list');
  expect(corpora.flatMap(({ layers }) => layers.filter((l) => l.isOfExperiment))).toHaveLength(2);

  await scratch.json('tags', 'a', 'ADJ=NOUN');
  expect(await reused('--parse c')).toBe(0);
  expect((await scratch.run('experiments', 'continue', 'second')).stderr).toMatch(/have changed/);
});

test('a run is reused only with the same split and resolved options', async () => {
  using scratch = new Scratch();
  const files = ['train', 'dev'].map((split, at) =>
    writeSample(scratch.path(`x-${split}.conllu`), { first: 40 * at }),
  );
  await scratch.json('import', ...files, '--name', 'x');
  const ablate = (rest) => scratch.json(...words(`ablate --model dmv --seeds 1 ${rest}`));
  await ablate('x --parse x@dev --vary iterations=1');
  const reused = async (rest) => (await ablate(`${rest} --dry-run`)).reused;
  expect(
    await Promise.all([
      reused('x@train --parse x@dev --set iterations=1.0 --vary priors=ud,none'),
      reused('x@dev --parse x@dev --vary iterations=1'),
      reused('x --parse x@train --vary iterations=1'),
    ]),
  ).toEqual([1, 0, 0]);
});

test('a cell that fails is shown as failed, and the others finish', async () => {
  using scratch = new Scratch();
  writeSample(scratch.path('a.conllu'), { count: 300, withGold: false });
  const tiny = Object.entries(TINY_VAE).flatMap(([key, value]) => ['--set', `${key}=${value}`]);
  const { name, cells } = await scratch.json(
    ...words('ablate a.conllu --vary decoderRate=1e30,0.003 --seeds 1'),
    ...tiny,
  );
  const [failed, done] = cells.map(({ runs }) => runs[0]);
  expect(failed).toMatchObject({ status: 'failed', error: expect.stringMatching(/diverged/) });
  expect(done.perplexity).toBeGreaterThan(1);
  expect(done.uas).toBeUndefined();
  expect((await scratch.run('experiments', 'show', name)).stdout).toMatch(/Perplexity[^]*failed/);
});

test('after a crash, the same command makes only the runs that are missing', async () => {
  using scratch = new Scratch();
  writeSample(scratch.path('a.conllu'));
  const command = words('ablate a.conllu --vary model=random,priors --seeds 3 --jobs 1');
  const { child, ended } = scratch.start(command);
  child.stderr.on('data', (text) => /2 of 6/.test(text) && child.kill('SIGKILL'));
  await ended;
  const cut = await scratch.json('experiments', 'show', 'model');
  const whole = await scratch.json(...command);
  expect([cut.status, whole.status, whole.done, whole.name]).toEqual([
    'stopped',
    'finished',
    6,
    'model',
  ]);
  expect(runNames(whole)).toEqual(expect.arrayContaining(runNames(cut).filter(Boolean)));
});

test('exports CSV, SVG, LaTeX and a file that reruns it elsewhere', async ({ annotate }) => {
  using scratch = new Scratch();
  using elsewhere = new Scratch();
  const NAME = '=a_b & <c> 5% #1';
  const file = writeSample(scratch.path('a.conllu'));
  await scratch.json('import', file, '--name', NAME);
  const result = await scratch.json(
    ...['ablate', NAME, ...words('--model dmv --vary iterations=1,3 --seeds 2')],
    ...words('-o r.csv -o r.svg -o r.tex -o r.coppice-experiment'),
  );
  const read = (name) => readFileSync(scratch.path(name), 'utf8');

  const records = parse(read('r.csv'), { columns: true, bom: true });
  expect(records.map(({ uas }) => Number(uas))).toEqual(scores(result));
  expect(records[2]).toMatchObject({ train: `'${NAME}`, iterations: '3', seed: '1' });

  const texts = [];
  const xml = new SaxesParser({ xmlns: true });
  xml.on('text', (text) => texts.push(text));
  xml.write(read('r.svg')).close();
  expect(texts.join('')).toContain(NAME);
  expect(texts).toContain(`${scores(result)[0].toFixed(1)} ± 0.0`);

  const plan = scratch.path('r.coppice-experiment');
  expect((await elsewhere.run('ablate', '--plan', plan)).stderr).toMatch(/lacks the files of =a_b/);
  await elsewhere.json('import', file, '--name', 'renamed');
  expect(scores(await elsewhere.json('ablate', '--plan', plan))).toEqual(scores(result));

  const tex = spawnSync('pdflatex', words('-halt-on-error r.tex'), { cwd: scratch.folder });
  if (tex.error) await annotate('pdflatex is missing, so the table was not compiled.', 'warning');
  else expect(tex.status, `${tex.stdout}`).toBe(0);
});

test('mistakes get one line, before any work', async () => {
  using scratch = new Scratch();
  writeSample(scratch.path('a.conllu'));
  writeFileSync(scratch.path('cut.coppice-experiment'), '{\n"name": "cut off');
  const many = Array.from({ length: 90 }, (_, at) => at + 2).join();
  const mistakes = {
    '': /Say what to vary/,
    '--vary encoder': /KEY=A,B/,
    '--vary encoder=cnn': /encoder must be one of/,
    [`--vary size=${many} --vary batch=${many}`]: /24,300 runs.*at most 1,000/,
    '--hypothesis a --parse a.conllu --parse a.conllu': /once for each/,
    '--hypothesis a -o out.xlsx': /\.csv, \.svg, \.tex/,
    '--plan cut.coppice-experiment': /cut.coppice-experiment: this is not an experiment file/,
  };
  for (const [rest, message] of Object.entries(mistakes)) {
    const { code, stderr } = await scratch.run(...words(`ablate a.conllu ${rest}`.trim()));
    expect([code, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(message)]]);
  }
  expect((await scratch.json('list')).corpora).toEqual([]);
});
