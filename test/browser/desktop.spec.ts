// The desktop entry's menus and files, with a fake `electron` module and Chromium for its window.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/coppice.ts';
import { SMALL_TREEBANK } from '../support/trees.ts';
import { test as base, expect } from '../support/window.ts';

const test = base.extend({
  desktop: async ({ workbench: { scratch }, page }, use) => {
    let child;
    const tell = (...message) => child.send(message);
    async function start(args = [], beforeReady = []) {
      child = fork(join(ROOT, 'test/support/fake-desktop.ts'), args, {
        cwd: scratch.folder,
        env: { ...process.env, COPPICE_WORKSPACE: scratch.workspace },
        execArgv: [],
      });
      child.on('message', ({ script }) => script && page.evaluate(script).catch(() => {}));
      for (const path of beforeReady) tell('openFile', path);
      tell('ready');
      const [{ url }] = await once(child, 'message');
      await page.goto(url);
      await page.getByRole('heading', { name: 'Corpora' }).waitFor();
    }
    await use({ start, tell, scratch });
    child.kill('SIGKILL');
  },
});

const importDialog = (page) => page.getByRole('dialog', { name: 'Import a corpus' });
const previewed = (page) => importDialog(page).getByLabel('Preview').getByRole('button');

function treebankFolder(scratch) {
  mkdirSync(scratch.path('UD_Tiny/not-to-release'), { recursive: true });
  for (const name of ['test.conllu', 'train.conllu', 'README.txt', 'not-to-release/dev.conllu']) {
    scratch.write(`UD_Tiny/${name}`, SMALL_TREEBANK);
  }
  return scratch.path('UD_Tiny');
}

test('files from the system reach the import screen, each lot in its turn', async ({
  desktop,
  page,
}) => {
  const { scratch } = desktop;
  const [, test, later] = ['x-train', 'x-test', 'later'].map((name) =>
    scratch.write(`${name}.conllu`, SMALL_TREEBANK),
  );
  await desktop.start(['x-train.conllu'], [test]);
  await expect(previewed(page)).toHaveText([/x-train.conllu/, /x-test.conllu/]);
  await page.getByLabel('Name').fill('mine');

  mkdirSync(scratch.path('empty'));
  desktop.tell('secondInstance', scratch.path('empty'), later);
  await page.evaluate(
    () => new Promise((resolve) => addEventListener('coppice-command', () => resolve(true))),
  );
  await importDialog(page).getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByText(/Imported \d+ sentences as mine/)).toBeAttached();
  await expect(page.getByText(/empty: This folder holds no corpus files/)).toBeAttached();
  await expect(previewed(page)).toHaveText([/later.conllu/]);
  await page.keyboard.press('Escape');
  await expect(importDialog(page)).toBeHidden();

  desktop.tell('choose', treebankFolder(scratch));
  desktop.tell('click', 'Import Folder…');
  await expect(previewed(page)).toHaveText([/train.conllu/, /test.conllu/]);
  await expect(page.getByLabel('Name')).toHaveAttribute('placeholder', 'UD_Tiny');
});

test('a workspace opens before the files that came with it', async ({ desktop, page }) => {
  const { scratch } = desktop;
  const [first, second, model] = ['first.coppice', 'second.coppice', 'm.coppice-model'].map(
    (name) => scratch.path(name),
  );
  const small = scratch.write('small.conllu', SMALL_TREEBANK);
  await scratch.json('induce', small, '--model', 'priors', '--workspace', first);
  await scratch.json('model', 'export', 'priors-1', '-o', model, '--workspace', first);
  await scratch.json('workspace', 'create', second);

  await desktop.start([], [first]);
  await expect(page.getByRole('heading', { name: 'small' })).toBeVisible();
  expect(existsSync(scratch.workspace)).toBe(false);

  desktop.tell('openFile', scratch.write('broken.coppice', 'Not a database, by any means.'));
  await expect(page.getByRole('alert')).toContainText('broken.coppice');
  desktop.tell('openFile', model);
  desktop.tell('openFile', second);
  await expect(page).toHaveURL(/#train\?run=1/);
  expect(await scratch.json('list', '--workspace', second)).toMatchObject({
    corpora: [],
    runs: [{ model: 'priors' }],
  });
});

test('the menu’s Undo acts on a text field, or else on the tree', async ({ desktop, page }) => {
  await desktop.scratch.json('import', desktop.scratch.write('small.conllu', SMALL_TREEBANK));
  await desktop.start();
  await page.getByRole('link', { name: 'Trees', exact: true }).first().click();
  const words = page.getByRole('listbox', { name: 'Words of the tree' });
  const corrected = words.getByRole('option', { name: 'The: root' });
  await words.focus();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('r');
  await expect(corrected).toBeAttached();

  const note = page.getByLabel('Note');
  await note.pressSequentially('odd');
  desktop.tell('click', 'Undo');
  await expect(note).toHaveValue('');
  desktop.tell('click', 'Redo');
  await expect(note).toHaveValue('odd');
  await expect(corrected).toBeAttached();

  await note.press('Escape');
  desktop.tell('click', 'Undo');
  await expect(corrected).not.toBeAttached();
  desktop.tell('click', 'Redo');
  await expect(corrected).toBeAttached();
  desktop.tell('click', 'Back');
  await expect(page.getByRole('heading', { name: 'Corpora' })).toBeVisible();
});

test('a browser picks a folder by uploading its corpus files', async ({ workbench, page }) => {
  await workbench.open();
  const button = page.getByRole('button', { name: 'Import a folder…' });
  await workbench.choose(button, treebankFolder(workbench.scratch));
  await expect(previewed(page)).toHaveText([/train.conllu/, /test.conllu/]);
});
