// electron-builder's own packing, round a stand-in for Electron's binary.
import { extractAll } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { execFile } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import config from '../../electron-builder.ts';
import { handedFile } from '../../src-main/api/handed-files.ts';
import { corpusFilesAmong } from '../../src-shared/formats/file-names.ts';
import { ROOT, Scratch } from '../support/coppice.ts';
import { SMALL_TREEBANK } from '../support/trees.ts';

const run = promisify(execFile);
const scratch = new Scratch();
afterAll(() => scratch[Symbol.dispose]());

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)));

test('the configuration fits electron-builder’s schema', async () => {
  const { validateConfiguration } = await import('app-builder-lib/out/util/config/config.js');
  const quiet = { isEnabled: false };
  await validateConfiguration(config, quiet);
  await expect(
    validateConfiguration({ ...config, nsis: { oneClik: false } }, quiet),
  ).rejects.toThrow(/configuration.nsis/);
});

test('Coppice can open every kind of file that it is associated with', () => {
  const names = [...config.fileAssociations, config.mac.fileAssociations]
    .flatMap(({ ext }) => ext)
    .map((extension) => `a.${extension}`);
  const isUnknown = (name) =>
    handedFile(name).kind === 'corpus' && corpusFilesAmong([name]).length === 0;
  expect(names.filter(isUnknown)).toEqual([]);
});

describe.runIf(process.platform === 'linux')('the Linux app', () => {
  const app = scratch.path(
    `dist/linux${process.arch === 'x64' ? '' : `-${process.arch}`}-unpacked`,
  );
  const extracted = scratch.path('extracted');

  beforeAll(async () => {
    mkdirSync(scratch.path('electron/locales'), { recursive: true });
    for (const name of ['en-US', 'fr']) scratch.write(`electron/locales/${name}.pak`, '');
    // Electron's marker, the version and length of its fuses, and their defaults.
    scratch.write('electron/electron', 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x09101100011');
    const flags = [
      `-c.electronDist=${scratch.path('electron')}`,
      `-c.directories.output=${scratch.path('dist')}`,
    ];
    await run(process.execPath, ['node_modules/electron-builder/cli.js', '--dir', ...flags], {
      cwd: ROOT,
    });
    extractAll(join(app, 'resources/app.asar'), extracted);
  });

  test('its fuses are set', async () => {
    const wire = await getCurrentFuseWire(join(app, 'coppice-desktop'));
    const names = ['RunAsNode', 'EnableNodeCliInspectArguments', 'OnlyLoadAppFromAsar'];
    expect(String.fromCharCode(...names.map((name) => wire[FuseV1Options[name]]))).toBe('001');
  });

  test('it holds little, and its binaries lie outside the archive', () => {
    const all = filesIn(extracted);
    const needless = /\.(map|ts|cpp|c|h|min\.js)$|^(src-|test|bench|docs|bin)/;
    expect(all.filter((file) => needless.test(file))).toEqual([]);
    const libraries = all.map((file) => /^node_modules\/((@[^/]+\/)?[^/]+)/.exec(file)?.[1]);
    const hasBinding = existsSync(join(ROOT, 'node_modules/@tensorflow/tfjs-node/lib'));
    expect([...new Set(libraries.filter(Boolean))].sort()).toEqual([
      '@tensorflow/tfjs-backend-wasm',
      '@tensorflow/tfjs-core',
      ...(hasBinding ? ['@tensorflow/tfjs-node'] : []),
      'better-sqlite3',
    ]);
    const binaries = all.filter((file) => /\.(node|wasm|so(\.\d+)*)$/.test(file));
    expect(binaries.filter((file) => file.includes('sqlite'))).toHaveLength(1);
    expect(filesIn(join(app, 'resources/app.asar.unpacked'))).toEqual(
      expect.arrayContaining(binaries),
    );
  });

  test('what it holds is enough to train a neural model', async () => {
    const cli = join(extracted, 'out/main/cli.js');
    copyFileSync(join(ROOT, 'out/main/cli.js'), cli);
    const corpus = scratch.write('small.conllu', SMALL_TREEBANK);
    const args = ['induce', corpus, '--set', 'epochs=1', '--workspace', scratch.workspace];
    const env = { ...process.env, COPPICE_BACKEND: 'wasm' };
    expect((await run(process.execPath, [cli, ...args], { env })).stdout).toMatch(/on WebAssembly/);
  });
});
