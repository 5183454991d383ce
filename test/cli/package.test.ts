import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ROOT, Scratch } from '../support/coppice.ts';
import { SMALL_TREEBANK } from '../support/trees.ts';

const run = promisify(execFile);

describe.runIf(process.platform === 'linux')('the package, installed in another folder', () => {
  const scratch = new Scratch();
  const coppice = scratch.path('node_modules/.bin/coppice');
  const env = {
    ...process.env,
    COPPICE_WORKSPACE: scratch.workspace,
    DISPLAY: '',
    WAYLAND_DISPLAY: '',
  };
  const there = { cwd: scratch.folder, env };
  let packed;

  beforeAll(async () => {
    const pack = ['pack', '--json', '--ignore-scripts', '--pack-destination', scratch.folder];
    [packed] = Object.values(JSON.parse((await run('npm', pack, { cwd: ROOT })).stdout));
    scratch.write('package.json', '{}');
    // Electron and native TensorFlow are large downloads, and Coppice must do without either.
    const flags = ['--omit=optional', '--prefer-offline', '--no-audit', '--prefix', scratch.folder];
    await run('npm', ['install', ...flags, packed.filename], there);
  });
  afterAll(() => scratch[Symbol.dispose]());

  test('it holds the launcher, the build and the resources, and no source', () => {
    const needed =
      /^(bin\/\w+\.js|out\/(main|renderer)\/.*|resources\/.*|package\.json|README\.md|LICENSE)$/;
    const needless = /\.(ts|map)$|^bin\/(test|run|prepare)\./;
    const paths = packed.files.map(({ path }) => path);
    expect(paths.filter((path) => !needed.test(path) || needless.test(path))).toEqual([]);
  });

  test('induce writes trees', async () => {
    scratch.write('small.conllu', SMALL_TREEBANK);
    await run(coppice, ['induce', 'small.conllu', '--set', 'epochs=1', '-o', 'out.conllu'], there);
    expect(readFileSync(scratch.path('out.conllu'), 'utf8')).toMatch(/\t\d+\tdep\t/);
  });

  test('without a command or a display, it says so and serves the window', async () => {
    const child = spawn(coppice, there);
    onTestFinished(() => void child.kill());
    const [[reason], [url]] = await Promise.all([
      once(child.stderr, 'data'),
      once(child.stdout, 'data'),
    ]);
    expect(`${reason}`).toMatch(/no display/);
    expect(await (await fetch(`${url}`)).text()).toContain('<title>Coppice</title>');
    child.kill('SIGTERM');
    expect(await once(child, 'close')).toEqual([143, null]);
  });
});
