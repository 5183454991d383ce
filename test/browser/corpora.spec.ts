import { fixture, fixturePath } from '../support/sentences.ts';
import { expect, test } from '../support/window.ts';

const button = (within, name) => within.getByRole('button', { name, exact: true });

test('field notes are previewed, imported by morphemes, and their tags mapped', async ({
  page,
  workbench,
}) => {
  await workbench.open();
  await workbench.choose(button(page, 'Import files…'), fixturePath('story.flextext'));
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByText('dog-PL')).toBeVisible();
  await dialog.getByLabel('Tree nodes').selectOption('morphemes');
  await expect(dialog.getByText('-ler', { exact: true })).toBeVisible();
  await workbench.expectAccessible();
  await button(dialog, 'Import').click();
  await button(page, 'Accept 3 suggestions').click();
  await expect(page.getByLabel('Universal tag for v')).toHaveValue('VERB');
  await workbench.expectAccessible();
  await page.getByLabel('Universal tag for sfx').selectOption('PART');
  await expect(page.getByText('no universal tag yet')).toBeHidden();
  expect((await workbench.scratch.json('tags', 'story')).mapping).toEqual({
    n: 'NOUN',
    v: 'VERB',
    interj: 'INTJ',
    sfx: 'PART',
  });
  const { name, text } = await workbench.download(button(page, 'Export story.flextext'));
  expect([name, text]).toEqual(['story.conllu', expect.stringContaining('Gloss=PL')]);
});

test('an unclear table waits for its encoding and its columns', async ({ page, workbench }) => {
  await workbench.open();
  const path = workbench.scratch.write(
    'notes.csv',
    Buffer.from('Wort;Art\nKäse;N\nrollt;V\n', 'latin1'),
  );
  await workbench.choose(button(page, 'Import files…'), path);
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('alert')).toContainText('not UTF-8');
  await dialog.getByLabel('Encoding').selectOption('windows-1252');
  await expect(dialog.getByRole('alert')).toContainText('which column holds the words');
  await expect(button(dialog, 'Import')).toBeDisabled();
  await dialog.getByLabel('Column names').selectOption('1');
  await dialog.getByLabel('Word', { exact: true }).selectOption({ label: 'Wort' });
  await button(dialog, 'Import').click();
  await expect(page.getByText('1 sentence · 2 words')).toBeVisible();
});

test('a dropped UD folder becomes one corpus with its splits', async ({ page, workbench }) => {
  const { scratch } = workbench;
  await workbench.open();
  for (const split of ['test', 'train'])
    scratch.write(`x-ud-${split}.conllu`, fixture('tricky.conllu'));
  await expect(button(page, 'Import files…')).toBeVisible();
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [scratch.folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devtools.send('Input.dispatchDragEvent', { type, x: 700, y: 400, data });
  await button(page.getByRole('dialog'), 'Import').click();
  await expect(page.getByRole('region', { name: 'x', exact: true })).toContainText(
    '4 sentences · 20 words · train, test',
  );
});

test('a revised file reports what was carried over, and removing corrections asks first', async ({
  page,
  workbench,
}) => {
  await workbench.scratch.json('import', fixturePath('words.csv'));
  await workbench.open('corpora?corpus=1');
  for (const sentenceId of [1, 2]) {
    await workbench.server.call('corrections.edit', {
      target: { corpusId: 1, layerId: 1, sentenceId },
      edit: { kind: 'accept' },
    });
  }
  const revised = workbench.scratch.write(
    'words.csv',
    fixture('words.csv').replace('Evet', 'Hayır'),
  );
  await workbench.choose(button(page, 'Import a revised version…'), revised);
  await button(page.getByRole('dialog'), 'Import').click();
  await expect(page.getByRole('dialog')).toContainText('Sentence 2 Evet !');
  await button(page, 'Go to words-revised').click();
  await expect(page.getByRole('heading', { name: 'words-revised' })).toBeVisible();
  await page.getByRole('link', { name: 'All corpora' }).click();
  await button(page, 'Remove words').click();
  await expect(page.getByRole('dialog')).toContainText('Your work on 2 sentences will be lost');
  await button(page.getByRole('dialog'), 'Remove').click();
  await expect(button(page, 'Remove words')).toBeHidden();
});

test('a workspace is backed up, another created, and the backup opened', async ({
  page,
  workbench,
}) => {
  await workbench.scratch.json('import', fixturePath('words.csv'));
  await workbench.open();
  await button(page, 'Workspace…').click();
  const backup = await workbench.download(button(page, 'Back up…'));
  await page.getByLabel('New workspace').fill('Fieldwork');
  await button(page, 'Create').click();
  await expect(page.getByText('Start with a corpus')).toBeVisible();
  await button(page, 'Workspace…').click();
  await workbench.choose(button(page, 'Open a file…'), fixturePath('words.csv'));
  await expect(page.getByRole('alert')).toContainText('words.csv cannot be opened as a workspace');
  await workbench.choose(
    button(page, 'Open a file…'),
    workbench.scratch.write('saved', backup.bytes),
  );
  await expect(page.getByText('2 sentences · 5 words')).toBeVisible();
});

test('a word and a sentence are split from the editor', async ({ page, workbench }) => {
  await workbench.scratch.json('import', fixturePath('words.csv'));
  await workbench.open('trees?corpus=1');
  const dialog = page.getByRole('dialog');
  await button(page, 'Split or join words and sentences').click();
  await dialog.getByRole('radio', { name: 'Köpekler' }).check();
  await dialog.getByLabel('Parts').fill('Köpek ler');
  await workbench.expectAccessible();
  await button(dialog, 'Apply').click();
  await expect(dialog).toBeHidden();
  await button(page, 'Split or join words and sentences').click();
  await dialog.getByRole('radio', { name: 'Start a sentence here' }).check();
  await dialog.getByRole('radio', { name: 'uyudu' }).check();
  await button(dialog, 'Apply').click();
  await expect(dialog).toBeHidden();
  expect((await workbench.scratch.json('list')).corpora).toMatchObject([
    { sentences: 3, words: 6 },
  ]);
});
