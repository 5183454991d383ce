// The Trees view on a million words, in Chromium: npm run bench -- bench/trees.ts [WORKSPACE]
// A workspace that is named is kept, and a later run skips the import.
import { chromium, type Page } from '@playwright/test';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { findChromium } from '../bin/programs.js';
import { SAMPLE_CORPUS } from '../src-main/files/package-paths.ts';
import { Workspace } from '../src-main/store/workspace.ts';

const WORDS = 1_000_000;
const STEPS = 20;
const CLI = join(import.meta.dirname, '../out/main/cli.js');
const TREEBANKS = ['en', 'fr', 'it', 'pt', 'sl', 'sv'].map((language) =>
  join(import.meta.dirname, `../../shared/data/ud/${language}/train.conllu.gz`),
);
const QUERY = 'pattern { V [upos=VERB]; O [upos=NOUN]; V -> O }';

const folder = mkdtempSync(join(tmpdir(), 'coppice-bench-'));
const workspace = process.argv[2] ?? join(folder, 'bench.coppice');
const coppice = (...args: string[]) =>
  execFileSync(process.execPath, [CLI, '--workspace', workspace, ...args]);

function prepare(): void {
  const files = TREEBANKS.filter(existsSync);
  const sentences = (files.length > 0 ? files : [SAMPLE_CORPUS]).flatMap((path) =>
    gunzipSync(readFileSync(path)).toString().trim().split('\n\n'),
  );
  const chosen: string[] = [];
  for (let words = 0; words < WORDS;) {
    chosen.push(sentences[chosen.length % sentences.length]);
    words += chosen[chosen.length - 1].match(/^\d+\t/gm)?.length ?? 0;
  }
  writeFileSync(join(folder, 'million.conllu'), `${chosen.join('\n\n')}\n\n`);
  coppice('induce', join(folder, 'million.conllu'), '--model', 'priors');
}

/** Milliseconds from an action in the page to the frame after the one in which `isDone` holds. */
function timeInPage(page: Page, action: string, isDone: string): Promise<number> {
  return page.evaluate(`(async () => {
    const text = (selector) => document.querySelector(selector)?.textContent ?? '';
    const press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    const tree = () => [...document.querySelectorAll('[id^=word-]')].map((word) => word.ariaLabel).join();
    const [before, started] = [tree(), performance.now()];
    ${action};
    do await new Promise(requestAnimationFrame); while (!(${isDone}));
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - started;
  })()`);
}

const rows: Record<string, object> = {};
function report(name: string, limit: number, times: number[]): void {
  const sorted = times.toSorted((first, second) => first - second);
  const [median, worst] = [sorted[times.length >> 1], sorted[times.length - 1]];
  rows[name] = {
    'median ms': Math.round(median),
    'worst ms': Math.round(worst),
    'median / limit': +(median / limit).toFixed(2),
  };
}

async function stepAndEdit(page: Page, suffix: string): Promise<void> {
  const [steps, edits]: number[][] = [[], []];
  for (let step = 0; step < STEPS; step++) {
    steps.push(await timeInPage(page, `press('ArrowDown')`, 'tree() !== before'));
    await page.keyboard.press('ArrowRight');
    await page.waitForTimeout(100);
    edits.push(await timeInPage(page, `press('r')`, 'tree() !== before'));
    await page.waitForTimeout(100);
    await timeInPage(
      page,
      `document.querySelector('[aria-label^=Undo]').click()`,
      'tree() !== before',
    );
  }
  report(`next sentence${suffix}`, 100, steps);
  report(`edit${suffix}`, 100, edits);
}

async function inWindow(work: (page: Page) => Promise<void>): Promise<void> {
  const server = spawn(process.execPath, [CLI, '--workspace', workspace, 'serve']);
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    await page.goto(`${(await once(server.stdout, 'data'))[0]}`.trim());
    await page.getByText(/TensorFlow$|^WebAssembly/).waitFor();
    await work(page);
  } finally {
    await browser.close();
    server.kill();
    await once(server, 'close');
  }
}

const open = (page: Page, place: string, isDone: string) =>
  timeInPage(page, `location.hash = 'trees?layer=2&${place}'`, isDone);
const openAnalysis = (page: Page) =>
  open(page, 'tab=analysis', `text('main').includes('Root accuracy')`);

async function search(page: Page, query: string): Promise<number> {
  await page.getByRole('textbox', { name: 'Search' }).fill(query);
  const submit = `document.querySelector('#query').dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }))`;
  return timeInPage(
    page,
    submit,
    `text('search').includes('Concordance') && text('main').includes('matches in')`,
  );
}

if (!existsSync(workspace)) prepare();
await inWindow(async (page) =>
  report('error analysis, first after the run', 1000, [await openAnalysis(page)]),
);
const store = new Workspace(workspace);
store.run('DELETE FROM cached_columns');
store.close();

await inWindow(async (page) =>
  report('error analysis, with the index deleted', 1000, [await openAnalysis(page)]),
);
await inWindow(async (page) => {
  report('error analysis, right after a restart', 1000, [await openAnalysis(page)]);
  await page.getByText('95% interval').waitFor();
  await page.getByRole('link', { name: 'Corpora' }).click();
  report('open two layers', 1000, [await open(page, 'sentence=100', `tree() !== ''`)]);
  await page.waitForTimeout(1000);
  await stepAndEdit(page, '');
  report('two-node query', 1000, [await search(page, QUERY)]);
  report('query over two layers', 1000, [
    await search(page, 'pattern { V -[obj]-> O in gold } without { V -> O }'),
  ]);
  await page.getByRole('button', { name: 'Clear the search' }).click();

  const request = {
    model: 'rnng-vae',
    options: {},
    seed: 1,
    train: { corpusId: 1 },
    parse: { corpusId: 1 },
  };
  await page.evaluate(
    `fetch('/api/call/runs.start', { method: 'POST', body: '${JSON.stringify(request)}' })`,
  );
  await stepAndEdit(page, ', while training');
});
const started = performance.now();
coppice('search', 'million', QUERY, '--limit', '20');
report('coppice search', 1000, [performance.now() - started]);

console.table(rows);
rmSync(folder, { recursive: true });
