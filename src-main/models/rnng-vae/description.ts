import type { OptionSchema, ValuesOf } from '../../../src-shared/options.ts';
import { EM_OPTIONS } from '../dmv/description.ts';
import type { ModelDescription } from '../model.ts';
import { PRIOR_OPTIONS } from '../priors/description.ts';
import { TRAINING_SET_OPTIONS } from '../training-set.ts';
import type { SavedPreferences } from './preferences.ts';
import type { SavedVae } from './vae.ts';

const FROM_SCRATCH = {
  start: 'none',
  cues: false,
  decoderEpochs: 0,
  epochs: 4,
  decoderWeight: 1,
  encoderRate: 0.001,
};

const PRESET_OPTION = {
  preset: {
    kind: 'choice',
    default: 'default',
    choices: {
      default: 'Recommended',
      'priors-only': 'Priors only',
      proposal: 'The proposal as written',
    },
    presets: {
      'priors-only': { ...FROM_SCRATCH, priors: 'basic' },
      proposal: {
        ...FROM_SCRATCH,
        priors: 'none',
        encoder: 'bilstm',
        reads: 'tags-words',
        stack: 'lstm',
        buffer: 'lstm',
        generates: 'words',
        estimator: 'relaxed',
        relaxation: 'corro-titov',
        temperature: 1,
      },
    },
    label: 'Preset',
    help: 'Sets the defaults of the other options. The last two are for experiments: they parse worse.',
  },
} as const satisfies OptionSchema;

const MAIN_OPTIONS = {
  cues: {
    kind: 'switch',
    default: true,
    label: 'Learn from markers',
    help: 'Finds which adpositions, cases and endings tie a word to a noun and which to a verb.',
  },
  start: {
    kind: 'choice',
    default: 'dmv',
    choices: { dmv: 'From a DMV', none: 'From scratch' },
    label: 'Start',
    help: 'The encoder first imitates a DMV, a simpler model, and the VAE improves on it.',
  },
  epochs: {
    kind: 'integer',
    default: 3,
    min: 0,
    max: 1000,
    label: 'Epochs',
    help: 'Passes over the training sentences in which encoder and decoder learn together.',
  },
} as const satisfies OptionSchema;

export const NETWORK_OPTIONS = {
  encoder: {
    kind: 'choice',
    default: 'feed-forward',
    choices: { bilstm: 'BiLSTM', 'feed-forward': 'Feed-forward' },
    label: 'Encoder',
    help: 'What scores the trees: a network that reads the whole sentence, or windows and averages.',
    group: 'Networks',
  },
  reads: {
    kind: 'choice',
    default: 'tags',
    choices: { tags: 'Tags', 'tags-words': 'Tags and words', all: 'Tags, words and markers' },
    label: 'The encoder reads',
    help: 'What the encoder sees of each word.',
    group: 'Networks',
  },
  stack: {
    kind: 'choice',
    default: 'feed-forward',
    choices: { lstm: 'LSTM', 'feed-forward': 'Top two items' },
    label: 'Decoder’s stack',
    help: 'How much of the phrases built so far the decoder remembers.',
    group: 'Networks',
  },
  buffer: {
    kind: 'choice',
    default: 'none',
    choices: { lstm: 'LSTM', window: 'Last two words', none: 'None' },
    label: 'Decoder’s buffer',
    help: 'How much of the words so far the decoder remembers, apart from their tree.',
    group: 'Networks',
  },
  generates: {
    kind: 'choice',
    default: 'tags',
    choices: {
      tags: 'Tags',
      'tags-words': 'A tag, then its word',
      words: 'Words',
    },
    label: 'The decoder generates',
    help: 'What the trees must explain. Perplexity is over the same.',
    group: 'Networks',
  },
  size: {
    kind: 'integer',
    default: 48,
    min: 2,
    max: 1024,
    label: 'Width',
    help: 'The size of every embedding and hidden layer.',
    group: 'Networks',
  },
  vocabulary: {
    kind: 'integer',
    default: 2000,
    min: 2,
    max: 100_000,
    label: 'Vocabulary',
    help: 'How many of the commonest words are told apart, where words are used.',
    group: 'Networks',
  },
} as const satisfies OptionSchema;

