import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Workspace } from '../../src-main/store/workspace.ts';
import { Scratch, until } from '../support/coppice.ts';
import { hasSlurm, OneNodeSlurm } from '../support/slurm.ts';
import { TINY_VAE, writeSample } from '../support/tiny-experiment.ts';

const words = (text) => text.split(' ');
const runsOf = ({ cells }) => cells.flatMap(({ runs }) => runs);
const statuses = (report) => runsOf(report).map(({ status }) => status);
const CHAINS = words(
  'ablate a.conllu --vary model=next-word,previous-word --seeds 1 --name chains',
);

/** Every run's trees, with their confidences. */
function storedTrees(scratch) {
  const workspace = new Workspace(scratch.workspace);
  const rows = workspace.all(`SELECT request, backend, threads, sentence_id, tree
    FROM trees JOIN layers ON layers.id = layer_id JOIN runs ON runs.id = run_id
    ORDER BY request, sentence_id`);
  workspace.close();
  return rows;
}

test('says what is missing or misplaced, before it imports anything', async () => {
  using scratch = new Scratch();
  writeSample(scratch.path('a.conllu'));
  const refusal = async (...more) =>
    (await scratch.start([...CHAINS, ...more], { PATH: scratch.folder }).ended).stderr;
  expect(await refusal('--slurm')).toMatch(/^coppice: Slurm’s sbatch is not on the PATH.*\n$/);
  expect(await refusal('--slurm', '--', '--array=1-3')).toContain('Leave out sbatch’s --array=1-3');
  expect(await refusal('--', '--time=5')).toContain('Add --slurm');
  expect(readdirSync(scratch.folder)).toEqual(['a.conllu']);
});

describe.skipIf(process.platform === 'win32')('with stand-ins for Slurm’s commands', () => {
  function submitting(scratch, more, env = {}) {
    const answers = { sbatch: '7', scontrol: 'MaxArraySize = 10' };
    for (const [name, answer] of Object.entries(answers))
      chmodSync(scratch.write(name, `#!/bin/sh\necho '${answer}'\n`), 0o755);
    const args = [...CHAINS, '--slurm', '--detach', ...more];
    return scratch.start(args, { PATH: scratch.folder, ...env }).ended;
  }

  test('the command that it suggests can be pasted, whatever the name', async () => {
    using scratch = new Scratch();
    writeSample(scratch.path('a.conllu'));
    const { stdout } = await submitting(scratch, ['--name', `Kim's $5 grid`]);
    expect(stdout).toContain(`coppice experiments show 'Kim'\\''s $5 grid'`);
  });

  test('a submission that is cut off leaves no copy of the corpus behind', async () => {
    using scratch = new Scratch();
    await scratch.json('import', writeSample(scratch.path('a.conllu')));
    const gate = scratch.write(
      'gate.cjs',
      `if (process.send) {
        require('node:fs/promises').rename = () => process.kill(process.pid, 'SIGKILL');
        require('node:module').syncBuiltinESMExports();
      }`,
    );
    mkdirSync(scratch.path('temporary'));
    const env = { NODE_OPTIONS: `--require=${gate}`, TMPDIR: scratch.path('temporary') };
    expect((await submitting(scratch, [], env)).stderr).toMatch(/Copying the corpora.*died/);
    expect(readdirSync(scratch.path('temporary'))).toEqual([]);
    expect(readdirSync(scratch.path('coppice-slurm'))).toEqual([]);
  });
});

