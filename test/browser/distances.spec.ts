import { GOLD_BRACKETS } from '../support/brackets.ts';
import { expect, test } from '../support/window.ts';

const SMALL = ['networks=1', 'epochs=1', 'width=8'].flatMap((setting) => ['--set', setting]);

test('a model’s distances are drawn until the tree is edited, and any tree’s on request', async ({
  workbench,
  page,
}) => {
  const { scratch } = workbench;
  await scratch.json('import', scratch.write('bank.mrg', GOLD_BRACKETS));
  await scratch.json('induce', 'bank', '--model', 'on-lstm', ...SMALL);
  await workbench.open('trees');
  const toggle = page.getByRole('button', { name: 'Distances' });
  /** The numbers under the bars, as the canvas has them. */
  const drawn = () =>
    page
      .locator('.canvas')
      .evaluate((canvas) => canvas._cyreg.cy.edges('.bar').map((bar) => bar.source().data('text')));
  async function exported() {
    await page.getByRole('button', { name: 'Export…' }).click();
    await page.getByLabel('Format').selectOption('SVG');
    const { text } = await workbench.download(page.getByRole('button', { name: 'Save' }));
    return [...text.matchAll(/>(\d[\d.]*)</g)].map(([, value]) => value);
  }

  await expect(toggle).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByText('the model’s distances')).toBeVisible();
  const own = new Array(6).fill(expect.stringMatching(/^0\.\d\d$/));
  await expect.poll(drawn).toEqual(own);
  expect(await exported()).toEqual(await drawn());
  await workbench.expectAccessible();

  await page.getByRole('listbox', { name: 'Words of the tree' }).focus();
  for (const key of ['ArrowRight', 'ArrowRight', 'u', 'Delete']) await page.keyboard.press(key);
  await expect(page.getByText('distances implied by the tree')).toBeVisible();
  await expect.poll(drawn).toEqual(new Array(6).fill(expect.stringMatching(/^\d$/)));
  await page.keyboard.press('Control+z');
  await expect.poll(drawn).toEqual(own);

  await toggle.click();
  await expect.poll(drawn).toEqual([]);
  expect(await exported()).toEqual([]);
  await toggle.click();

  await page.getByLabel('Layer', { exact: true }).selectOption({ label: 'gold' });
  await expect(toggle).toHaveAttribute('aria-pressed', 'false');
  await page.getByRole('listbox', { name: 'Words of the tree' }).press('h');
  await expect.poll(drawn).toEqual(['1', '3', '2', '1', '2', '1']);
});
