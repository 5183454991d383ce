import { SAMPLE } from '../support/coppice.ts';
import { expect, test } from '../support/window.ts';

test('edit the rules, name a class, train, and see what the run used', async ({
  workbench,
  page,
}) => {
  await workbench.scratch.json('import', SAMPLE);
  await workbench.open('train');
  const dialog = page.getByRole('dialog');
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  await page.getByLabel('Model', { exact: true }).selectOption({ label: 'Priors alone' });

  await press('Rules');
  const final = dialog.getByRole('checkbox', {
    name: 'Any word heads the sentence, as its last word',
  });
  await expect(final).toBeChecked();
  await dialog.getByLabel('Verbs', { exact: true }).selectOption('other');
  await expect(final).toBeHidden();
  await dialog.getByLabel('Weight: A verb heads the sentence').fill('4');
  await press('Add a rule');
  await dialog.getByLabel('Head', { exact: true }).selectOption('an adposition');
  await dialog.getByLabel('Side', { exact: true }).selectOption('after it');
  await expect(dialog).toContainText('The built-in rules give such arcs -8');
  await dialog
    .getByRole('checkbox', { name: 'An adposition, auxiliary or subordinator heads any word' })
    .uncheck();
  await expect(dialog).not.toContainText('The built-in rules give');
  await workbench.expectAccessible();
  await press('Apply');
  await expect(page.getByText('3 changes')).toBeVisible();

  await press('Rules');
  await expect(dialog.getByLabel('Head', { exact: true })).toHaveValue('an adposition');
  await press('Restore the built-in rules');
  await press('Cancel');

  await press('Word classes');
  await press('Ignore its tags');
  await dialog.getByLabel('Tag of the class of the', { exact: true }).selectOption('INTJ');
  await dialog.getByRole('button', { name: /^interjection/ }).click();
  await expect(dialog.getByRole('combobox')).toHaveCount(1);
  await workbench.expectAccessible();
  await press('Apply');
  expect(await workbench.server.call('runs.list', {})).toEqual([]);

  await press('Train');
  await press('Priors…');
  await expect(dialog.getByRole('listitem').filter({ hasText: 'yours' })).toHaveText([
    /A verb heads the sentence.*4/s,
    /Off.*subordinator heads any word/s,
    /An adposition heads a noun after it.*2/s,
  ]);
  await workbench.expectAccessible();
  await dialog.getByRole('radio', { name: 'Word classes' }).check();
  await expect(dialog.getByRole('row', { name: /^the\b/ })).toContainText('interjection');
  const [{ options }] = await workbench.server.call('runs.list', {});
  expect(options).toMatchObject({ tags: 'ignore', classes: 'the=INTJ', verbOrder: 'other' });
});
