import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { SAMPLE, Scratch } from '../support/coppice.ts';
import { fastestBackend } from '../support/tensors.ts';

const SMALL = ['size=8', 'epochs=1', 'batch=4', 'maxLength=8', 'minWords=0'].flatMap((setting) => [
  '--set',
  setting,
]);
const TEXT = `${gunzipSync(readFileSync(SAMPLE)).toString().split('\n\n').slice(0, 200).join('\n\n')}\n\n`;

function withCorpus() {
  const scratch = new Scratch();
  writeFileSync(scratch.path('gold.conllu'), TEXT);
  return scratch;
}

test('blanking the training trees leaves the output as it was', async () => {
  using scratch = withCorpus();
  const blanked = TEXT.replace(/^(\d+(?:\t[^\t]*){5})\t[^\t]*\t[^\t]*/gm, '$1\t_\t_');
  expect(blanked).not.toMatch(/\tnsubj\t/);
  writeFileSync(scratch.path('blank.conllu'), blanked);
  const outputs = [];
  for (const name of ['gold', 'blank']) {
    await scratch.json('induce', `${name}.conllu`, '-o', `${name}-out.conllu`, ...SMALL);
    outputs.push(readFileSync(scratch.path(`${name}-out.conllu`), 'utf8'));
  }
  expect(outputs[0]).toMatch(/\t0\troot\t/);
  expect(outputs[1]).toBe(outputs[0]);
});

test('without a binding, training runs on WebAssembly and says so', async () => {
  using scratch = withCorpus();
  const args = ['induce', 'gold.conllu', '--set', 'stack=lstm', ...SMALL];
  const { stdout } = await scratch.start(args, { COPPICE_TFJS_NODE: scratch.path('none') }).ended;
  expect(stdout).toMatch(/on WebAssembly/);
  expect(Number(/UAS ([\d.]+)/.exec(stdout)[1])).toBeGreaterThan(70);
});

test.runIf(fastestBackend === 'native' && availableParallelism() > 1)(
  'a wide run takes two threads, unless told otherwise, and records them',
  async () => {
    using scratch = withCorpus();
    const threadsOf = async (size, env) => {
      const untrained = [`size=${size}`, 'start=none', 'epochs=0', 'decoderEpochs=0'];
      const args = ['induce', 'gold.conllu', ...untrained.flatMap((each) => ['--set', each])];
      const { stdout } = await scratch.start([...args, '--json'], { TF_NUM_INTRAOP_THREADS: env })
        .ended;
      return JSON.parse(stdout).threads;
    };
    expect([await threadsOf(8), await threadsOf(384), await threadsOf(8, '3')]).toEqual([1, 2, 3]);
  },
);

test('a loss that turns NaN gives one line, and leaves no layer', async () => {
  using scratch = withCorpus();
  const { code, stderr } = await scratch.run(
    'induce',
    'gold.conllu',
    '--set',
    'decoderRate=1e30',
    ...SMALL,
  );
  expect(code).toBe(1);
  expect(stderr).toMatch(/^coppice: Training diverged[^\n]*\n$/);
  const { corpora, runs } = await scratch.json('list');
  expect(corpora[0].layers.map(({ name }) => name)).toEqual(['gold']);
  expect(runs[0].status).toBe('failed');
});

test('urnng starts from an induced layer, and never from gold', async () => {
  using scratch = withCorpus();
  await scratch.json('import', 'gold.conllu', '--name', 'bank');
  await scratch.json('induce', 'bank', '--model', 'left-branching');
  const from = (layer) => [
    ...['induce', 'bank', '--model', 'urnng', '--set', `startLayer=${layer}`],
    ...['--set', 'epochs=0', '--set', 'decoderEpochs=0', '--set', 'punctuation=0'],
  ];
  await scratch.json(...from('left-branching-1'), '-o', 'urnng.ptb');
  await scratch.run('export', 'bank', '--layer', 'left-branching-1', '-o', 'left.ptb');
  expect((await scratch.json('score', 'left.ptb', 'urnng.ptb')).f1).toBeGreaterThan(95);
  expect((await scratch.run(...from('gold'))).stderr).toMatch(/holds gold trees/);
  expect((await scratch.run(...from('other'))).stderr).toMatch(/has no layer/);

  await scratch.json('consensus', 'bank', 'gold', 'left-branching-1', '--with-gold');
  const vary = 'startLayer=left-branching-1,consensus-with-gold';
  const planned = await scratch.run(
    'ablate',
    'bank',
    '--model',
    'urnng',
    '--vary',
    vary,
    '--dry-run',
  );
  expect(planned.stderr).toMatch(/"consensus-with-gold" holds gold trees/);
});
