import { expect, test } from '../support/window.ts';

test('import, train, view and export', async ({ workbench, page }) => {
  await workbench.open();
  await page.getByRole('button', { name: 'Try the synthetic sample' }).click();
  await page.getByRole('link', { name: 'Induce trees' }).first().click();

  await page.getByText('Networks', { exact: true }).click();
  await page.getByText('Schedule', { exact: true }).click();
  const small = { Epochs: '1', Width: '8', 'Imitation epochs': '1', 'Decoder epochs': '1' };
  for (const [label, value] of Object.entries(small))
    await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByRole('button', { name: 'Train', exact: true }).click();

  const run = page.getByRole('region', { name: 'Run rnng-vae-1' });
  await expect(run.getByRole('link', { name: 'See the trees' })).toBeVisible({ timeout: 100_000 });
  await expect(run.getByRole('img', { name: /ELBO/ }).first()).toBeVisible();
  await expect(run).toContainText(/native TensorFlow|WebAssembly/);
  await workbench.expectAccessible();

  await run.getByRole('link', { name: 'See the trees' }).click();
  await expect(page.getByLabel('Compare against')).toHaveText(/gold/);
  await expect(
    page.getByRole('listbox', { name: 'Words of the tree' }).getByRole('option').first(),
  ).toBeAttached();
  await page.keyboard.press('ArrowRight');
  await expect(
    page.getByRole('group', { name: 'Likely heads' }).getByRole('button').first(),
  ).toContainText('%');

  await page.getByRole('button', { name: 'Export…' }).click();
  const { name, text } = await workbench.download(page.getByRole('button', { name: 'Save' }));
  expect(name).toBe('synthetic-sample-rnng-vae-1.conllu');
  const labels = new Set(text.match(/^\d+\t.*/gm).map((line) => line.split('\t')[7]));
  expect([...labels].sort()).toEqual(['dep', 'punct', 'root']);
});
