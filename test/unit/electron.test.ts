import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test, vi } from 'vitest';
import { readLaunch } from '../../src-main/desktop/launch.ts';
import { menuTemplate } from '../../src-main/desktop/menu.ts';
import { BRACKET_SHORTCUTS } from '../../src-renderer/views/trees/brackets/shortcuts.ts';
import { SHORTCUTS } from '../../src-renderer/views/trees/sentence/shortcuts.ts';
import { Scratch } from '../support/coppice.ts';
import { app, becomeReady, seen } from '../support/fake-electron.ts';
import { fixture, fixturePath } from '../support/sentences.ts';

const scratch = new Scratch();
afterAll(() => scratch[Symbol.dispose]());
process.env.COPPICE_WORKSPACE = scratch.workspace;
process.argv = ['coppice-desktop'];

const ENTRY = new URL('../../out/main/electron.js', import.meta.url).href;
// It must finish loading before `ready`, or Electron would wait for ever.
await import(ENTRY);
becomeReady();
const home = await seen.loaded.promise;
const [window] = seen.windows;

const load = (path, options) => seen.handlers.app(new Request(new URL(path, home), options));
const call = async (name, input = {}) =>
  (await load(`/api/call/${name}`, { method: 'POST', body: JSON.stringify(input) })).json();

test('the page is sandboxed, isolated and under a strict policy', async () => {
  expect(seen.isSandboxed).toBe(true);
  expect(window.options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  });
  expect(seen.schemes).toEqual([
    {
      scheme: 'app',
      privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true },
    },
  ]);
  expect((await load('/')).headers.get('Content-Security-Policy')).toMatch(/default-src 'none'/);
  expect(
    ['media', 'clipboard-sanitized-write'].map((name) => seen.checkPermission(null, name)),
  ).toEqual([false, true]);
  const answer = vi.fn();
  seen.requestPermission(null, 'geolocation', answer);
  expect(answer).toHaveBeenCalledWith(false);
});

test('it opens no window, and goes nowhere but home', () => {
  const isStopped = (url) => {
    const preventDefault = vi.fn();
    window.webContents.emit('will-navigate', { url, preventDefault });
    return preventDefault.mock.calls.length > 0;
  };
  expect(window.onOpen({ url: home })).toEqual({ action: 'deny' });
  expect(['https://example.test/', 'file:///notes.txt', `${home}#train`].map(isStopped)).toEqual([
    true,
    true,
    false,
  ]);
});

test('no path leaves the window’s folder', async () => {
  for (const path of [
    '/..%2fmain%2fcli.js',
    '/..%5cmain%5ccli.js',
    '/%2e%2e/main/cli.js',
    'app://other/',
  ]) {
    expect((await load(path)).status).toBe(404);
  }
});

test('files go through the dialogs, and jobs through utility processes', async () => {
  [seen.chosenFiles, seen.chosenTarget] = [
    [fixturePath('tricky.conllu')],
    scratch.path('out.conllu'),
  ];
  const [{ ticket }] = await call('files.pick');
  expect(seen.dialogProperties).toEqual(['openFile', 'multiSelections']);
  const { id } = await call('jobs.result', await call('corpora.import', { tickets: [ticket] }));
  await call('jobs.result', await call('corpora.exportFile', { corpusId: id, fileId: 1 }));
  expect(readFileSync(seen.chosenTarget, 'utf8')).toBe(fixture('tricky.conllu'));
});

test('the window fits a small screen, and Electron is asked to remember it', () => {
  expect(window.options).toMatchObject({
    width: 1366,
    height: 728,
    name: expect.any(String),
    windowStatePersistence: true,
  });
});

test('a command line gives its files, among Chromium’s flags and as URLs', () => {
  const [first, second] = [resolve('a b.conllu'), resolve('한국어 #1.mrg')];
  const args = ['--workspace', 'my.coppice', 'a b.conllu', '-psn_0_1', pathToFileURL(second).href];
  const launch = { workspace: resolve('my.coppice'), paths: [first, second] };
  expect(readLaunch(['coppice-desktop', ...args], false)).toEqual(launch);
  expect(readLaunch(['electron', '--inspect=0', '.', ...args], true)).toEqual(launch);
});

test.each(['linux', 'darwin', 'win32'])(
  'the menus of %s share only Undo and Redo with the editors',
  (platform) => {
    const editorKeys = [SHORTCUTS, BRACKET_SHORTCUTS]
      .flatMap((groups) => Object.values(groups).flat())
      .flatMap(({ keys }) => keys);
    const items = menuTemplate(platform, () => {}).flatMap(({ submenu = [] }) => submenu);
    const shared = items.filter(({ accelerator }) =>
      editorKeys.includes(accelerator?.replace(/^Cmd(OrCtrl)?/, 'Ctrl')),
    );
    expect(shared.map(({ label }) => label)).toEqual(['Undo', 'Redo']);
    // Electron's roles take Ctrl with other letters, and with the keys that zoom.
    expect(editorKeys.filter((key) => /^Ctrl\+([ACHMQRVWX0+-])$/.test(key))).toEqual([]);
  },
);

test('a second instance quits and raises the first, which closes its workspace at the end', async () => {
  seen.hasLock = seen.isReady = false;
  process.argv = ['coppice-desktop', '--original-process-start-time=1', 'notes.txt'];
  const [raise] = app.listeners('second-instance');
  await import(`${ENTRY}?second`);
  raise({}, [], '/elsewhere', seen.lockData);
  expect(seen.lockData).toEqual({ workspace: scratch.workspace, paths: [resolve('notes.txt')] });
  expect(await call('files.handed')).toEqual({
    kind: 'corpus',
    files: [{ name: 'notes.txt', ticket: expect.any(String) }],
  });
  expect([seen.hasQuit, seen.windows.length, window.isFocused]).toEqual([true, 1, true]);
  app.emit('will-quit', { preventDefault() {} });
  expect(await seen.exit.promise).toBe(0);
});
