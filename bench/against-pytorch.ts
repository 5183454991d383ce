// Runs bench/speed.ts and the PyTorch baseline by turns, and prints the ratios of their medians:
// npm run bench -- bench/against-pytorch.ts PYTHON [--rounds 3] [--seconds 8]
// PYTHON is an interpreter with PyTorch; ../shared/baseline/README.md says how to get one.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { median } from './support/median.ts';
import { markdownTable } from './support/per-treebank.ts';
import { treebankPath } from './support/treebanks.ts';

const SIZES = {
  default: [],
  large: '--max-length 40 --size 256 --vocabulary 10000 --batch 16 --samples 8'.split(' '),
};
const KEYS = ['train_words_per_second', 'parse_words_per_second', 'peak_mib'];
const BASELINE = join(import.meta.dirname, '../../shared/baseline/torch_rnng_vae.py');

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '3' }, seconds: { type: 'string', default: '8' } },
});
const [python] = positionals;
if (!python) throw new Error('Name a Python that has PyTorch.');

const env: NodeJS.ProcessEnv = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
// These hold OpenBLAS to an older, slower kernel.
delete env.OPENBLAS_CORETYPE;
delete env.OPENBLAS_L2_SIZE;

const rows = Object.entries(SIZES).flatMap(([size, flags]) => {
  const args = [treebankPath('ud/en', 'train'), '--seconds', values.seconds, ...flags];
  const time = (program: string, script: string): Record<string, number> =>
    JSON.parse(execFileSync(program, [script, ...args], { env, encoding: 'utf8' }));
  const rounds = Array.from({ length: Number(values.rounds) }, () => [
    time(process.execPath, join(import.meta.dirname, 'speed.ts')),
    time(python, BASELINE),
  ]);
  return KEYS.map((key) => {
    const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side][key])));
    return [size, key, `${ours}`, `${theirs}`, (ours / theirs).toFixed(2)];
  });
});
console.log(markdownTable(['Size', 'Figure', 'Coppice', 'PyTorch', 'Ratio'], rows));
