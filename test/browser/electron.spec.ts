import { _electron, expect, test } from '@playwright/test';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, Scratch } from '../support/coppice.ts';

// Importing the package would start a download, so its own record of the binary is read instead.
const record = join(ROOT, 'node_modules/electron/path.txt');
const binary =
  existsSync(record) && join(ROOT, 'node_modules/electron/dist', readFileSync(record, 'utf8'));
const hasDisplay =
  process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;

test('the desktop app imports the sample, and its page has no Node', async () => {
  test.skip(!binary || !existsSync(binary), 'Electron’s binary has not been downloaded.');
  test.skip(!hasDisplay, 'There is no display.');
  const scratch = new Scratch();
  const args = [
    ROOT,
    '--workspace',
    scratch.workspace,
    `--user-data-dir=${scratch.path('profile')}`,
  ];
  const app = await _electron.launch({ executablePath: binary, args });
  try {
    const page = await app.firstWindow();
    await page.getByRole('button', { name: 'Try the synthetic sample' }).click();
    await expect(page.getByText('2,500 sentences')).toBeVisible();
    expect(
      await page.evaluate(() => [location.protocol, typeof process, window.open('/')]),
    ).toEqual(['app:', 'undefined', null]);
  } finally {
    await app.close();
    scratch[Symbol.dispose]();
  }
});
