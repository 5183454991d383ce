import {
  changes,
  has,
  medianOf,
  shows,
  TREE_CHANGES,
  type TimedWindow,
} from '../support/timed-window.ts';
import { ABLATION, PHRASE_QUERY, QUERY } from './command-rows.ts';
import type { Row, Sitting } from './sitting.ts';

const STEPS = 7;
const BRACKETS = ['right-branching', 'brackets'] as const;

const row = (name: string, measure: Row['measure'], traits: Partial<Row> = {}): Row => ({
  name: `window ${name}`,
  measure,
  ...traits,
});

/** Times going from the first view to a run's trees. `more` continues their address. */
const opening =
  (more: string, sign: string, ...run: Parameters<Sitting['treesOf']>) =>
  async (s: Sitting) => {
    const place = await s.treesOf(...run);
    return (await s.window()).go(place + more, sign);
  };

/** Times something on a run's trees, once they are shown and listed. */
const onTrees =
  (
    work: (window: TimedWindow, s: Sitting) => Promise<number>,
    ...run: Parameters<Sitting['treesOf']>
  ) =>
  async (s: Sitting) => {
    const place = await s.treesOf(...run);
    const window = await s.window();
    await window.go(
      `${place}&sentence=20`,
      `${TREE_CHANGES} && ${shows(/\d sentences/, '.count')}`,
    );
    return work(window, s);
  };

const step = (window: TimedWindow) =>
  window.press('ArrowDown', changes('[aria-label=Sentence] .header strong'));
const nextSentence = (window: TimedWindow) => medianOf(STEPS, () => step(window));

const edit = (window: TimedWindow) =>
  medianOf(STEPS, async () => {
    await step(window);
    await window.page.keyboard.press('ArrowRight');
    const ms = await window.press('Delete', TREE_CHANGES);
    await window.click(/^Undo/, TREE_CHANGES);
    return ms;
  });

const whileTraining = (work: (window: TimedWindow) => Promise<number>) =>
  onTrees(async (window, s) => {
    const { call } = await s.server();
    const part = { corpusId: (await s.result(await s.importing('arcs'))).id };
    const request = {
      model: 'rnng-vae',
      options: { epochs: 100 },
      seed: 2,
      train: part,
      parse: part,
    };
    const { jobId } = await call('runs.start', request);
    return work(window).finally(() => call('jobs.cancel', { jobId }));
  });

const search = (query: string) => async (window: TimedWindow) => {
  await window.page.getByRole('textbox', { name: 'Search' }).fill(query);
  return window.press('Enter', shows(/matches in/, '.count'));
};

const exporting = (format: string, extent: string) => async (window: TimedWindow) => {
  await window.button('Export…').click();
  await window.page.getByLabel('Format').selectOption(format);
  await window.page.getByRole('dialog').getByLabel('Sentences').selectOption(extent);
  return window.click('Save', shows('Exported '));
};

async function preview(s: Sitting) {
  const [path, window] = [await s.file('conllu'), await s.window()];
  const chooser = window.page.waitForEvent('filechooser');
  await window.button('Import files…').click();
  const ms = await window.time(async () => (await chooser).setFiles(path), has('dialog ol li'));
  return { window, ms };
}

async function onCorpus(s: Sitting) {
  const { id } = await s.result(await s.importing('arcs'));
  return { window: await s.window(), id };
}

export const WINDOW_ROWS: Row[] = [
  row('import preview', async (s) => (await preview(s)).ms),
  row('import', async (s) => (await preview(s)).window.click('Import', shows('Imported '))),
  row('corpus page', async (s) => {
    const { window, id } = await onCorpus(s);
    return window.go(`corpora?corpus=${id}`, shows('Problems found'));
  }),
  row('train', async (s) => {
    const { window, id } = await onCorpus(s);
    await window.go(`train?corpus=${id}`, shows('Learn from'));
    // Until the new run is listed, the page shows the one before.
    const [before] = await (await s.server()).call('runs.list', {});
    const newRun = `[aria-label^="Run "]:not([aria-label="Run ${before?.name}"])`;
    return window.click('Train', shows('See the trees', newRun));
  }),
  row('open trees', opening('', TREE_CHANGES)),
  row('next sentence', onTrees(nextSentence)),
  row('edit', onTrees(edit)),
  row('next sentence, while training', whileTraining(nextSentence)),
  row('edit, while training', whileTraining(edit)),
  row(
    'likely heads',
    onTrees((window) => window.press('ArrowRight', shows('%', '[aria-label="Likely heads"]'))),
  ),
  row(
    'sort',
    onTrees((window) =>
      window.time(
        () => window.page.getByLabel('Sort by').selectOption('errors'),
        `${changes('[aria-label=Sentences]')} && ${shows(/\d sentences/, '.count')}`,
      ),
    ),
  ),
  row('search', onTrees(search(QUERY))),
  row('search two layers', onTrees(search('pattern { V -[obj]-> O in gold } without { V -> O }'))),
  row('error analysis', opening('&tab=analysis', shows('Root accuracy'))),
  row('what it learned', opening('&tab=learned', shows('Counted in'))),
  row('export', onTrees(exporting('conllu', 'all'))),
  row('export figure', onTrees(exporting('svg', 'sentence'))),
  row(
    'retrain',
    onTrees(async (window) => {
      for (let accepted = 1; accepted <= 10; accepted++) {
        await window.press('a', shows(new RegExp(`${accepted} sentences? corrected`)));
        await step(window);
      }
      return window.click('Retrain with my corrections', shows('semi-supervised', 'main header'));
    }),
  ),
  row('open brackets', opening('', TREE_CHANGES, ...BRACKETS)),
  row('next brackets', onTrees(nextSentence, ...BRACKETS)),
  row('search phrases', onTrees(search(PHRASE_QUERY), ...BRACKETS)),
  row('bracket analysis', opening('&tab=analysis', shows('Crossing brackets'), ...BRACKETS)),
  row('dashboard', async (s) => {
    await s.time(['ablate', await s.corpus(), ...ABLATION]);
    return (await s.window()).go('experiments?id=1', shows('Baseline'));
  }),
  row('consensus', async (s) => {
    const voters = [await s.run(), await s.run('dmv'), await s.run('priors')];
    const { window, id } = await onCorpus(s);
    await window.go(`corpora?corpus=${id}`, shows('Problems found'));
    await window.button(/^Make a consensus/).click();
    for (const name of voters)
      await window.page.getByRole('dialog').getByText(name, { exact: true }).click();
    return window.click('Count the votes', shows('Made the layer'));
  }),
  row('attach', async (s) => {
    const { window, id } = await onCorpus(s);
    return window.go(
      `ambiguity?train=${id}&test=${id}`,
      shows('Backing off', '[aria-label=Scores]'),
    );
  }),
  row(
    'readings',
    async (s) =>
      (await s.window()).go('ambiguity?screen=scope', has('[aria-label=Readings] input')),
    { isUnsized: true },
  ),
  row(
    'grammars',
    async (s) => (await s.window()).go('grammars', has('[aria-label=Parses] input')),
    { isUnsized: true },
  ),
];