describe.skipIf(!hasSlurm)('on a real Slurm', () => {
  let slurm;
  beforeAll(async () => void (slurm = await OneNodeSlurm.start({ MaxArraySize: 2 })));
  afterAll(() => slurm?.stop());

  class OnSlurm extends Scratch {
    /** A profile may hold filters like this one. */
    env = { ...slurm.env, SQUEUE_NAMES: 'another', SCANCEL_NAME: 'another' };

    start(args, env = {}) {
      return super.start(args, { ...this.env, ...env });
    }

    async json(...args) {
      const { code, stdout, stderr } = await this.run('--json', ...args);
      if (code !== 0) throw new Error(stderr);
      return JSON.parse(stdout);
    }
  }

  const slowly = (probe) => until(() => setTimeout(200).then(probe));
  const drained = () => slowly(() => slurm.queue().length === 0);
  const release = () => slurm.run('scontrol', 'release', [...new Set(slurm.queue('%F'))].join());

  test('gives the trees of a local run, in two arrays, without the workspace', async () => {
    using scratch = new OnSlurm();
    using local = new Scratch();
    const corpus = writeSample(scratch.path('a.conllu'));
    const settings = Object.entries(TINY_VAE).flatMap(([key, value]) => [
      '--set',
      `${key}=${value}`,
    ]);
    const grid = [
      'ablate',
      corpus,
      ...words('--vary model=rnng-vae,dmv,random --seeds 1'),
      ...settings,
    ];
    const folder = scratch.path(`it's "100%j" $HOME \`날\``);
    const submitted = await scratch.json(
      ...[...grid, '--slurm', '--detach', '--jobs', '2', '--slurm-folder', folder],
      ...['--', '--hold', '--export=NONE', '--comment', `a "b" c's`],
    );
    expect(submitted).toMatchObject({ status: 'running', done: 0 });
    expect(slurm.queue('%K %k').sort()).toEqual([0, 0, 1].map((index) => `${index} a "b" c's`));
    expect(slurm.queue('%E').filter((after) => after.startsWith('afterany:1'))).toHaveLength(1);
    expect((await scratch.run('experiments')).stdout).toMatch(/on Slurm: 3 pending \(JobHeld/);
    expect((await scratch.run(...grid)).stderr).toContain('Slurm has runs of model');

    renameSync(scratch.workspace, scratch.path('away'));
    release();
    const [expected] = await Promise.all([local.json(...grid), drained()]);
    expect(existsSync(scratch.workspace)).toBe(false);
    renameSync(scratch.path('away'), scratch.workspace);
    const files = readdirSync(join(folder, readdirSync(folder)[0]));
    expect(files.filter((name) => name.startsWith('result-'))).toHaveLength(3);

    // A window collects by itself.
    const window = await scratch.serve();
    await slowly(async () => (await window.call('experiments.list', {}))[0].status === 'finished');
    const collected = await window.call('experiments.report', { experimentId: 1 });
    expect(statuses(collected)).toEqual(['done', 'done', 'done']);
    const measured = (report) =>
      runsOf(report).map(({ uas, elbo, logLikelihood }) => [uas, elbo, logLikelihood]);
    expect(measured(collected)).toEqual(measured(expected));
    const trees = storedTrees(local);
    expect(trees).toHaveLength(3 * 40);
    expect(storedTrees(scratch)).toEqual(trees);
    // The model has come back too.
    expect((await scratch.json('parse', runsOf(collected)[0].name, 'a')).uas).toBe(
      runsOf(expected)[0].uas,
    );
  });

  test('a killed task loses only its own cell, which alone is submitted again', async () => {
    using scratch = new OnSlurm();
    writeSample(scratch.path('a.conllu'));
    // Holds the worker of the second task, so that it is surely at work when it is killed.
    const gate = scratch.write(
      'gate.cjs',
      `if (process.send && process.env.SLURM_ARRAY_TASK_ID === '1') {
        require('node:fs').writeFileSync(__dirname + '/held', process.env.SLURM_ARRAY_JOB_ID);
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      }`,
    );
    mkdirSync(scratch.path('node'));
    const { ended } = scratch.start(['--json', ...CHAINS, '--slurm', '--', '--time=7'], {
      NODE_OPTIONS: `--require=${gate}`,
      TMPDIR: scratch.path('node'),
    });
    const array = await until(
      () => existsSync(scratch.path('held')) && readFileSync(scratch.path('held'), 'utf8'),
    );
    slurm.run('scancel', '--signal=KILL', `${array}_1`);
    const first = JSON.parse((await ended).stdout);
    expect(statuses(first)).toEqual(['done', 'failed']);
    expect(runsOf(first)[1].error).toContain(`Slurm task ${array}_1 was cancelled`);

    await scratch.json(...words('experiments continue chains --detach -- --hold'));
    expect(slurm.queue('%K %l')).toEqual(['0 7:00']);
    release();
    const second = await scratch.json(...words('experiments show chains --wait'));
    expect(statuses(second)).toEqual(['done', 'done']);
    expect(runsOf(second)[0].name).toBe(runsOf(first)[0].name);
  });

  test('passes on a refusal, outlives Ctrl-C, survives a damaged result, and cancels', async () => {
    using scratch = new OnSlurm();
    writeSample(scratch.path('a.conllu'));
    const refused = await scratch.run(...CHAINS, ...words('--slurm -- -p nowhere'));
    expect(refused.stderr).toMatch(/^coppice: sbatch refused: invalid partition.*\n$/);
    expect(readdirSync(scratch.path('coppice-slurm'))).toEqual([]);

    const { child, ended } = scratch.start([...CHAINS, ...words('--slurm --jobs 1 -- --hold')]);
    let told = '';
    child.stderr.on('data', (text) => (told += text));
    await until(() => told.includes('Ctrl-C'));
    child.kill('SIGINT');
    expect((await ended).code).toBe(130);
    expect(slurm.queue()).toHaveLength(2);
    expect(slurm.run('scontrol', 'show', 'job', slurm.queue('%F')[0])).toContain(
      'ArrayTaskThrottle=1',
    );

    const [folder] = readdirSync(scratch.path('coppice-slurm'));
    writeFileSync(scratch.path(`coppice-slurm/${folder}/result-0.json.gz`), 'cut short');
    expect(await scratch.json(...words('experiments cancel chains'))).toMatchObject({
      status: 'stopped',
      failed: 1,
    });
    expect(slurm.queue()).toEqual([]);
    rmSync(scratch.path('coppice-slurm'), { recursive: true });
    expect(statuses(await scratch.json(...words('experiments continue chains --local')))).toEqual([
      'done',
      'done',
    ]);
  });
});
