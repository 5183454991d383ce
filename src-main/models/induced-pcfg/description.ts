import { withDefaults, type OptionSchema, type ValuesOf } from '../../../src-shared/options.ts';
import type { ModelDescription } from '../model.ts';
import { CLUE_OPTIONS, NO_CLUES, presetOption, TERMINAL_OPTIONS } from '../spans/options.ts';
import { TRAINING_SET_OPTIONS } from '../training-set.ts';

/** In words. A chart's memory grows with the cube of this, so longer sentences go in pieces. */
export const LONGEST = 60;

const PUBLISHED = {
  ...{ nonterminals: 30, preterminals: 60, reads: 'words', vocabulary: 10_000 },
  ...{ ...NO_CLUES, maxLength: 40, maxWords: 1_000_000 },
};

const GRAMMAR_OPTIONS = {
  nonterminals: {
    kind: 'integer',
    default: 16,
    min: 2,
    max: 64,
    label: 'Phrase categories',
    help: 'How many kinds of phrase the grammar may tell apart. Time grows with the cube of this.',
  },
  preterminals: {
    kind: 'integer',
    default: 32,
    min: 2,
    max: 128,
    label: 'Word categories',
    help: 'How many kinds of word the grammar may tell apart.',
  },
  ...withDefaults(CLUE_OPTIONS, { punctuation: 2, closers: 0, branching: 0.2 }),
  ...withDefaults(TERMINAL_OPTIONS, { reads: 'mixed', vocabulary: 100 }),
  ...withDefaults(
    { ...TRAINING_SET_OPTIONS, maxLength: { ...TRAINING_SET_OPTIONS.maxLength, max: LONGEST } },
    { maxWords: 80_000 },
  ),
} as const satisfies OptionSchema;

const SCALAR_OPTIONS = {
  preset: presetOption(PUBLISHED),
  ...GRAMMAR_OPTIONS,
  iterations: {
    kind: 'integer',
    default: 30,
    min: 0,
    max: 1000,
    label: 'EM iterations',
    help: 'How often the grammar re-estimates its probabilities from its own parses.',
    group: 'Training',
  },
  smoothing: {
    kind: 'number',
    default: 0.01,
    min: 0.0001,
    max: 1000,
    label: 'Smoothing',
    help: 'Added to every rule’s count, so that nothing unseen becomes impossible.',
    group: 'Training',
  },
} as const satisfies OptionSchema;

const PUBLISHED_NETWORK = { ...PUBLISHED, width: 256, epochs: 10, batch: 4, rate: 0.001 };

const NEURAL_OPTIONS = {
  preset: presetOption(PUBLISHED_NETWORK),
  ...GRAMMAR_OPTIONS,
  width: {
    kind: 'integer',
    default: 64,
    min: 4,
    max: 512,
    label: 'Width',
    help: 'Of the categories’ embeddings, and of the layers that turn them into probabilities.',
    group: 'Training',
  },
  epochs: {
    kind: 'integer',
    default: 4,
    min: 0,
    max: 1000,
    label: 'Epochs',
    help: 'Passes over the training sentences.',
    group: 'Training',
  },
  batch: {
    kind: 'integer',
    default: 8,
    min: 1,
    max: 32,
    label: 'Batch',
    help: 'Sentences in each update.',
    group: 'Training',
  },
  rate: {
    kind: 'number',
    default: 0.003,
    min: 0.00001,
    max: 0.1,
    label: 'Learning rate',
    help: 'Adam’s. It falls to nothing over the last third of training.',
    group: 'Training',
  },
} as const satisfies OptionSchema;

const COMPOUND_OPTIONS = {
  ...NEURAL_OPTIONS,
  preset: presetOption({ ...PUBLISHED_NETWORK, latent: 64, encoderWidth: 512 }),
  latent: {
    kind: 'integer',
    default: 16,
    min: 1,
    max: 256,
    label: 'Size of the sentence vector',
    help: 'Each sentence has a hidden vector, which shifts the probabilities of its rules.',
    group: 'Training',
  },
  encoderWidth: {
    kind: 'integer',
    default: 32,
    min: 4,
    max: 512,
    label: 'Encoder width',
    help: 'Of the BiLSTM that infers a sentence’s vector.',
    group: 'Training',
  },
} as const satisfies OptionSchema;

export type GrammarOptions = ValuesOf<typeof GRAMMAR_OPTIONS>;
export type ScalarOptions = ValuesOf<typeof SCALAR_OPTIONS>;
/** With `latent`, the grammar is compound. */
export type NeuralOptions = ValuesOf<typeof NEURAL_OPTIONS> &
  Partial<ValuesOf<typeof COMPOUND_OPTIONS>>;

const COMMON = { trees: 'bracket', supervision: 'none', usesTensors: true } as const;

export const inducedPcfgs: ModelDescription[] = [
  {
    ...COMMON,
    name: 'scalar-pcfg',
    title: 'Scalar PCFG',
    summary:
      'A grammar with a free probability for each rule, induced by inside-outside EM. The classic baseline.',
    options: SCALAR_OPTIONS,
    load: async () => (await import('./scalar.ts')).model,
  },
  {
    ...COMMON,
    name: 'neural-pcfg',
    title: 'Neural PCFG',
    summary:
      'Kim, Dyer and Rush’s grammar, whose rule probabilities come from embeddings of its categories.',
    options: NEURAL_OPTIONS,
    load: async () => (await import('./neural.ts')).model,
  },
  {
    ...COMMON,
    name: 'compound-pcfg',
    title: 'Compound PCFG',
    summary: 'The neural PCFG with a hidden vector for each sentence, which shifts its rules.',
    options: COMPOUND_OPTIONS,
    load: async () => (await import('./neural.ts')).model,
  },
];
