// Times every feature on the command line and in the window, and prints a Markdown table:
// npm run bench -- bench/features.ts [PATTERN...] [--scales 0.1,1,10] [--all] [--list]
// A pattern is a regular expression on the names of rows, such as "import" or "^window edit$".
import type { Browser } from '@playwright/test';
import { parseArgs } from 'node:util';
import { messageOf } from '../src-shared/errors.ts';
import { COMMAND_ROWS } from './features/command-rows.ts';
import { Sitting } from './features/sitting.ts';
import { WINDOW_ROWS } from './features/window-rows.ts';
import { launchChromium, printRow } from './support/timed-window.ts';

const { values: flags, positionals: patterns } = parseArgs({
  allowPositionals: true,
  options: {
    scales: { type: 'string', default: '0.1,1,10' },
    all: { type: 'boolean' },
    list: { type: 'boolean' },
  },
});
const rows = [...COMMAND_ROWS, ...WINDOW_ROWS].filter(({ name, isSlow }) =>
  patterns.length > 0
    ? patterns.some((each) => name.match(each))
    : flags.all || flags.list || !isSlow,
);
if (flags.list || rows.length === 0) {
  console.log(rows.map(({ name }) => name).join('\n') || 'No row has such a name: see --list.');
  process.exit(flags.list ? 0 : 1);
}

let browser: Promise<Browser> | undefined;
const headings: string[] = [];
/** By row and size. NaN stands for a failure. */
const times: number[][] = rows.map(() => []);
for (const scale of flags.scales.split(',').map(Number)) {
  const sitting = new Sitting(scale, () => (browser ??= launchChromium()));
  const words = sitting.sentences.reduce((sum, { words }) => sum + words.length, 0);
  headings.push(`${words.toLocaleString('en-US')} words`);
  for (const [index, { name, measure, isUnsized }] of rows.entries()) {
    if (isUnsized && headings.length > 1) continue;
    const ms = await measure(sitting).catch((error) => {
      console.error(messageOf(error));
      process.exitCode = 1;
      return NaN;
    });
    times[index].push(ms);
    console.error(`${headings.at(-1)}, ${name}: ${duration(ms)}`);
  }
  await sitting.close();
}
await (await browser)?.close();

function duration(ms?: number): string {
  if (ms === undefined) return '';
  if (Number.isNaN(ms)) return 'failed';
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

printRow(['Feature', ...headings, 'Growth']);
printRow(['---', ...headings.map(() => '--:'), '--:']);
rows.forEach(({ name }, index) => {
  const own = times[index];
  const growth = own[own.length - 1] / own[own.length - 2];
  printRow([
    name,
    ...headings.map((_heading, size) => duration(own[size])),
    growth ? `${growth.toFixed(1)}×` : '',
  ]);
});
console.error(`It all took ${Math.round(performance.now() / 1000)} s.`);
