import { pizzaCorpus, TEST_CASES, TRAINING_CASES } from '../support/attachments.ts';
import { expect, test } from '../support/window.ts';

test('attachment: files of cases, then a corpus with its layers', async ({ workbench, page }) => {
  const { scratch } = workbench;
  const button = (name) => page.getByRole('button', { name });
  const score = (name) => page.getByRole('region', { name: 'Scores' }).getByRole('row', { name });
  const why = page.getByRole('region', { name: 'Why' });
  const cases = page.getByRole('table', { name: 'Cases' }).getByRole('radio');
  await workbench.open('ambiguity');
  const files = [scratch.write('test', TEST_CASES), scratch.write('training', TRAINING_CASES)];
  await workbench.choose(button('Open files of cases…'), ...files);
  await expect(score('Backing off')).toContainText('75.0');
  await cases.first().press('ArrowDown');
  await expect(why).toContainText('1. To the verb if the preposition is “on”');
  await page.getByLabel('Your own case').fill('They eat the pizza with a fork.');
  await expect(why.getByRole('article', { name: 'Backing off' })).toContainText(
    'Sharing all four words',
  );
  await page.getByRole('radio', { name: 'Rules' }).check();
  await expect(page.getByRole('table', { name: 'Rules' })).toContainText('To the verb if');
  await score('Backing off').getByRole('button', { name: '1 of 4' }).click();
  await expect(cases).toHaveCount(1);
  expect((await workbench.download(button('Export these cases'))).text).toContain(
    'read,book,on,birds',
  );

  await scratch.json('import', scratch.write('plain.txt', 'We ate pizza with forks.'));
  await scratch.json('import', scratch.write('pizza.conllu', pizzaCorpus()));
  await scratch.json('import', scratch.write('low.conllu', pizzaCorpus('N')), '--into', 'pizza');
  await page.getByLabel('Learn from').selectOption('plain (1 sentence)');
  await expect(page.getByRole('alert')).toContainText('plain has no part-of-speech tags');
  for (const side of ['Learn from', 'Test on'])
    await page.getByLabel(side).selectOption('pizza (20 sentences)');
  await expect(page.getByText('cross-validated')).toBeVisible();
  await score('low').getByRole('button', { name: '10 of 20' }).click();
  await expect(cases).toHaveCount(10);
  await cases.nth(1).check();
  await expect(why).toContainText('We ate pizza with forks Open sentence 3');
  await workbench.expectAccessible();
  await why.getByRole('link', { name: 'low' }).click();
  await expect(page).toHaveURL(/#trees.*sentence=3/);
  await page.goBack();
  await expect(cases.nth(1)).toBeChecked();
});

test('scope: readings, derivations, a grammar that lasts, and terms', async ({
  workbench,
  page,
}) => {
  const button = (name) => page.getByRole('button', { name });
  const sentence = page.getByRole('textbox', { name: 'Sentence' });
  const rules = page.getByRole('textbox', { name: 'Rules' });
  const readings = page.getByRole('radiogroup', { name: 'Readings' });
  const derivation = page.getByRole('radiogroup', { name: 'Derivation', exact: true });
  const reduction = page.getByRole('region', { name: 'Reduction at the chosen node' });
  const alert = page.getByRole('alert');
  await workbench.open('ambiguity?screen=scope');
  await expect(readings).toContainText('∀x.(student(x) ⇒ ∃y.(course(y) ∧ take(x, y)))');
  await readings.getByRole('radio').first().press('ArrowDown');
  await expect(derivation).toContainText('⟨z2; λP.∃y.(course(y) ∧ P(y))⟩');
  await derivation.getByRole('radio', { name: 'VP: takes a course' }).check();
  await expect(reduction).toContainText(/VP -> TV NP.*λx\.take\(x, z2\)/s);
  await workbench.expectAccessible();
  expect((await workbench.download(button('LaTeX'))).text).toContain('\\begin{forest}');
  expect((await workbench.download(button('Text'))).text).toContain('Derivation of reading 2');
  await page.getByLabel('Examples').selectOption('Every student of a department takes a course.');
  await expect(readings.getByRole('radio')).toHaveCount(5);
  await expect(reduction).toContainText('S -> NP VP');
  await page.getByRole('radio', { name: 'Table' }).check();
  await expect(derivation.getByRole('row', { name: /^PP/ })).toContainText('of(x, y)');

  await sentence.fill(`A man ${'of every man '.repeat(8)}screams.`);
  await expect(alert).toContainText('too many readings');
  await sentence.fill('No cat screams.');
  await expect(alert).toContainText('does not have the word "cat"');
  await button('Add as N').click();
  await expect(readings).toContainText('¬∃x.(cat(x) ∧ scream(x))');
  const kept = page.waitForResponse(
    (it) => it.url().endsWith('keep') && it.request().postData().includes("'cats'"),
  );
  await rules.fill(`${await rules.inputValue()}N -> 'cats' : \\x.cat(x`);
  await kept;

  // The next start has another port, and so none of the browser's storage.
  await workbench.kill();
  await workbench.open('ambiguity?screen=scope');
  await expect(alert).toContainText('The term is ill-formed');
  await button('Show the line').click();
  await page.keyboard.press('Backspace');
  await expect(readings).toContainText('¬∃x.(cat(x) ∧ scream(x))');

  await page.getByRole('radio', { name: 'Lambda term' }).check();
  await expect(page.getByRole('listitem').last()).toHaveText('8');
  await page.getByRole('textbox', { name: 'Term' }).fill(String.raw`(\x.x x)(\x.x x)`);
  await expect(alert).toContainText('never stops reducing');
  await workbench.expectAccessible();
});
