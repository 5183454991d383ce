// Times retraining and checking on the command line:
// npm run bench -- bench/retraining.ts [TREEBANK...]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Scratch, SHARED_DATA } from '../test/support/coppice.ts';

const CORRECTED = 50;

async function seconds(work: Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work;
  return Number(((performance.now() - started) / 1000).toFixed(1));
}

const rows: Record<string, object> = {};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : ['ud/fr', 'ud/en']) {
  const scratch = new Scratch();
  const folder = join(SHARED_DATA, name);
  const trees = gunzipSync(readFileSync(join(folder, 'train.conllu.gz')))
    .toString()
    .split('\n\n');
  const corrections = scratch.write('mine.conllu', `${trees.slice(0, CORRECTED).join('\n\n')}\n\n`);
  const { words } = await scratch.json('import', folder, '--name', 'corpus');
  // How long the first run trained has no bearing on retraining.
  const induce = [
    'induce',
    'corpus',
    '--set',
    'epochs=0',
    '--set',
    'start=none',
    '--set',
    'decoderEpochs=0',
  ];
  await scratch.json(...induce);
  rows[name] = {
    words,
    'retrain, s': await seconds(scratch.json(...induce, '--corrections', corrections)),
    'check, s': await seconds(scratch.json('check', 'corpus')),
  };
  scratch[Symbol.dispose]();
}
console.table(rows);
