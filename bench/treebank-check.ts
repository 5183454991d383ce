// Plants errors in a treebank, and counts them among the 100 arcs that the check suspects most:
// npm run bench -- bench/treebank-check.ts [TREEBANK...] [--split train]
import { parseArgs } from 'node:util';
import { Random } from '../src-shared/random.ts';
import { treeProblem } from '../src-shared/treebank/dependency-tree.ts';
import { ROOT } from '../src-shared/treebank/sentence.ts';
import type { Supervision } from '../src-main/models/corrections/supervision.ts';
import { findSuspects } from '../src-main/models/corrections/suspects.ts';
import { startTensors } from '../src-main/models/load.ts';
import { asCorrections, quietly, readSplit } from './support/treebanks.ts';

const ERROR_RATE = 0.01;
/** A slip of the hand lands on a word nearby, which is harder to notice than one far away. */
const FARTHEST_SLIP = 4;
const TOP = 100;

function plantErrors(treebank: Supervision[], random: Random): Set<string> {
  const planted = new Set<string>();
  treebank.forEach(({ heads }, sentence) =>
    heads.forEach((head, index) => {
      if (head === ROOT || random.uniform() >= ERROR_RATE) return;
      const slips = heads
        .map((_, other) => other + 1)
        .filter((other) => other !== head && Math.abs(other - index - 1) <= FARTHEST_SLIP)
        .filter((other) => !treeProblem(heads.with(index, other)));
      if (slips.length === 0) return;
      heads[index] = slips[random.below(slips.length)];
      planted.add(`${sentence} ${index + 1}`);
    }),
  );
  return planted;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { split: { type: 'string', default: 'train' } },
});
await startTensors();
console.log('| Treebank | Planted | Among the top 100 | Seconds |\n|---|---|---|---|');
for (const name of positionals.length > 0 ? positionals : ['ud/en', 'ud/fr', 'ud/ko', 'ud/sv']) {
  const treebank = asCorrections(await readSplit(name, values.split));
  const planted = plantErrors(treebank, new Random(1));
  const started = performance.now();
  const top = findSuspects(treebank, quietly(1)).slice(0, TOP);
  const found = top.filter(({ sentence, word }) => planted.has(`${sentence} ${word}`)).length;
  console.log(
    `| ${name} | ${planted.size} | ${found} | ${((performance.now() - started) / 1000).toFixed(0)} |`,
  );
}
