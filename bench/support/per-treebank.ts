import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';

/**
 * Measures each treebank in a process of its own, as many at once as there are cores, by starting
 * this script again. Such a process prints its result and exits here.
 */
export async function perTreebank<Result>(
  treebanks: string[],
  measure: (treebank: string) => Promise<Result>,
): Promise<Result[]> {
  const assigned = process.env.COPPICE_BENCH_TREEBANK;
  if (assigned) {
    const output = JSON.stringify(await measure(assigned));
    await new Promise(() => process.stdout.write(output, () => process.exit()));
  }
  const results: Result[] = [];
  const waiting = treebanks.entries();
  const work = async () => {
    for (const [index, treebank] of waiting) {
      const env = { ...process.env, COPPICE_BENCH_TREEBANK: treebank };
      const { stdout } = await promisify(execFile)(process.execPath, process.argv.slice(1), {
        env,
      });
      results[index] = JSON.parse(stdout);
      console.error(`${treebank} is done`);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return results;
}

export function markdownTable(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
