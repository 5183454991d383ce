import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { Scratch } from './coppice.ts';

/** A page on a scratch workspace. Prepare the workspace through `scratch`, then `open` a view. */
class Workbench {
  constructor(page, scratch) {
    this.page = page;
    this.scratch = scratch;
  }

  /** `place` is what follows the # in the address, such as `trees?corpus=1`. */
  async open(place = '') {
    this.server ??= await this.scratch.serve();
    await this.page.goto(`${this.server.url}#${place}`);
  }

  /** As a crash would. The next `open` starts another server. */
  async kill() {
    this.server.child.kill('SIGKILL');
    await this.server.ended;
    this.server = undefined;
  }

  /** Clicks a button that asks for files, and gives it these. */
  async choose(button, ...paths) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), button.click()]);
    await chooser.setFiles(paths);
  }

  /** Clicks a button that exports, and returns the file. */
  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), button.click()]);
    const bytes = readFileSync(await file.path());
    return { name: file.suggestedFilename(), bytes, text: bytes.toString() };
  }

  async expectAccessible() {
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual(
      [],
    );
  }
}

export const test = base.extend({
  // Automatic and first, so that it skips before any browser is launched.
  needsBrowser: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use, info) => {
      info.skip(Boolean(process.env.COPPICE_NO_BROWSER), 'No Chromium could be installed.');
      await use();
    },
    { auto: true },
  ],
  workbench: async ({ page }, use) => {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) faults.push(message.text());
    });
    const scratch = new Scratch();
    await use(new Workbench(page, scratch));
    scratch[Symbol.dispose]();
    expect(faults).toEqual([]);
  },
});

export { expect };
