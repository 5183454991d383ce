import { expect, test } from '../support/window.ts';

test('the lecture’s grammars, a DOP corpus and one’s own rules', async ({ workbench, page }) => {
  await workbench.open('grammars');
  const [menu, sentence] = [page.getByLabel('Choose a grammar'), page.getByLabel('Sentence')];
  const parses = page.getByRole('radiogroup', { name: 'Parses' });
  const rules = page.getByRole('textbox', { name: 'Rules' });
  await expect(parses).toContainText(/5\.2040625e-05.*2\.081625e-05/s);
  await expect(page.getByText('7.2856875e-05')).toBeVisible();
  await page.getByRole('radio', { name: 'Parse 2' }).check();
  await expect(page.getByRole('region', { name: 'Rules of the parse' })).toContainText(
    'VP → VP PP',
  );
  await page.getByRole('radio', { name: 'Posterior' }).check();
  await expect(page.getByTitle('John with my telescope', { exact: true })).toHaveText(/NP\s+71.4%/);
  await workbench.expectAccessible();

  await sentence.fill('I saw Mary');
  await expect(page.getByRole('alert')).toContainText('does not have the word "Mary"');
  const edited = `${await rules.inputValue()}NP -> 'Mary' [0.1]`;
  await rules.fill(edited);
  await expect(page.getByRole('alert')).toContainText('The rules for NP sum to 1.1');
  await rules.fill(edited.replace('Det N [0.5]', 'Det N [0.4]'));
  await expect(parses).toContainText('0.006825');

  await menu.selectOption('DOP: Mary likes Susan');
  await expect(page.getByRole('heading', { name: '6 derivations of parse 1' })).toBeVisible();
  await menu.selectOption('I saw John with my telescope');
  await page.reload();
  await expect(parses).toContainText('0.006825');

  const file = workbench.scratch.write('pairs.pcfg', "# sentence: a a a a a\nS -> S S | 'a'");
  await workbench.choose(page.getByRole('button', { name: 'Open…' }), file);
  await page.getByRole('button', { name: 'Show more' }).click();
  await expect(parses.getByRole('radio')).toHaveCount(12);
  const saved = await workbench.download(page.getByRole('button', { name: 'Save as SVG' }).first());
  expect(saved.text).toMatch(/^<svg/);

  // A slow parse gives way to the next sentence.
  await Promise.all([page.waitForRequest('**/grammars.parse'), sentence.fill('a '.repeat(300))]);
  await sentence.fill('a a');
  await expect(parses).toContainText('0.125');
});
