// How soon Coppice answers, with an empty workspace and with a large one:
// npm run bench -- bench/start.ts [--installed PATH_OF_COPPICE] [--scale 40] [--repeat 5]
// Every time counts from starting the launcher. The browser is open already.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { GRAMMARS_FOLDER } from '../src-main/files/package-paths.ts';
import { ROOT } from '../test/support/coppice.ts';
import { Sitting } from './features/sitting.ts';
import {
  HAS_TREE,
  launchChromium,
  medianOf,
  printRow,
  shows,
  TimedWindow,
} from './support/timed-window.ts';

const { values: flags } = parseArgs({
  options: {
    installed: { type: 'string' },
    scale: { type: 'string', default: '40' },
    repeat: { type: 'string', default: '5' },
  },
});
const LAUNCHERS = {
  Checkout: join(ROOT, 'bin/coppice.js'),
  ...(flags.installed && { Installed: resolve(flags.installed) }),
};
// `npm run` records the Node that the user has, where this script may be on Coppice's own.
const NODE = process.env.npm_node_execpath ?? process.execPath;

const browser = await launchChromium();
const large = new Sitting(Number(flags.scale), async () => browser);
const { words } = await large.result(await large.importing('arcs'));
await large.run('priors');
const small = large.scratch.write('small.txt', 'The dogs slept.\n');
const WORKSPACES = {
  empty: large.scratch.path('empty.coppice'),
  [`${words.toLocaleString('en-US')} words`]: large.scratch.workspace,
};

/** Gets the launcher and the flag for the workspace, and gives milliseconds. */
type Measure = (start: string[]) => Promise<number>;

const command =
  (...args: string[]): Measure =>
  async (start) => {
    const began = performance.now();
    await promisify(execFile)(NODE, [...start, ...args]);
    return performance.now() - began;
  };

const window =
  (place: string, sign: string): Measure =>
  async (start) => {
    const shown = await TimedWindow.open(browser);
    const began = performance.now();
    const server = spawn(NODE, [...start, 'serve']);
    await shown.page.goto(`${`${await once(server.stdout, 'data')}`.trim()}#${place}`, {
      waitUntil: 'commit',
    });
    await shown.time(async () => {}, sign);
    const ms = performance.now() - began;
    await shown.page.close();
    server.kill();
    await once(server, 'close');
    return ms;
  };

const ROWS: [name: string, targetMs: number, Measure][] = [
  ['`--version`', 400, command('--version')],
  ['`list`', 400, command('list')],
  [
    '`convert`, one sentence',
    400,
    command('convert', small, `${small}.conllu`, '--sentences', 'lines'),
  ],
  ['`chart`', 400, command('chart', join(GRAMMARS_FOLDER, '1-telescope.pcfg'), 'I saw John')],
  ['The window, to its first view', 2000, window('', shows('Import files…'))],
  ['The window, to a tree', 2000, window('trees', `${HAS_TREE} || ${shows('No trees yet')}`)],
];

const columns = Object.entries(LAUNCHERS).flatMap(([launcher, script]) =>
  Object.entries(WORKSPACES).map(([size, path]) => ({
    title: `${launcher}, ${size}`,
    start: [script, '--workspace', path],
  })),
);
printRow(['Milliseconds', ...columns.map(({ title }) => title), 'Target']);
printRow(['---', ...columns.map(() => '--:'), '--:']);
for (const [name, target, measure] of ROWS) {
  const cells = [];
  for (const { start } of columns)
    cells.push(Math.round(await medianOf(Number(flags.repeat), () => measure(start))));
  printRow([name, ...cells, target]);
}
await large.close();
await browser.close();
