import { GOLD_BRACKETS, PARSED_BRACKETS } from '../support/brackets.ts';
import { expect, test } from '../support/window.ts';

/** As a screen reader says it, such as "NP: a cat, matching". */
const node = (page, name) =>
  page.getByRole('listbox', { name: 'Words of the tree' }).getByRole('option', { name });
const listed = (page) => page.getByRole('listbox', { name: 'Sentences' }).getByRole('option');

async function prepare({ scratch }) {
  await scratch.json('import', scratch.write('bank.mrg', GOLD_BRACKETS));
  await scratch.json('import', scratch.write('other.ptb', PARSED_BRACKETS), '--into', 'bank');
}

async function pointAt(page, name) {
  const { x, y, width, height } = await node(page, name).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
}

async function drag(page, from, to = from) {
  await pointAt(page, from);
  await page.mouse.down();
  await pointAt(page, to);
  await page.mouse.up();
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test('brackets are compared, and corrected with the mouse', async ({ workbench, page }) => {
  await prepare(workbench);
  await workbench.open('trees');
  for (const name of [
    'NX: dog saw, crossing',
    'NP in gold: a cat, matching',
    'VP in gold: saw a cat with binoculars, missing',
    'NP: a cat with binoculars, extra',
    'ADVP: with binoculars, other label',
  ]) {
    await expect(node(page, name)).toBeAttached();
  }
  await workbench.expectAccessible();

  await drag(page, /^The:/, /^dog:/);
  await page.getByLabel('Group as').fill('NP');
  await page.keyboard.press('Enter');
  await expect(node(page, 'NP: The dog, matching')).toBeAttached();
  await expect(node(page, 'crossing')).toHaveCount(0);
  await drag(page, /^saw:/, 'NP: a cat with binoculars');
  await expect(node(page, 'NP: saw a cat with binoculars, other label')).toBeAttached();
  await drag(page, 'VP in gold');
  await page.getByRole('button', { name: 'Take this bracket' }).click();
  await expect(node(page, 'VP: saw a cat with binoculars, matching')).toBeAttached();

  await page.getByRole('button', { name: 'Export…' }).click();
  await page.getByLabel('Format').selectOption('PNG');
  const { bytes } = await workbench.download(page.getByRole('button', { name: 'Save' }));
  expect(bytes.subarray(1, 4).toString()).toBe('PNG');
});

test('the keyboard corrects gold, and undo outlasts a crash', async ({ workbench, page }) => {
  await prepare(workbench);
  await workbench.open('trees?layer=1');
  await expect(node(page, 'NP-SBJ-1: The dog')).toBeAttached();
  await press(page, 'ArrowRight', 'u', 'Delete');
  await expect(node(page, 'The: DT in S')).toBeAttached();
  await press(page, 'Shift+ArrowRight', 'b', 'D', 'P', 'Enter');
  await expect(node(page, 'DP: The dog')).toBeAttached();
  await press(page, 'l', 'D', 'e', 't', 'Enter');
  await expect(node(page, 'The: Det in DP')).toBeAttached();
  await press(page, 'ArrowRight', 'ArrowRight', 'm', 'ArrowRight', 'Enter');
  await expect(node(page, 'DP: The dog saw')).toBeAttached();

  await workbench.kill();
  await workbench.open('trees?layer=3&reference=none');
  await expect(node(page, 'DP: The dog saw')).toBeAttached();
  await press(page, 'Control+z');
  await expect(node(page, 'saw: VBD in VP')).toBeAttached();
  await page.getByRole('button', { name: 'Export…' }).click();
  const { text } = await workbench.download(page.getByRole('button', { name: 'Save' }));
  expect(text).toMatch(/^\( \(S \(DP \(Det The\) \(NN dog\)\) \(VP .*\n.*-NONE- \*-1/);
});

test('the analysis and a search open their sentences', async ({ workbench, page }) => {
  await prepare(workbench);
  await workbench.open('trees?tab=analysis');
  await expect(page.getByRole('button', { name: /^Labelled F1/ })).toContainText('76.9');
  await workbench.expectAccessible();
  await page.getByLabel('Protocol').selectOption('evalb');
  await expect(page.getByRole('button', { name: /^Labelled F1/ })).toContainText('80.0');
  await page.getByRole('button', { name: /^Crossing brackets/ }).click();
  await expect(listed(page).locator('mark')).toHaveText(['dog', 'saw']);

  await page.getByRole('button', { name: 'Remove this condition' }).click();
  await page.getByRole('textbox', { name: 'Search' }).fill('VP << RP');
  await page.keyboard.press('Enter');
  await expect(page.getByText('3 matches in 1 sentence')).toBeVisible();
});
