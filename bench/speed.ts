// Times the product's own training step and parser on the model of the PyTorch baseline, with its
// flags, batches and keys: npm run bench:speed -- CORPUS [flags]
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { resolveOptions } from '../src-shared/options.ts';
import { Random } from '../src-shared/random.ts';
import type { Token } from '../src-shared/treebank/tokens.ts';
import { startTensors } from '../src-main/models/load.ts';
import { Priors } from '../src-main/models/priors/priors.ts';
import { equalLengthBatches } from '../src-main/models/training/batches.ts';
import { VAE_OPTIONS } from '../src-main/models/rnng-vae/description.ts';
import { parserOf } from '../src-main/models/rnng-vae/parser.ts';
import { Preferences } from '../src-main/models/rnng-vae/preferences.ts';
import { elboStep } from '../src-main/models/rnng-vae/steps.ts';
import { Vae } from '../src-main/models/rnng-vae/vae.ts';
import { wordCount } from '../src-main/models/training-set.ts';
import { readTokenized } from './support/corpus.ts';

const DEFAULTS = {
  max_length: 15,
  size: 64,
  vocabulary: 2000,
  batch: 32,
  samples: 4,
  threads: 1,
  seconds: 15,
};
const BASELINE_MODEL = {
  encoder: 'bilstm',
  reads: 'tags-words',
  stack: 'lstm',
  buffer: 'lstm',
  generates: 'words',
  estimator: 'score-function',
  priors: 'none',
  cues: false,
  decoderWeight: 1,
  encoderRate: 0.001,
  decoderRate: 0.001,
};
const WARM_UP_BATCHES = 3;

const flagOf = (key: string) => key.replace('_', '-');
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...Object.fromEntries(Object.keys(DEFAULTS).map((key) => [flagOf(key), { type: 'string' }])),
    // Beyond the baseline's flags: any option of the model, such as estimator=relaxed.
    set: { type: 'string', multiple: true, default: [] },
  },
});
const flags = Object.fromEntries(
  Object.entries(DEFAULTS).map(([key, usual]) => [
    key,
    Number((values as Record<string, unknown>)[flagOf(key)] ?? usual),
  ]),
) as typeof DEFAULTS;
const [corpus] = positionals;
if (!corpus) throw new Error('Name a corpus: npm run bench:speed -- CORPUS [flags]');

process.env.TF_NUM_INTRAOP_THREADS = String(flags.threads);
const backend = await startTensors();

const { size, vocabulary, batch, samples } = flags;
const options = resolveOptions(VAE_OPTIONS, {
  ...BASELINE_MODEL,
  ...{ size, vocabulary, batch, samples },
  ...Object.fromEntries(values.set.map((setting) => setting.split('='))),
});
const path = resolve(process.env.INIT_CWD ?? '.', corpus);
const items = (await readTokenized(path, flags.max_length)).filter(
  ({ tokens }) => tokens.length > 0,
);
const sentences = items.map(({ tokens }) => tokens);
const random = new Random(0);
const batches = random
  .shuffled(equalLengthBatches(items, options.batch))
  .map((group) => group.map(({ tokens }) => tokens));
const priors = Priors.fit(sentences, options, () => {});
const vae = new Vae({ sentences, random }, new Preferences(priors, options), options);

function wordsPerSecond(step: (batch: Token[][]) => unknown): number {
  batches.slice(0, WARM_UP_BATCHES).forEach((sentences) => step(sentences));
  const start = performance.now();
  const seconds = () => (performance.now() - start) / 1000;
  let words = 0;
  for (const sentences of batches) {
    step(sentences);
    words += wordCount(sentences);
    if (seconds() > flags.seconds) break;
  }
  return Math.round(words / seconds());
}

console.log(
  JSON.stringify({
    corpus,
    ...flags,
    train_words_per_second: wordsPerSecond((sentences) =>
      elboStep(vae, sentences, options, random),
    ),
    parse_words_per_second: wordsPerSecond(parserOf(vae).parse),
    peak_mib: Math.round(process.resourceUsage().maxRSS / 1024),
    backend,
  }),
);
