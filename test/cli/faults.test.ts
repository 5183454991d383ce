import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FaultTrials } from '../../bench/fault-trials.ts';
import { findOnPath } from '../../bin/programs.js';
import { SAMPLE, Scratch, until } from '../support/coppice.ts';
import { fixturePath } from '../support/sentences.ts';

const isLinux = process.platform === 'linux';
const ENDLESS = {
  model: 'dmv',
  options: { iterations: 1000 },
  seed: 1,
  train: { corpusId: 1 },
  parse: { corpusId: 1 },
};
const workersOf = ({ pid }) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);

test.skipIf(!findOnPath('prlimit') || !findOnPath('setsid'))(
  'kills, a full disk and two writers lose nothing',
  async () => {
    const trials = new FaultTrials(2);
    using scratch = trials.scratch;
    await trials.run(3);
    expect(trials.counts.acknowledgedEdits).toBeGreaterThan(0);
    expect((await scratch.json('list')).corpora).toHaveLength(1);
  },
);

test('each mistake gives one line, whatever a worker prints, and leaves the workspace as it was', async () => {
  using scratch = new Scratch();
  const noise = scratch.write(
    'noise.cjs',
    `if (process.send) { console.log('out'); console.error('err'); }`,
  );
  await scratch.json('import', fixturePath('words.csv'));
  const before = await scratch.json('list');
  scratch.write('bad.conllu', `${readFileSync(fixturePath('tricky.conllu'))}1\tonly\n`);
  scratch.write('empty.conllu', '');
  scratch.write('latin.txt', Buffer.from('Un café.', 'latin1'));
  scratch.write('cut.conllu.gz', readFileSync(SAMPLE).subarray(0, 50_000));
  const mistakes = {
    'import bad.conllu': /bad\.conllu, line 20: it has 2 columns/,
    'induce empty.conllu --model dmv': /empty\.conllu: It holds no sentences/,
    'import latin.txt': /latin\.txt: .*not UTF-8.*--encoding/,
    'import cut.conllu.gz': /cut short/,
    'import missing.conllu': /no such file/,
    'import latin.txt --name words': /already a corpus/,
    'induce words --model dmv --set speed=9': /no option "speed"/,
    'induce words --sed 3': /unknown option '--sed'/,
    'convert bad.conllu bad.conllu': /also an input/,
    'model import latin.txt': /not a Coppice model/,
  };
  for (const [command, message] of Object.entries(mistakes)) {
    const { code, stdout, stderr } = await scratch.start(command.split(' '), {
      NODE_OPTIONS: `--require ${noise}`,
    }).ended;
    expect([code, stdout], command).toEqual([1, '']);
    expect(stderr).toMatch(/^coppice: .*\n$/);
    expect(stderr).toMatch(message);
  }
  expect(await scratch.json('list')).toEqual(before);
});

test.skipIf(!isLinux)(
  'a run survives a cancel, a killed worker and a closed window, and can be resumed',
  async () => {
    using scratch = new Scratch();
    await scratch.json('import', SAMPLE);
    const { call, child, ended } = await scratch.serve();
    const status = async () => (await call('runs.list', {}))[0].status;
    const { jobId, runId } = await call('runs.start', ENDLESS);
    await until(async () => (await status()) === 'running');
    await expect(call('runs.resume', { runId })).rejects.toThrow(/still running/);
    expect((await scratch.json('list')).runs[0].status).toBe('running');
    await call('jobs.cancel', { jobId });
    expect([await status(), workersOf(child)]).toEqual(['cancelled', []]);

    const resumed = await call('runs.resume', { runId });
    process.kill(Number(workersOf(child)[0]), 'SIGKILL');
    await expect(call('jobs.result', resumed)).rejects.toThrow(/worker process died.*intact/);
    expect(await status()).toBe('interrupted');

    await call('runs.resume', { runId });
    child.kill('SIGTERM');
    await ended;
    expect((await scratch.json('list')).runs).toMatchObject([
      { status: 'interrupted', layers: [] },
    ]);
  },
);

test('a run that is killed after a checkpoint continues to the same trees, curve and notes', async () => {
  using scratch = new Scratch();
  const training = ['induce', SAMPLE, '--model', 'dmv', '--set', 'iterations=15'];
  const whole = await scratch.json(...training, '-o', 'whole.conllu');
  const { call } = await scratch.serve();
  const { child, ended } = scratch.start(training);
  await until(async () => (await call('runs.curve', { runId: 2 })).length > 1);
  child.kill('SIGKILL');
  await ended;
  const resumed = await scratch.json('resume', 'dmv-2', '-o', 'resumed.conllu');
  expect(readFileSync(scratch.path('resumed.conllu'), 'utf8')).toBe(
    readFileSync(scratch.path('whole.conllu'), 'utf8'),
  );
  expect(resumed.notes).toEqual(whole.notes);
  expect(await call('runs.curve', { runId: 2 })).toEqual(await call('runs.curve', { runId: 1 }));
});
