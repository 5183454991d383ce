import { phraseTreebank, QUICK_PCFG_FLAGS } from '../support/phrase-grammar.ts';
import { expect, test } from '../support/window.ts';

test('induced categories open the sentences behind them', async ({ workbench, page }) => {
  const { scratch } = workbench;
  scratch.write('bank.mrg', phraseTreebank(300));
  await scratch.json('induce', 'bank.mrg', '--model', 'neural-pcfg', ...QUICK_PCFG_FLAGS);
  await workbench.open('train');
  await expect(page.locator('optgroup[label="Induces brackets"]')).toContainText('Compound PCFG');

  const section = page.getByRole('region', { name: 'Induced categories' });
  const nouns = section
    .getByRole('list', { name: 'Categories' })
    .getByRole('button', { name: /NP/ });
  await nouns.first().click({ timeout: 60_000 });
  const name = await nouns.first().locator('strong').innerText();
  const details = section.getByRole('group', { name: `Category ${name}` });
  const example = details
    .getByRole('group', { name: 'Commonest phrases' })
    .getByRole('button')
    .nth(1);
  await example.click();
  const [text, count] = await example.locator('> *').allInnerTexts();
  await expect(details.locator('mark')).toHaveText(new Array(Math.min(+count, 50)).fill(text));
  await workbench.expectAccessible();

  await details.getByRole('link').last().click();
  await expect(
    page.getByRole('listbox').getByRole('option', { selected: true }).first(),
  ).toContainText(text);
  await page.goBack();
  await details.getByRole('group', { name: 'Likeliest rules' }).getByRole('button').first().click();
  await expect(section.getByRole('radio', { name: 'Words' })).toBeChecked();
  await expect(section.getByRole('group', { name: 'Tags' })).toBeVisible();
});
