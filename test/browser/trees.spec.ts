import { writeFileSync } from 'node:fs';
import { conllu, SMALL_TREEBANK } from '../support/trees.ts';
import { expect, test } from '../support/window.ts';

const wordsOf = (page) => page.getByRole('listbox', { name: 'Words of the tree' });
/** As a screen reader says it, such as "dog: nsubj of chased". */
const arc = (page, name) => wordsOf(page).getByRole('option', { name });
const listed = (page) => page.getByRole('listbox', { name: 'Sentences' }).getByRole('option');

async function prepare({ scratch }, command, text = SMALL_TREEBANK) {
  writeFileSync(scratch.path('small.conllu'), text);
  await scratch.json(...command, 'small.conllu');
}

async function middleOf(page, form) {
  const { x, y, width, height } = await arc(page, new RegExp(`^${form}:`)).boundingBox();
  return { x: x + width / 2, y: y + height / 2, scale: height / 26 };
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function search(page, query) {
  await page.getByRole('textbox', { name: 'Search' }).fill(query);
  await page.keyboard.press('Enter');
}

test('the mouse drags an arc or a word, or clicks its new head', async ({ workbench, page }) => {
  await prepare(workbench, ['import']);
  await workbench.open('trees');
  const drag = async (from, to) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 4 });
    await page.mouse.up();
  };
  const onArcOf = async (form) => {
    const { x, y, scale } = await middleOf(page, form);
    return { x, y: y - 24 * scale };
  };

  await drag(await onArcOf('The'), await middleOf(page, 'cat'));
  await expect(arc(page, 'The: det of cat, confirmed')).toBeAttached();
  await expect(page.getByLabel('Layer', { exact: true }).locator(':checked')).toHaveText(
    'gold-corrected',
  );

  // The new head lies below the word, so it rises to the word's place.
  await drag(await middleOf(page, 'chased'), await middleOf(page, 'dog'));
  await expect(arc(page, 'dog: root')).toBeAttached();
  await expect(arc(page, 'chased: dependent of dog')).toBeAttached();

  const start = await onArcOf('a');
  await page.mouse.click(start.x, start.y);
  await expect(page.getByText('Choose the head of')).toBeVisible();
  const head = await middleOf(page, 'dog');
  await page.mouse.click(head.x, head.y);
  await expect(arc(page, 'a: det of dog')).toBeAttached();
});

test('a correction by keyboard alone, and its undo, survive a killed server', async ({
  workbench,
  page,
}) => {
  await prepare(workbench, ['induce', '--model', 'priors']);
  await workbench.open('trees?layer=1');
  await expect(arc(page, 'dog: nsubj of chased')).toBeAttached();
  await press(page, 'ArrowDown');
  await expect(arc(page, 'Cats: nsubj of eat')).toBeAttached();
  await press(page, 'ArrowRight', 'h', 'ArrowRight', 'Enter', 'l');
  await page.keyboard.type('voc');
  await press(page, 'Enter', 't');
  await page.keyboard.type('prop');
  await press(page, 'Enter', 'g', 'n');
  await page.keyboard.type('a name?');
  await press(page, 'Enter');
  await expect(page.getByRole('button', { name: 'Undo: change the note' })).toBeEnabled();
  await press(page, 'Control+z');
  await expect(page.getByLabel('Note', { exact: true })).toHaveValue('');

  await workbench.kill();
  await workbench.open('trees?sentence=2');
  await expect(arc(page, 'Cats: vocative of do, confirmed')).toBeAttached();
  await press(page, 'ArrowRight', 'Control+Shift+z');
  await expect(page.getByLabel('Tag', { exact: true })).toHaveValue('PROPN');
  await expect(page.getByLabel('Note', { exact: true })).toHaveValue('a name?');
  await expect(listed(page).nth(1).getByRole('img', { name: 'Flagged' })).toBeVisible();
  await workbench.expectAccessible();

  await press(page, 'u');
  await expect(page.getByRole('button', { name: 'Undo: reparse' })).toBeEnabled();
  await expect(arc(page, 'Cats: vocative of do, confirmed')).toBeAttached();
  await press(page, ...Array(6).fill('Control+z'));
  await expect(arc(page, 'Cats: nsubj of eat')).toBeAttached();
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
});

