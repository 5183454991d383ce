// Fits the weights that guess a word class's tag, and prints models/classes/tag-weights.ts:
//   npm run -s bench -- bench/tag-weights.ts [FAMILY TO LEAVE OUT]
// Classes are induced from the words of each train file. Gold tags come from the dev files only.
import { join } from 'node:path';
import { sum } from '../src-shared/sums.ts';
import { featuresOf, type Features, type TagWeights } from '../src-main/models/classes/features.ts';
import { tagScores } from '../src-main/models/classes/guess.ts';
import { Profile } from '../src-main/models/classes/profile.ts';
import { WordClasses } from '../src-main/models/classes/word-classes.ts';
import { evenSample, wordCount } from '../src-main/models/training-set.ts';
import { readTokenized } from './support/corpus.ts';

const DATA = join(import.meta.dirname, '../../shared/data');
const FAMILIES = {
  english: ['benchmark/en', 'ud/en'],
  swedish: ['ud/sv'],
  polish: ['benchmark/pl'],
  romance: [
    'benchmark/es',
    'benchmark/fr',
    'benchmark/it',
    'benchmark/pt',
    'ud/fr',
    'ud/it',
    'ud/pt',
  ],
};
const CORPUS_SIZES = [80_000, 15_000, 3000];
const TAGS = ['NOUN', 'VERB', 'ADJ', 'ADV', 'PRON', 'DET', 'ADP', 'AUX', 'CCONJ', 'SCONJ', 'NUM'];
const COARSER: Record<string, string> = {
  PROPN: 'NOUN',
  X: 'NOUN',
  SYM: 'NOUN',
  INTJ: 'ADV',
  PART: 'ADV',
};
const [STEPS, RATE, MOMENTUM, DECAY] = [200, 0.7, 0.85, 0.01];

/** `gold` is [class, tag]: shares of all the evidence, in which each family counts alike. */
const corpora: { features: Features; gold: number[][] }[] = [];
const families = Object.entries(FAMILIES).filter(([name]) => name !== process.argv[2]);
for (const [, treebanks] of families) {
  for (const treebank of treebanks) {
    const read = async (split: string) =>
      (await readTokenized(join(DATA, treebank, `${split}.conllu.gz`))).map(({ tokens }) => tokens);
    const [train, dev] = [await read('train'), await read('dev')];
    const weight = 1 / (wordCount(dev) * CORPUS_SIZES.length * treebanks.length * families.length);
    for (const size of CORPUS_SIZES) {
      const corpus = evenSample(train, size / wordCount(train));
      const classes = WordClasses.induce(corpus);
      const gold = classes.sizes.map(() => TAGS.map(() => 0));
      for (const tokens of dev) {
        classes.classify(tokens).forEach((own, index) => {
          const { tag } = tokens[index];
          gold[own][TAGS.indexOf(COARSER[tag] ?? tag)] += weight;
        });
      }
      corpora.push({ features: featuresOf(new Profile(corpus, classes)), gold });
    }
  }
}

// Softmax regression, by gradient ascent with momentum.
const names = Object.keys(corpora[0].features) as (keyof Features)[];
const zeros = () =>
  Object.fromEntries(names.map((name) => [name, TAGS.map(() => 0)])) as TagWeights['weights'];
const shares = TAGS.map((_, tag) =>
  sum(corpora.flatMap(({ gold }) => gold.map((row) => row[tag]))),
);
const model: TagWeights = { tags: TAGS, shares, weights: zeros() };
const velocity = zeros();
for (let step = 0; step < STEPS; step++) {
  for (const { features, gold } of corpora) {
    tagScores(features, model).forEach((scores, own) => {
      const odds = scores.map(Math.exp);
      const scale = sum(gold[own]) / sum(odds);
      odds.forEach((odd, tag) => {
        const error = gold[own][tag] - scale * odd;
        for (const name of names) velocity[name][tag] += error * features[name][own];
      });
    });
  }
  for (const name of names) {
    model.weights[name].forEach((weight, tag) => {
      if (name !== 'constant') velocity[name][tag] -= DECAY * weight;
      model.weights[name][tag] += RATE * velocity[name][tag];
      velocity[name][tag] *= MOMENTUM;
    });
  }
}

const list = (values: number[], digits: number) =>
  `[${values.map((value) => Number(value.toFixed(digits))).join(', ')}]`;
console.log(`// Printed by bench/tag-weights.ts, which fits it to the gold tags of dev files. See docs/priors.md.
import type { TagWeights } from './features.ts';

export const TAG_WEIGHTS: TagWeights = {
  tags: [${TAGS.map((tag) => `'${tag}'`).join(', ')}],
  shares: ${list(shares, 3)},
  weights: {
${names.map((name) => `    ${name}: ${list(model.weights[name], 2)},`).join('\n')}
  },
};`);