export const ESTIMATOR_OPTIONS = {
  estimator: {
    kind: 'choice',
    default: 'score-function',
    choices: {
      'score-function': 'Score function',
      'straight-through': 'Straight-through',
      relaxed: 'Relaxed',
    },
    label: 'Estimator',
    help: 'How the decoder’s verdict reaches the encoder: by comparing sampled trees, or through a soft tree.',
    group: 'Gradient estimator',
  },
  samples: {
    kind: 'integer',
    default: 4,
    min: 2,
    max: 64,
    label: 'Samples',
    help: 'Trees drawn for each sentence by the score function. The other two draw one.',
    group: 'Gradient estimator',
  },
  relaxation: {
    kind: 'choice',
    default: 'stochastic-softmax',
    choices: { 'stochastic-softmax': 'Stochastic Softmax', 'corro-titov': 'Corro and Titov' },
    label: 'Relaxation',
    help: 'How the soft tree is made: as marginals, or by softening each choice of the best-tree search.',
    group: 'Gradient estimator',
  },
  temperature: {
    kind: 'number',
    default: 2,
    min: 0.01,
    max: 100,
    label: 'First temperature',
    help: 'Of the soft tree. The lower, the closer to one hard tree.',
    group: 'Gradient estimator',
  },
  cooling: {
    kind: 'number',
    default: 1,
    min: 0.001,
    max: 1,
    label: 'Cooling',
    help: 'The last temperature as a share of the first; it falls geometrically. 1 keeps it fixed.',
    group: 'Gradient estimator',
  },
  topK: {
    kind: 'integer',
    default: 0,
    min: 0,
    max: 1000,
    label: 'Top K splits',
    help: 'Randomized charts for the hard and the soft tree: the splits summed exactly. 0 sums all.',
    group: 'Gradient estimator',
  },
  tailSamples: {
    kind: 'integer',
    default: 1,
    min: 1,
    max: 100,
    label: 'Sampled splits',
    help: 'In a randomized chart, how many of the other splits are drawn.',
    group: 'Gradient estimator',
  },
} as const satisfies OptionSchema;

export const SCHEDULE_OPTIONS = {
  startEpochs: {
    kind: 'integer',
    default: 1,
    min: 1,
    max: 1000,
    label: 'Imitation epochs',
    help: 'Passes in which the encoder imitates the model that it starts from, if any.',
    group: 'Schedule',
  },
  decoderEpochs: {
    kind: 'integer',
    default: 1,
    min: 0,
    max: 1000,
    label: 'Decoder epochs',
    help: 'Passes in which the decoder alone learns from the encoder’s trees, before both learn.',
    group: 'Schedule',
  },
  schedule: {
    kind: 'choice',
    default: 'joint',
    choices: { joint: 'Joint updates', em: 'EM' },
    label: 'Updates',
    help: 'EM fits the decoder to a frozen encoder’s samples before each update of the encoder.',
    group: 'Schedule',
  },
  emSteps: {
    kind: 'integer',
    default: 3,
    min: 1,
    max: 100,
    label: 'Decoder steps under EM',
    help: 'How many steps the decoder takes on each batch of samples.',
    group: 'Schedule',
  },
  decoderWeight: {
    kind: 'number',
    default: 0.5,
    min: 0,
    max: 10,
    label: 'Decoder’s weight',
    help: 'How much the decoder’s verdict counts against the priors. At 1, the objective is the ELBO.',
    group: 'Schedule',
  },
  entropyWeight: {
    kind: 'number',
    default: 1,
    min: 0,
    max: 100,
    label: 'First entropy weight',
    help: 'It moves to 1 over the first half of joint training. Above 1, the encoder commits later.',
    group: 'Schedule',
  },
  batch: {
    kind: 'integer',
    default: 32,
    min: 1,
    max: 1024,
    label: 'Batch size',
    help: 'Sentences in each update.',
    group: 'Schedule',
  },
  encoderRate: {
    kind: 'number',
    default: 0.0003,
    min: 0,
    max: 1e30,
    label: 'Encoder’s learning rate',
    help: 'Adam’s step size in joint training.',
    group: 'Schedule',
  },
  decoderRate: {
    kind: 'number',
    default: 0.003,
    min: 0,
    max: 1e30,
    label: 'Decoder’s learning rate',
    help: 'Adam’s step size. 0 freezes the decoder at its random start.',
    group: 'Schedule',
  },
} as const satisfies OptionSchema;

const REGULARIZATION_OPTION = {
  ruleShare: {
    kind: 'number',
    default: 0,
    min: 0,
    max: 0.99,
    label: 'Posterior regularization',
    help: 'The share of arcs that must, on average, follow a universal head rule. 0 turns it off.',
    group: 'Schedule',
  },
} as const satisfies OptionSchema;

export const VAE_OPTIONS = {
  ...PRESET_OPTION,
  ...PRIOR_OPTIONS,
  ...MAIN_OPTIONS,
  ...NETWORK_OPTIONS,
  ...ESTIMATOR_OPTIONS,
  ...SCHEDULE_OPTIONS,
  ...REGULARIZATION_OPTION,
  ...EM_OPTIONS,
  ...TRAINING_SET_OPTIONS,
};

export type VaeOptions = ValuesOf<typeof VAE_OPTIONS>;

export const rnngVae: ModelDescription = {
  name: 'rnng-vae',
  title: 'RNNG VAE',
  summary:
    'A neural parser proposes trees, and a neural grammar judges how well they explain the text.',
  trees: 'dependency',
  supervision: 'none',
  learnsCorrections: true,
  options: VAE_OPTIONS,
  usesTensors: true,
  priorsIn: ({ preferences }: SavedVae<SavedPreferences>) => preferences.priors,
  load: async () => (await import('./model.ts')).model,
};
