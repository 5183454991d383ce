import { readFileSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { afterAll, expect, test, vi } from 'vitest';
import { Scratch } from '../support/coppice.ts';
import { app, becomeReady, seen } from '../support/fake-electron.ts';
import { fixture, fixturePath } from '../support/sentences.ts';

const scratch = new Scratch();
afterAll(() => scratch[Symbol.dispose]());
process.env.COPPICE_WORKSPACE = scratch.workspace;
const fake = new URL('../support/fake-electron.ts', import.meta.url).href;
registerHooks({
  resolve: (specifier, context, next) => next(specifier === 'electron' ? fake : specifier, context),
});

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
    window.contents.emit('will-navigate', { url, preventDefault });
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
  const { id } = await call('jobs.result', await call('corpora.import', { tickets: [ticket] }));
  await call('jobs.result', await call('corpora.exportFile', { corpusId: id, fileId: 1 }));
  expect(readFileSync(seen.chosenTarget, 'utf8')).toBe(fixture('tricky.conllu'));
});

test('a second instance quits and raises the first, which closes its workspace at the end', async () => {
  seen.hasLock = seen.isReady = false;
  await import(`${ENTRY}?second`);
  app.emit('second-instance');
  expect([seen.hasQuit, seen.windows.length, window.isFocused]).toEqual([true, 1, true]);
  app.emit('will-quit', { preventDefault() {} });
  expect(await seen.exit.promise).toBe(0);
});
