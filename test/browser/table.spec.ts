import { hasSlurm, OneNodeSlurm } from '../support/slurm.ts';
import { writeBracketSample } from '../support/tiny-experiment.ts';
import { expect, test } from '../support/window.ts';

const TRAINING = { timeout: 90_000 };

test('makes the table of the ticked models, and a consensus of its layers', async ({
  page,
  workbench,
}) => {
  const { scratch } = workbench;
  await scratch.json('import', writeBracketSample(scratch.path('toy.mrg')));
  await workbench.open('experiments');
  await expect(page.getByRole('region', { name: 'Models of brackets' })).toContainText(/\d+ runs/);
  await page.getByRole('button', { name: 'Choose models…' }).click();
  await page.getByRole('button', { name: 'Untick all' }).click();
  for (const name of ['ccm', 'dep-pcfg']) await page.locator(`input[value="${name}"]`).check();
  await page.getByLabel('Seeds').fill('1');
  await expect(page.getByText(/5 cells, 5 runs/)).toBeVisible();
  await workbench.expectAccessible();
  await page.getByRole('button', { name: 'Make the table' }).click();

  await expect(page.getByText('finished', { exact: true })).toBeVisible(TRAINING);
  await expect(page.getByRole('row', { name: /^CCM.* \d+\.\d .* MB 71\.9/ })).toBeVisible();
  await expect(page.getByRole('row', { name: /^Consensus \d+\.\d/ })).toBeVisible();
  await page.getByRole('button', { name: 'Consensus' }).click();
  await workbench.expectAccessible();
  const { text } = await workbench.download(page.getByRole('button', { name: 'Markdown' }));
  expect(text).toMatch(/\| Consensus +\| +\d+\.\d \|/);
  await page.getByRole('link', { name: 'See the trees' }).click();
  await expect(page).toHaveURL(/#trees/);

  await workbench.open('corpora?corpus=1');
  await page.getByRole('button', { name: 'Make a consensus of several layers…' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Show the layers of experiments').check();
  await dialog.getByRole('checkbox', { name: /^ccm-/ }).check();
  await expect(dialog.getByRole('button', { name: 'Count the votes' })).toBeDisabled();
  await dialog.getByRole('checkbox', { name: /^gold/ }).check();
  await expect(dialog).toContainText('Gold votes');
  await dialog.getByRole('checkbox', { name: /^gold/ }).uncheck();
  for (const name of [/^dep-pcfg-/, /^right-branching-/])
    await dialog.getByRole('checkbox', { name }).check();
  await workbench.expectAccessible();
  await dialog.getByRole('button', { name: 'Count the votes' }).click();
  await expect(dialog).toContainText(/Brackets for 48 sentences.*unlabelled F1 \d+/s, TRAINING);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('region', { name: 'Layers of trees' })).toContainText(
    /voted by\s+right-branching-\d+, dep-pcfg/,
  );
});

test('the dashboard shows Slurm’s queue, cancels, and submits again', async ({
  page,
  workbench,
}) => {
  test.skip(!hasSlurm, 'Slurm is not installed.');
  const { scratch } = workbench;
  const slurm = await OneNodeSlurm.start();
  try {
    const corpus = writeBracketSample(scratch.path('toy.mrg'));
    const grid = '--vary model=right-branching --seeds 1 --slurm --detach -- --hold'.split(' ');
    expect((await scratch.start(['ablate', corpus, ...grid], slurm.env).ended).code).toBe(0);
    workbench.server = await scratch.serve(slurm.env);
    await workbench.open('experiments?id=1');
    await expect(page.getByText(/On Slurm: 1 pending \(JobHeld/)).toBeVisible(TRAINING);
    await page.getByRole('button', { name: 'Cancel', exact: true }).click();
    await page.getByRole('button', { name: 'Continue on Slurm' }).click();
    await expect(page.getByText(/On Slurm: 1 pending/)).toBeVisible(TRAINING);
    const queued = slurm.queue('%F');
    expect(queued).toEqual(['2']);
    slurm.run('scontrol', 'release', queued[0]);
    await expect(page.getByText('finished', { exact: true })).toBeVisible(TRAINING);
  } finally {
    await slurm.stop();
  }
});
