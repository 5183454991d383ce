// npm run bench -- bench/import.ts [FILE.conllu.gz]: import speed, memory, and refusals at the limits.
// It repeats a real treebank to each size. Linux only: it reads peak memory from /proc.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { hasSharedData, SAMPLE, Scratch, SHARED_DATA } from '../test/support/coppice.ts';

const source =
  process.argv[2] ?? (hasSharedData ? join(SHARED_DATA, 'ud/pt/train.conllu.gz') : SAMPLE);
const text = gunzipSync(readFileSync(source)).toString();
const wordsOfText = text.match(/^\d+\t/gm)?.length ?? 0;

/** Notes the peak memory, in kB, of a process and its children. */
function notePeaks(pid: string, peaks: Map<string, number>): void {
  try {
    peaks.set(
      pid,
      Number(
        /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ??
          peaks.get(pid) ??
          0,
      ),
    );
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8');
    for (const child of children.split(' ').filter(Boolean)) notePeaks(child, peaks);
  } catch {
    // It has just ended.
  }
}

async function timeImport(name: string, write: (path: string) => void) {
  const scratch = new Scratch();
  write(scratch.path(name));
  const peaks = new Map<string, number>();
  const started = performance.now();
  const { child, ended } = scratch.start(['import', name, '--json']);
  const timer = setInterval(() => notePeaks(`${child.pid}`, peaks), 50);
  const output = await ended;
  const seconds = Number(((performance.now() - started) / 1000).toFixed(2));
  clearInterval(timer);
  scratch[Symbol.dispose]();
  return {
    ...output,
    seconds,
    megabytes: Math.round([...peaks.values()].reduce((a, b) => a + b, 0) / 1024),
  };
}

const sizes = [];
for (const wanted of [1e6, 3e6, 1e7]) {
  const { stdout, seconds, megabytes } = await timeImport('large.conllu', (path) => {
    for (let words = 0; words < wanted; words += wordsOfText) appendFileSync(path, text);
  });
  const { words } = JSON.parse(stdout);
  sizes.push({
    words,
    seconds,
    'words a second': Math.round(words / seconds),
    'MB, all processes': megabytes,
  });
}
console.table(sizes);

const HUGE = 30_000_000;
const excesses: Record<string, () => string> = {
  'sentence.conllu': () =>
    Array.from({ length: HUGE / 30 }, (_, index) => `${index + 1}\ta${'\t_'.repeat(8)}\n`).join(''),
  'line.conllu': () => 'a'.repeat(HUGE),
  'comments.conllu': () => '#\n'.repeat(HUGE / 2),
  'sentence.txt': () => 'word '.repeat(HUGE / 5),
  'sentence.pos': () => 'a\tX\n'.repeat(HUGE / 4),
  'cell.csv': () => `word,pos\n"${'a,X\n'.repeat(HUGE / 4)}`,
  'record.tbt': () => `\\ref 1\n${'\\tx a\n'.repeat(HUGE / 6)}`,
  'nesting.eaf': () => '<a>'.repeat(HUGE / 3),
  'phrase.flextext': () => `<phrases><phrase>${'<word/>'.repeat(HUGE / 7)}`,
};
const refusals = [];
for (const [name, content] of Object.entries(excesses)) {
  const { seconds, stderr } = await timeImport(name, (path) => appendFileSync(path, content()));
  refusals.push({ seconds, message: stderr.trim().slice(0, 100) });
}
console.table(refusals);
