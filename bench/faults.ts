// npm run bench -- bench/faults.ts [KILLS] [SEED]. Linux only: it needs setsid and prlimit.
import { FaultTrials } from './fault-trials.ts';

const [kills = 100, seed = 1] = process.argv.slice(2).map(Number);
const trials = new FaultTrials(seed);
try {
  await trials.run(kills);
  console.log(`Nothing was lost in ${kills} kills, side-by-side writing and a full disk.`);
  console.table(trials.counts);
} finally {
  trials.scratch[Symbol.dispose]();
}
