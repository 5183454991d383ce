// The UAS of every model on the treebanks of ../shared/data, with one setting for all:
// npm run bench:accuracy -- [--suite benchmark|ud] [--split test|dev] [--seeds 3]
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { OptionValues } from '../src-shared/options.ts';
import { mean } from '../src-shared/sums.ts';
import type { Parser } from '../src-main/models/model.ts';
import { markdownTable, perTreebank } from './support/per-treebank.ts';
import {
  afterCorrecting,
  correctionOrders,
  LONGEST_SCORED,
  readSplit,
  SUITES,
  trainOn,
  treebankPath,
  uasOf,
} from './support/treebanks.ts';

const CORRECTED_SENTENCES = 50;

/** Rows that have no randomness, or too little to matter, and so get one seed. */
const FIXED_ROWS: [row: string, model: string, options?: OptionValues][] = [
  ['`random`', 'random'],
  ['`previous-word`', 'previous-word'],
  ['`next-word`', 'next-word'],
  ['`priors`', 'priors'],
  ['`dmv`', 'dmv'],
  ['`dmv`, best setting on dev', 'dmv', { iterations: 1 }],
  ['Priors and markers, no network', 'rnng-vae', { start: 'none', decoderEpochs: 0, epochs: 0 }],
];

const { values: flags } = parseArgs({
  options: {
    suite: { type: 'string', multiple: true, default: Object.keys(SUITES) },
    split: { type: 'string', default: 'test' },
    seeds: { type: 'string', default: '3' },
  },
});

/** For each row, the UAS under each seed. */
async function measure(treebank: string): Promise<Record<string, number[]>> {
  const [train, scored] = [
    await readSplit(treebank, 'train'),
    await readSplit(treebank, flags.split),
  ];
  const rows: Record<string, number[]> = {};
  const record = (row: string, parser: Parser) => (rows[row] ??= []).push(uasOf(parser, scored));
  for (const [row, model, options = {}] of FIXED_ROWS)
    record(row, await trainOn(train, model, options, 1));
  for (let seed = 1; seed <= Number(flags.seeds); seed++) {
    const parser = await trainOn(train, 'rnng-vae', {}, seed);
    record('**`rnng-vae`**', parser);
    for (const [order, sentences] of Object.entries(correctionOrders(parser, train, seed))) {
      const corrected = afterCorrecting(parser, sentences.slice(0, CORRECTED_SENTENCES), seed);
      record(`… and ${CORRECTED_SENTENCES} corrected sentences, ${order}`, corrected);
    }
    record('`rnng-vae`, words only', await trainOn(train, 'rnng-vae', { tags: 'ignore' }, seed));
  }
  return rows;
}

for (const suite of flags.suite) {
  const languages = SUITES[suite as keyof typeof SUITES].filter((language) =>
    existsSync(treebankPath(`${suite}/${language}`, flags.split)),
  );
  const results = await perTreebank(
    languages.map((language) => `${suite}/${language}`),
    measure,
  );
  const rows = Object.entries(results[0]).map(([row, seeds]) => {
    const bySeed = seeds.map((_, seed) => mean(results.map((result) => result[row][seed])));
    const range =
      seeds.length > 1
        ? ` (${Math.min(...bySeed).toFixed(1)}–${Math.max(...bySeed).toFixed(1)})`
        : '';
    return [
      row,
      ...results.map((result) => mean(result[row]).toFixed(1)),
      `${mean(bySeed).toFixed(1)}${range}`,
    ];
  });
  console.log(
    `\nUAS on ${suite} ${flags.split}, without punctuation, at most ${LONGEST_SCORED} words\n`,
  );
  console.log(markdownTable(['', ...languages, 'Mean (range over seeds)'], rows));
}
