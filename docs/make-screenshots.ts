// Does the study of first-study.md in the window, on the synthetic sample, and remakes the manual's
// screenshots, which pngquant shrinks: npm run bench -- docs/make-screenshots.ts
import { chromium, expect as usualExpect } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { findChromium } from '../bin/programs.js';
import { Scratch } from '../test/support/coppice.ts';

const [WIDTH, HEIGHT] = [1360, 800];
const PATIENCE_MS = 180_000;
const CORRECTED_TREES = 20;
/** The canvas redraws its text sharply a moment after each change. */
const SETTLING_MS = 1000;

const expect = usualExpect.configure({ timeout: PATIENCE_MS });
using scratch = new Scratch();
// Text without coloured fringes makes smaller files.
await using browser = await chromium.launch({
  executablePath: findChromium(),
  args: ['--disable-lcd-text'],
});
const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
page.setDefaultTimeout(PATIENCE_MS);

const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).first();
const link = (name: string) => page.getByRole('link', { name, exact: true }).first();
const tab = (name: string) => page.getByRole('radio', { name }).check();
const sentence = page.getByRole('region', { name: 'Sentence', exact: true });
const words = page.getByRole('listbox', { name: 'Words of the tree' });
const wrongWords = words.getByRole('option', { name: /, (wrong|reversed)/ });
const listed = page.getByRole('listbox', { name: 'Sentences' });
const errors = page.getByRole('region', { name: 'Commonest errors' });

async function shoot(name: string, height = HEIGHT): Promise<void> {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLING_MS);
  const path = join(import.meta.dirname, 'images', `${name}.png`);
  await page.screenshot({ path, clip: { x: 0, y: 0, width: WIDTH, height } });
  execFileSync('pngquant', ['--nofs', '--strip', '--force', '--output', path, path]);
}

async function awaitOpenSentence(): Promise<void> {
  const number = await listed.locator('[aria-selected=true] .position').innerText();
  await sentence.getByText(`Sentence ${number}`, { exact: true }).waitFor();
}

/** Copies gold's arc to each wrong word, and accepts the tree. */
async function correctOpenTree(): Promise<void> {
  await awaitOpenSentence();
  while ((await wrongWords.count()) > 0) {
    const before = await words.ariaSnapshot();
    const unselected = (snapshot: string) => snapshot.replace(' [selected]', '');
    await page.keyboard.press('d');
    await page.keyboard.press('c');
    await expect
      .poll(async () => unselected(await words.ariaSnapshot()))
      .not.toBe(unselected(before));
  }
  await page.keyboard.press('a');
}

await page.goto((await scratch.serve()).url);
await button('Try the synthetic sample').click();
await link('Induce trees').click();
await button('Train').click();
await link('See the trees').waitFor();
await shoot('study-run', 515);

await link('See the trees').click();
await tab('Error analysis');
await page.getByText('95% interval').waitFor();
await shoot('study-errors', 490);

await errors.getByRole('row').nth(1).getByRole('button').click();
await listed
  .getByRole('option', { name: /\b(9|10|11) words/ })
  .first()
  .click();
await awaitOpenSentence();
await page.keyboard.press('d');
await page.getByText(/Likely heads/).waitFor();
await shoot('trees');

await listed.getByRole('option').first().click();
for (let done = 0; done < CORRECTED_TREES; done++) {
  if (done > 0) await page.keyboard.press('ArrowDown');
  await correctOpenTree();
  await sentence.getByText('accepted', { exact: true }).waitFor();
}
await page.getByText(`${CORRECTED_TREES} sentences corrected`).waitFor();
await shoot('study-corrected');

await button('Retrain with my corrections').click();
await page.getByText('semi-supervised', { exact: true }).waitFor();
await tab('Error analysis');
await page.getByText('95% interval').waitFor();
await page.getByText(/has learned from/).waitFor({ state: 'hidden' });
await shoot('study-retrained', 490);

await tab('Sentences');
await button('Estimate accuracy').click();
const guide = page.getByRole('group', { name: 'Accuracy estimate' });
for (let checked = 0; checked < 6; checked++) {
  await expect(guide).toContainText(`${checked} of 20 checked`);
  await button('Accept and go on').click({ trial: true });
  await correctOpenTree();
}
await expect(guide).toContainText('6 of 20 checked');
await page.getByLabel('Compare against').selectOption({ label: 'nothing' });
await shoot('corrections');

await link('Experiments').click();
await button('New experiment').click();
await page.getByLabel('Model', { exact: true }).selectOption('DMV');
await page.getByLabel('Vary an option').selectOption({ label: 'Priors' });
await page.getByLabel('Seeds').fill('1');
await button('Run').click();
await page.getByText('finished', { exact: true }).waitFor();
await shoot('study-experiment', 520);
