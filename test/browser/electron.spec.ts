// The real Electron. These skip without its binary; the Desktop workflow fails if they do.
import { _electron, chromium, expect, test as base } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT, Scratch, until } from '../support/coppice.ts';
import { SMALL_TREEBANK } from '../support/trees.ts';

// Importing the package would start a download, so its own record of the binary is read instead.
const record = join(ROOT, 'node_modules/electron/path.txt');
const binary =
  existsSync(record) && join(ROOT, 'node_modules/electron/dist', readFileSync(record, 'utf8'));
const { COPPICE_PACKAGED_APP, COPPICE_PACKAGED_BACKEND = /TensorFlow|WebAssembly/ } = process.env;
const hasDisplay =
  process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  scratch: async ({}, use) => {
    const scratch = new Scratch();
    await use(scratch);
    scratch[Symbol.dispose]();
  },
});
test.skip(!hasDisplay, 'There is no display.');

const flagsFor = (scratch) => [
  `--workspace=${scratch.workspace}`,
  `--user-data-dir=${scratch.path('profile')}`,
];

test.describe('from the checkout', () => {
  test.skip(!binary || !existsSync(binary), 'Electron’s binary has not been downloaded.');

  async function withApp(scratch, work) {
    const args = [ROOT, ...flagsFor(scratch)];
    const app = await _electron.launch({ executablePath: binary, args, chromiumSandbox: true });
    try {
      const page = await app.firstWindow();
      await page.getByRole('heading', { name: 'Corpora' }).waitFor();
      return await work(app, page);
    } finally {
      await app.close();
    }
  }

  test('it imports the sample, and its page has no Node', ({ scratch }) =>
    withApp(scratch, async (_app, page) => {
      await page.getByRole('button', { name: 'Try the synthetic sample' }).click();
      await expect(page.getByText('2,500 sentences')).toBeVisible();
      expect(
        await page.evaluate(() => [location.protocol, typeof process, window.open('/')]),
      ).toEqual(['app:', 'undefined', null]);
    }));

  test('its menu reaches the page, and its size is remembered', async ({ scratch }) => {
    const sizeOf = ({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize();
    const size = await withApp(scratch, async (app, page) => {
      await app.evaluate(({ BrowserWindow, Menu }) => {
        BrowserWindow.getAllWindows()[0].setSize(930, 590);
        const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu.items);
        items.find(({ label }) => label.startsWith('Workspaces')).click();
      });
      await expect(page.getByRole('dialog', { name: 'Workspace' })).toBeVisible();
      await expect.poll(() => app.evaluate(sizeOf)).toEqual([930, 590]);
      return app.evaluate(sizeOf);
    });
    expect(await withApp(scratch, (app) => app.evaluate(sizeOf))).toEqual(size);
  });
});

// `_electron` needs --inspect, which a fuse refuses. Chromium's own debugging port stays.
test('packaged, it opens files, trains in a worker and stays one instance', async ({ scratch }) => {
  test.skip(!COPPICE_PACKAGED_APP, 'COPPICE_PACKAGED_APP names no packaged app.');
  const start = (name, ...flags) =>
    spawn(
      resolve(COPPICE_PACKAGED_APP),
      [...flagsFor(scratch), ...flags, scratch.write(name, SMALL_TREEBANK)],
      { stdio: 'inherit' },
    );
  const app = start('first.conllu', '--remote-debugging-port=0');
  const ended = once(app, 'exit');
  try {
    const portFile = scratch.path('profile/DevToolsActivePort');
    const port = await until(
      () => existsSync(portFile) && parseInt(readFileSync(portFile, 'utf8')),
    );
    const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts();
    const page = await until(() => context.pages()[0]);

    await page.getByRole('button', { name: 'Import', exact: true }).click();
    await expect(page.getByRole('navigation', { name: 'Views' })).toContainText(
      COPPICE_PACKAGED_BACKEND,
    );
    await page.getByRole('link', { name: 'Train', exact: true }).click();
    await page.getByRole('button', { name: 'Train', exact: true }).click();
    await expect(page.getByRole('link', { name: 'See the trees' })).toBeVisible({
      timeout: 90_000,
    });

    expect(await once(start('second.conllu'), 'exit')).toEqual([0, null]);
    await expect(page.getByRole('dialog').getByText('second.conllu')).toBeVisible();
  } finally {
    app.kill();
    await ended;
  }
});
