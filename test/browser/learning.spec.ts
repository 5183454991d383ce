import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { SAMPLE } from '../support/coppice.ts';
import { expect, test } from '../support/window.ts';

const BLOCKS = gunzipSync(readFileSync(SAMPLE)).toString().split('\n\n').slice(0, 150);
const SLOW = { timeout: 60_000 };

const button = (page, name) => page.getByRole('button', { name });
const shownLayer = (page) => page.getByLabel('Layer', { exact: true }).locator(':checked');
const words = (page) => page.getByRole('listbox', { name: 'Words of the tree' });
const openSentence = (page) => page.getByRole('region', { name: 'Sentence', exact: true });
const withCorpus = ({ scratch }, blocks = BLOCKS) =>
  scratch.write('small.conllu', `${blocks.join('\n\n')}\n\n`);

test('correct what is suggested, retrain, and go on in the new layer', async ({
  workbench,
  page,
}) => {
  await workbench.scratch.json('induce', withCorpus(workbench), '--model', 'priors');
  await workbench.open('trees');
  await expect(button(page, 'Retrain with my corrections')).toBeDisabled();
  await button(page, 'Suggest what to correct').click();
  await expect(page.getByText('expects to learn most')).toBeVisible();
  const first = page.getByRole('listbox', { name: 'Sentences' }).getByRole('option').first();
  await expect(first.locator('.position')).not.toHaveText('1');
  await expect(first).toHaveAttribute('aria-selected', 'true');
  const number = await first.locator('.position').innerText();
  await expect(openSentence(page)).toContainText(`Sentence ${number}`);
  await button(page, 'Accept').click();
  await button(page, 'Retrain with my corrections').click();
  await expect(shownLayer(page)).toHaveText('priors-semi-2-corrected', SLOW);
  await expect(page.getByText('semi-supervised', { exact: true })).toBeVisible();
  await expect(first.locator('.position')).not.toHaveText(number);
  await workbench.expectAccessible();

  await page.getByLabel('Show', { exact: true }).selectOption('Corrected');
  await expect(openSentence(page)).toContainText(`Sentence ${number}`);
  await expect(openSentence(page).getByText('accepted', { exact: true })).toBeVisible();
  await page.getByRole('radio', { name: 'Error analysis' }).check();
  await expect(page.getByText(/Left out: 1 corrected/)).toBeVisible();
  await expect(page.getByLabel('minus that of').locator(':checked')).toHaveText('priors-1');

  await workbench.open('train?run=2');
  await expect(page.getByText('1 corrected sentence left out')).toBeVisible();
  await button(page, 'Retrain with my corrections').click();
  const run = page.getByRole('region', { name: 'Run priors-semi-3' });
  await expect(run).toContainText('learned from 1 corrected sentence');
  await expect(run.getByRole('link', { name: 'See the trees' })).toBeVisible(SLOW);
});

test('a checked sample gives an interval, which survives a restart', async ({
  workbench,
  page,
}) => {
  await workbench.scratch.json('induce', withCorpus(workbench), '--model', 'priors');
  await workbench.open('trees?reference=none');
  await button(page, 'Estimate accuracy').click();
  const guide = page.getByRole('group', { name: 'Accuracy estimate' });
  for (let checked = 0; checked < 5; checked++) {
    await expect(guide).toContainText(`${checked} of 20 checked`);
    await button(guide, 'Accept and go on').click();
  }
  await expect(guide).toContainText(/UAS 100.0\s+for priors-1, 95% interval\s+\d+\.\d to 100.0/);
  await workbench.expectAccessible();
  await workbench.kill();
  await workbench.open('trees?reference=none');
  await button(page, /Estimate accuracy.*–100%/).click();
  await expect(guide).toContainText('5 of 20 checked');
  await expect(button(guide, 'Accept and go on')).toBeVisible();
});

test('a suspect arc is dismissed or accepted', async ({ workbench, page }) => {
  const determiner = /^(1\t(\w+)\t\S+\tDET\t\S+\t\S+\t)2(\tdet\t.*\n2\t(\w+))/m;
  const at = BLOCKS.findIndex((block) => determiner.test(block) && /^9\t/m.test(block));
  const [, , form, , noun] = determiner.exec(BLOCKS[at]);
  const planted = BLOCKS.with(
    at,
    BLOCKS[at].replace(determiner, (_, start, __, end) => `${start}7${end}`),
  );
  await workbench.scratch.json('import', withCorpus(workbench, planted));
  await workbench.open('trees');
  await button(page, 'Check this treebank').click();
  const guide = page.getByRole('group', { name: 'Suspect arc' });
  const question = `Should ${form} depend on ${noun} instead of`;
  await expect(guide).toContainText(question, SLOW);
  await workbench.expectAccessible();
  await button(guide, 'Dismiss').click();
  await expect(guide).not.toContainText(question);
  await page.keyboard.press('Control+z');
  await expect(guide).toContainText(question);
  await page.keyboard.press('y');
  await expect(
    words(page).getByRole('option', { name: `${form}: det of ${noun}, confirmed` }),
  ).toBeAttached();
  await expect(shownLayer(page)).toHaveText('gold-corrected');
});

test('a run is resumed, exported and imported, and warns of a collapse', async ({
  workbench,
  page,
}) => {
  const { scratch } = workbench;
  await scratch.json('import', withCorpus(workbench));
  const settings = [
    'preset=proposal',
    'size=8',
    'epochs=1',
    'decoderEpochs=0',
    'batch=1',
    'maxLength=20',
    'minWords=0',
    'encoderRate=0.000001',
  ];
  const dies = scratch.write('dies.cjs', 'if (process.send) process.exit(1);');
  const induce = ['induce', 'small', ...settings.flatMap((setting) => ['--set', setting])];
  await scratch.start(induce, { NODE_OPTIONS: `--require ${dies}` }).ended;
  await workbench.open('train');
  await button(page, 'Resume').click();
  const run = page.getByRole('region', { name: 'Run rnng-vae-1' });
  await expect(run.getByRole('link', { name: 'See the trees' })).toBeVisible(SLOW);
  await expect(run.getByRole('alert')).toContainText('collapsed');
  await expect(run.getByRole('img', { name: /VAE: / })).toHaveCount(3);
  await run.getByText(/more curves/).click();
  await expect(run.getByRole('img', { name: /Entropy/ })).toBeVisible();

  const { name, bytes } = await workbench.download(button(page, 'Export the model as a file'));
  expect(name).toBe('rnng-vae-1.coppice-model');
  await workbench.choose(button(page, 'Import a model…'), scratch.write(name, bytes));
  const imported = page.getByRole('region', { name: 'Run rnng-vae-2' });
  await expect(imported).toContainText('Imported from a model file.', SLOW);
  await button(page, 'Parse another corpus…').click();
  await page.getByRole('button', { name: 'Parse', exact: true }).click();
  await expect(imported.getByRole('link', { name: 'See the trees' })).toBeVisible(SLOW);
});
