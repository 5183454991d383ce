// Labelled F1 of the treebank grammars on GUM and, given NLTK's data, on its WSJ sample:
// npm run bench -- bench/grammars.ts [--nltk-data DIR] [--only WSJ|GUM] [--split test|dev]
//   [--every N] [ROW...]
// A row is a model with settings, such as "pcfg parents=2 siblings=two".
import { parseArgs } from 'node:util';
import { BracketScorer } from '../src-shared/scoring/parseval.ts';
import { readGum, readWsj, trainSupervised } from './support/bracket-treebanks.ts';
import { LONGEST_SCORED } from './support/treebanks.ts';

const ROWS = ['pcfg grammar=plain', 'pcfg', 'dop1', 'ml-dop'];

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'nltk-data': { type: 'string' },
    only: { type: 'string' },
    split: { type: 'string', default: 'test' },
    every: { type: 'string', default: '1' },
  },
});

const cpuSeconds = () => process.cpuUsage().user / 1e6;
const treebanks = {
  ...(flags['nltk-data'] && { WSJ: readWsj(flags['nltk-data']) }),
  GUM: { train: readGum('train'), test: readGum(flags.split) },
};

console.log('| Treebank | Model | Precision | Recall | F1 | Training, s | ms a sentence | Notes |');
console.log('|---|---|--:|--:|--:|--:|--:|---|');
for (const [treebank, { train, test }] of Object.entries(treebanks)) {
  if (flags.only && flags.only !== treebank) continue;
  const scored = test
    .filter(({ words }) => words.length <= LONGEST_SCORED)
    .filter((_sentence, index) => index % Number(flags.every) === 0);
  let baselines;
  for (const row of positionals.length > 0 ? positionals : ROWS) {
    const [name, ...settings] = row.split(' ');
    const began = cpuSeconds();
    const options = Object.fromEntries(settings.map((setting) => setting.split('=')));
    const parser = await trainSupervised(train, name, options);
    const trained = cpuSeconds();
    const trees = parser.parse(scored.map(({ words }) => words));
    const milliseconds = (1000 * (cpuSeconds() - trained)) / scored.length;
    const scorer = new BracketScorer('parseval');
    scored.forEach(({ words, tree }, at) =>
      scorer.add(Array(words.length).fill(false), tree, trees[at]),
    );
    const score = scorer.result();
    baselines = score?.baselines;
    const figures = [score?.precision, score?.recall, score?.f1, trained - began, milliseconds];
    const cells = figures.map((figure) => figure?.toFixed(1));
    console.log(
      `| ${[treebank, row, ...cells, JSON.stringify(parser.takeFallbacks?.())].join(' | ')} |`,
    );
  }
  console.error(`${treebank}: ${scored.length} sentences; unlabelled baselines`, baselines);
}
