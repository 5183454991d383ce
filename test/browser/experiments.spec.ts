import { writeFileSync } from 'node:fs';
import { TINY_VAE, writeSample } from '../support/tiny-experiment.ts';
import { expect, test } from '../support/window.ts';

const TRAINING = { timeout: 90_000 };

/** Fills the form from an experiment file. */
async function openPlan(workbench, plan) {
  const { page, scratch } = workbench;
  await scratch.json('import', writeSample(scratch.path('small.conllu'), { count: 300 }));
  const small = { name: 'small' };
  const file = { name: 'trial', vary: {}, corpora: [{ train: small, parse: small }], ...plan };
  writeFileSync(scratch.path('trial.coppice-experiment'), JSON.stringify(file));
  await workbench.open('experiments');
  await expect(page.getByRole('article', { name: 'Hypothesis c' })).toContainText('30 cells');
  await workbench.choose(
    page.getByRole('button', { name: 'Open an experiment file…' }),
    scratch.path('trial.coppice-experiment'),
  );
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('trial');
}

test('a 2 x 2 experiment shows its failed cells, and leads from a cell to a sentence', async ({
  page,
  workbench,
}) => {
  await openPlan(workbench, { model: 'rnng-vae', set: TINY_VAE, seeds: 1 });
  await page.getByLabel('Vary an option').selectOption('encoder');
  await page.getByLabel('Vary an option').selectOption('decoderRate');
  await page.getByLabel('Values of Decoder’s learning rate').fill('0.003, fast');
  await expect(page.getByText('decoderRate must be a number')).toBeVisible();
  await page.getByLabel('Values of Decoder’s learning rate').fill('0.003, 1e30');
  await page.getByLabel('Priors', { exact: true }).first().selectOption('none');
  await expect(page.getByText(/4 cells, 4 runs: about \d+/)).toBeVisible();
  await workbench.expectAccessible();
  await page.getByRole('button', { name: 'Run', exact: true }).click();

  await expect(page.getByText('finished', { exact: true })).toBeVisible(TRAINING);
  const rows = page.getByRole('row').filter({ has: page.getByRole('checkbox') });
  await expect(rows).toHaveText([/0\.003\s+\d+\.\d/, /failed/, /0\.003\s+\d+\.\d/, /failed/], {
    useInnerText: true,
  });
  await expect(page.getByRole('row', { name: /Baseline: next word \d/ })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Effects' })).toContainText(
    'BiLSTM → Feed-forward',
  );
  for (const name of ['UAS in training', 'UAS against speed', 'UAS against perplexity']) {
    await expect(page.getByRole('img', { name })).toBeVisible();
  }
  const runs = page.getByRole('table', { name: 'Runs' });
  await rows.nth(1).getByRole('button').click();
  await expect(runs).toContainText('diverged');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await workbench.expectAccessible();

  const exported = async (name) =>
    (await workbench.download(page.getByRole('button', { name, exact: true }))).text;
  expect((await exported('CSV')).match(/,(done|failed),/g)).toHaveLength(4);
  expect(await exported('SVG')).toMatch(/, failed<[^]*UAS against speed/);
  expect(await exported('LaTeX')).toContain('\\toprule');
  expect(JSON.parse(await exported('Experiment file')).vary.decoderRate).toEqual([0.003, 1e30]);

  await rows.nth(0).getByRole('button').click();
  const name = await runs.getByRole('link', { name: /rnng-vae/ }).innerText();
  await runs.getByRole('link', { name }).click();
  await expect(page.getByRole('region', { name: `Run ${name}` })).toContainText('seed 1');
  await page.getByRole('button', { name: 'Back to the dashboard' }).click();
  await runs.getByRole('link', { name: 'See the trees' }).click();
  const chosen = (label) => page.getByLabel(label, { exact: true }).locator('option:checked');
  await expect(chosen('Layer')).toContainText(name);
  await expect(page.getByLabel('Layer', { exact: true }).getByText(/rnng-vae/)).toHaveCount(1);
  await page.goBack();

  await rows.nth(0).getByRole('checkbox').check();
  await rows.nth(2).getByRole('checkbox').check();
  await page.getByRole('link', { name: 'Sentences on which they differ' }).click();
  await expect(chosen('Layer')).toContainText(name);
  await expect(chosen('Compare against')).toContainText('rnng-vae');
  await expect(page.getByLabel('Show', { exact: true })).toHaveValue('differing');
  await page.getByLabel('Sentences', { exact: true }).getByRole('option').first().click();
  await expect(page.getByLabel('Words of the tree')).toBeVisible();
});

test('an experiment is cancelled, continued, outlives a crash, and is removed', async ({
  page,
  workbench,
}) => {
  const vary = { model: ['random', 'priors'] };
  await openPlan(workbench, { model: 'random', vary, seeds: 200 });
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  const progress = page.getByText(/^\d+ of 400 runs$/);
  const ended = async () => parseInt(await progress.innerText());
  await expect.poll(ended, TRAINING).toBeGreaterThan(0);
  await page.getByRole('button', { name: 'Cancel', exact: true }).click();
  await expect(page.getByText('stopped', { exact: true })).toBeVisible();
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(page.getByRole('progressbar', { name: /^Run \d+ of 400/ }).first()).toBeVisible();

  await workbench.kill();
  const [cut] = (await workbench.scratch.json('experiments')).experiments;
  expect(cut.status).toBe('stopped');
  await workbench.open(`experiments?id=${cut.id}`);
  await expect.poll(ended, TRAINING).toBeGreaterThan(cut.done);

  await page.getByRole('button', { name: 'Remove trial' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(page.getByText('An experiment trains every combination')).toBeVisible();
  const { corpora } = await workbench.scratch.json('list');
  expect(corpora[0].layers.map(({ name }) => name)).toEqual(['gold']);
});

test('rules and classes can be edited while the priors are varied', async ({ page, workbench }) => {
  await openPlan(workbench, {
    model: 'dmv',
    seeds: 1,
    vary: { priors: ['ud', 'sud'], verbOrder: ['final', 'other'] },
  });
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  for (const name of ['Rules', 'Add a rule', 'Apply', 'Word classes', 'Ignore its tags'])
    await press(name);
  await page.getByLabel('Tag of the class of the', { exact: true }).selectOption('DET');
  await press('Apply');
  await expect(page.getByText(/^1 (change|named)$/)).toHaveCount(2);
});