test('keys pressed while a sentence loads go to that sentence, in order', async ({
  workbench,
  page,
}) => {
  await prepare(workbench, ['import']);
  await workbench.open('trees');
  await expect(arc(page, 'dog: nsubj of chased')).toBeAttached();
  const typed = Promise.withResolvers();
  await page.route('**/trees.sentences', (route) => typed.promise.then(() => route.continue()));
  await press(page, 'ArrowDown', 'ArrowRight', 'p', 'ArrowUp', 'g');
  typed.resolve();
  await expect(listed(page).nth(0).getByRole('img', { name: 'Flagged' })).toBeVisible();
  await expect(arc(page, /confirmed/)).toHaveCount(0);
  await press(page, 'ArrowDown');
  await expect(arc(page, 'Cats: nsubj of eat, confirmed')).toBeAttached();
});

test('the commonest error opens its words, and D goes from one difference to the next', async ({
  workbench,
  page,
}) => {
  await prepare(workbench, ['induce', '--model', 'next-word']);
  await workbench.open('trees?tab=analysis');
  const commonest = page.getByRole('region', { name: 'Commonest errors' }).getByRole('row').nth(1);
  await expect(commonest).toContainText(/NOUN\s*obj\s*an earlier VERB\s*root/);
  await commonest.getByRole('button').click();
  await expect(listed(page).locator('mark')).toHaveText(['cat', '=SUM(A1)']);
  await expect(arc(page, /^chased:/)).toBeAttached();
  const selected = wordsOf(page).getByRole('option', { selected: true });
  for (const form of [/^chased:/, /^cat:/, /^chased:/]) {
    await press(page, 'd');
    await expect(selected).toHaveAccessibleName(form);
  }
});

test('search counts and groups, shows a mistake, and stops a runaway', async ({
  workbench,
  page,
}) => {
  const long = conllu(`1 ${'a'.repeat(60)} _ X _ _ 0 root _ _`);
  await prepare(workbench, ['import'], SMALL_TREEBANK + long);
  await workbench.open('trees');
  await search(page, 'pattern { X [upos NOUN] }');
  await expect(page.getByRole('alert').locator('mark')).toHaveText('NOUN');

  await search(page, 'pattern { X [form=/(a+)+b/] }');
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(page.getByText('The search was stopped.')).toBeVisible();

  await search(page, 'pattern { V -[nsubj]-> S }');
  await expect(page.getByText('3 matches in 3 sentences')).toBeVisible();
  await page.getByLabel('Group by').fill('S.Number');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Plur 2' }).click();
  await expect(listed(page).locator('mark')).toHaveText(['Cats', 'eat', 'Birds', 'sing']);
  const { text } = await workbench.download(page.getByRole('button', { name: 'Concordance' }));
  expect(text.trim().split('\n')).toHaveLength(3);
});

test('a number opens its sentences, figures export, and all is accessible in the dark', async ({
  workbench,
  page,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await prepare(workbench, ['induce', '--model', 'dmv']);
  await workbench.open('trees?tab=learned');
  await expect(page.getByRole('img', { name: 'The priors alone' })).toHaveCount(2);
  await expect(page.getByRole('img', { name: 'Confidence against accuracy' })).toBeVisible();
  await expect(
    page.getByRole('region', { name: 'Samples' }).getByRole('img').first(),
  ).toBeVisible();
  await workbench.expectAccessible();

  await page.getByRole('radio', { name: 'Error analysis' }).check();
  await expect(page.getByText('95% interval')).toBeVisible();
  await workbench.expectAccessible();
  await page.getByRole('row', { name: /^obj/ }).getByRole('button').first().click();
  await expect(listed(page).locator('mark')).toHaveText(['cat', '=SUM(A1)']);
  await workbench.expectAccessible();

  await page.keyboard.press('e');
  await page.getByLabel('Format').selectOption('png');
  const { bytes } = await workbench.download(page.getByRole('button', { name: 'Save' }));
  expect(bytes.subarray(1, 4).toString()).toBe('PNG');
  await page.getByRole('button', { name: 'Export…' }).click();
  await page.getByLabel('Format').selectOption('tex');
  await page.getByRole('button', { name: 'Copy' }).click();
  await expect(page.getByText('Copied as')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('edge below');
});
