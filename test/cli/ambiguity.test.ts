import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findOnPath } from '../../bin/programs.js';
import { pizzaCorpus, TEST_CASES, TRAINING_CASES } from '../support/attachments.ts';
import { Scratch } from '../support/coppice.ts';

test('attach scores and explains on files of cases', async () => {
  using scratch = new Scratch();
  const files = [scratch.write('training', TRAINING_CASES), scratch.write('test', TEST_CASES)];
  expect(await scratch.json('attach', ...files, '--method', 'back-off')).toMatchObject({
    accuracy: 75,
    correct: 3,
    scored: 4,
  });
  const { stdout } = await scratch.run(
    'attach',
    ...files,
    '--rules',
    '--explain',
    'Put jam on toast.',
    '-o',
    'out.csv',
  );
  expect(stdout).toMatch(
    /noun +50\.00.*P\(on \| put\).*1\. To the verb if the preposition is “on” \(\+2 −0\)/s,
  );
  expect(readFileSync(scratch.path('out.csv'), 'utf8')).toContain('4,read,book,on,birds,noun,');
});

test('attach scores the layers of a corpus beside the methods', async () => {
  using scratch = new Scratch();
  await scratch.json('import', scratch.write('pizza.conllu', pizzaCorpus()));
  await scratch.json('import', scratch.write('low.conllu', pizzaCorpus('N')), '--into', 'pizza');
  const { scores, notes } = await scratch.json('attach', 'pizza', 'pizza');
  expect(notes).toEqual([expect.stringContaining('cross-validated in 5 parts')]);
  expect(Object.fromEntries(scores.map(({ title, accuracy }) => [title, accuracy]))).toMatchObject({
    'Backing off': 100,
    'Always the noun': 50,
    low: 50,
  });
  const other = await scratch.json('attach', 'pizza.conllu', 'pizza:low', '--method', 'noun');
  expect(other.accuracy).toBe(100);
});

test('readings and reduce give the lecture’s results', async () => {
  using scratch = new Scratch();
  const { readings } = await scratch.json('readings', 'Every student takes a course.');
  expect(readings.map(({ formula }) => formula)).toEqual([
    '∀x.(student(x) ⇒ ∃y.(course(y) ∧ take(x, y)))',
    '∃y.(course(y) ∧ ∀x.(student(x) ⇒ take(x, y)))',
  ]);
  expect((await scratch.json('reduce', String.raw`(\f.\x.(f(x))(x+1))(\y.\z.y^z)(2)`)).result).toBe(
    '8',
  );
});

test('a mistake gets one line', async () => {
  using scratch = new Scratch();
  scratch.write('bad', `${TEST_CASES}11 eat pizza\n`);
  scratch.write('bare', TEST_CASES.replace(/ [VN]$/gm, ''));
  scratch.write('free.sem', "# mine\nS -> 'a' : red(x)");
  for (const [args, message] of [
    [['attach', 'bad', 'bad'], /bad, line 5: .* is no case/],
    [['attach', 'bare', 'bare', '--method', 'back-off'], /learns from answers/],
    [['readings', 'Every cat screams'], /does not have the word "cat".*--grammar/],
    [['readings', 'a', '--grammar', 'free.sem'], /free\.sem, line 2: The variable x is free/],
    [['reduce', '(λx.x x)(λx.x x)'], /never stops/],
  ]) {
    const { code, stderr } = await scratch.run(...args);
    expect([code, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(message)]]);
  }
});

test.for([
  ['pdflatex', String.raw`[a] a,b x=y & 5% _x_ #1 \end{forest} $^~ <i> é`],
  ['xelatex', 'λόγος собака 犬 שלום'],
])('%s compiles readings, whatever the words', async ([program, text], { skip }) => {
  skip(!findOnPath(program) || !findOnPath('pdftotext'));
  using scratch = new Scratch();
  const words = text.split(' ');
  const { grammar } = await scratch.json('readings', '--print-grammar');
  scratch.write('own.sem', `${grammar}IV -> ${words.map((word) => `'${word}'`).join(' ')}`);
  const run = (name, ...args) => spawnSync(name, args, { cwd: scratch.folder, encoding: 'utf8' });
  await scratch.json(
    'readings',
    `two dogs of every man ${text}`,
    '--grammar',
    'own.sem',
    '--reading',
    '2',
    '-o',
    'r.tex',
  );
  const { status, stdout } = run(program, '-interaction=nonstopmode', '-halt-on-error', 'r.tex');
  expect(status, stdout).toBe(0);
  const printed = run('pdftotext', '-raw', 'r.pdf', '-').stdout;
  for (const word of ['retrieved', ...(program === 'pdflatex' ? words : [])])
    expect(printed).toContain(word);
});
