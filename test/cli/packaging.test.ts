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

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('the packed app', () => {
  const FOLDERS = { linux: 'dist/linux-unpacked', win32: 'dist/win-unpacked' };
  const inApp = (platform, name) => scratch.path(join(FOLDERS[platform], name));

  beforeAll(async () => {
    mkdirSync(scratch.path('electron/locales'), { recursive: true });
    scratch.write('electron/locales/en-US.pak', '');
    for (const name of ['electron', 'electron.exe']) {
      // Electron's marker, the version and length of its fuses, and their defaults.
      scratch.write(`electron/${name}`, 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x09101100011');
    }
    const flags = [
      ...['--dir', '--linux', '--win', '--publish=never'],
      `-c.electronDist=${scratch.path('electron')}`,
      `-c.directories.output=${scratch.path('dist')}`,
      // These two would edit a real Windows program.
      ...['-c.disableAsarIntegrity=true', '-c.win.signAndEditExecutable=false'],
    ];
    await run(process.execPath, ['node_modules/electron-builder/cli.js', ...flags], { cwd: ROOT });
    for (const platform of Object.keys(FOLDERS)) {
      extractAll(inApp(platform, 'resources/app.asar'), inApp(platform, 'extracted'));
    }
  });

  test('its fuses are set', async () => {
    const wire = await getCurrentFuseWire(inApp('linux', 'coppice-desktop'));
    const names = ['RunAsNode', 'EnableNodeCliInspectArguments', 'OnlyLoadAppFromAsar'];
    expect(String.fromCharCode(...names.map((name) => wire[FuseV1Options[name]]))).toBe('001');
  });

  test.each(Object.keys(FOLDERS))(
    'for %s it holds little, and its binaries lie outside the archive',
    (platform) => {
      const all = filesIn(inApp(platform, 'extracted'));
      const needless = /\.(map|ts|cpp|c|h|min\.js)$/;
      expect(all.filter((file) => needless.test(file))).toEqual([]);
      const parts = all.map((file) => /^(node_modules\/(@[^/]+\/)?)?[^/]+/.exec(file)[0]);
      const binding = 'node_modules/@tensorflow/tfjs-node';
      expect(new Set(parts)).toEqual(
        new Set([
          ...['LICENSE', 'package.json', 'out', 'resources', 'node_modules/better-sqlite3'],
          ...['node_modules/@tensorflow/tfjs-backend-wasm', 'node_modules/@tensorflow/tfjs-core'],
          ...(platform === 'linux' && existsSync(join(ROOT, binding)) ? [binding] : []),
        ]),
      );
      const binaries = all.filter((file) => /\.(node|wasm|so(\.\d+)*)$/.test(file));
      expect(binaries.filter((file) => file.includes('sqlite'))).toEqual([
        `node_modules/better-sqlite3/prebuilds/${platform}-x64.node`,
      ]);
      expect(
        binaries.filter(
          (file) => !existsSync(inApp(platform, `resources/app.asar.unpacked/${file}`)),
        ),
      ).toEqual([]);
    },
  );

  test('what it holds is enough to train a neural model', async () => {
    const cli = inApp('linux', 'extracted/out/main/cli.js');
    copyFileSync(join(ROOT, 'out/main/cli.js'), cli);
    const corpus = scratch.write('small.conllu', SMALL_TREEBANK);
    const args = ['induce', corpus, '--set', 'epochs=1', '--workspace', scratch.workspace];
    const env = { ...process.env, COPPICE_BACKEND: 'wasm' };
    expect((await run(process.execPath, [cli, ...args], { env })).stdout).toMatch(/on WebAssembly/);
  });
});
