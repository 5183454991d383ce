import {
  withDefaults,
  type OptionSchema,
  type OptionValues,
  type ValuesOf,
} from '../../../src-shared/options.ts';
import type { ModelDescription } from '../model.ts';
import { presetOption, TERMINAL_OPTIONS } from '../spans/options.ts';
import { TRAINING_SET_OPTIONS } from '../training-set.ts';

const AS_PUBLISHED = {
  reads: 'words',
  vocabulary: 10_000,
  punctuation: false,
  networks: 1,
  direction: 'forward',
  distanceCost: 0,
  decoder: 'word-first',
  width: 128,
  dropout: 0.3,
  rate: 0.003,
  epochs: 10,
  maxWords: 1_000_000,
};

const presetOf = (own: OptionValues) => presetOption({ ...AS_PUBLISHED, ...own });

const SHARED_OPTIONS = {
  epochs: {
    kind: 'integer',
    default: 4,
    min: 1,
    max: 1000,
    label: 'Epochs',
    help: 'Passes over the training sentences.',
  },
  networks: {
    kind: 'integer',
    default: 8,
    min: 1,
    max: 32,
    label: 'Networks',
    help: 'Each is trained apart, and their distances are averaged. More are steadier, and slower.',
  },
  decoder: {
    kind: 'choice',
    default: 'unbiased',
    choices: {
      unbiased: 'Split at the largest distance',
      'word-first': 'Also split off the next word',
    },
    label: 'From distances to trees',
    help: 'The second is the published way. It cannot make every tree, and favours right branching.',
  },
  ...TERMINAL_OPTIONS,
  punctuation: {
    kind: 'switch',
    default: true,
    label: 'Reads punctuation',
    help: 'The marks after a word are read and predicted as one more symbol.',
    group: 'Input',
  },
  direction: {
    kind: 'choice',
    default: 'both',
    choices: { both: 'Half each way', forward: 'From the start', backward: 'From the end' },
    label: 'Reading direction',
    help: 'A network leans towards trees that branch the way it reads. Reading both ways cancels that.',
    group: 'Network',
  },
  width: {
    kind: 'integer',
    default: 32,
    min: 4,
    max: 512,
    label: 'Width',
    help: 'The size of each embedding and state.',
    group: 'Network',
  },
  distanceCost: {
    kind: 'number',
    default: 0.1,
    min: 0,
    max: 10,
    label: 'Cost of a distance',
    help: 'In nats, for the largest possible. It keeps large distances for where they help prediction.',
    group: 'Learning',
  },
  dropout: {
    kind: 'number',
    default: 0,
    min: 0,
    max: 0.9,
    label: 'Dropout',
    help: 'The share of units left out in training. Words need it, and tags do not.',
    group: 'Learning',
  },
  rate: {
    kind: 'number',
    default: 0.01,
    min: 0.000001,
    max: 1,
    label: 'Learning rate',
    help: 'Adam’s step size. It falls to 0 over the second half of training.',
    group: 'Learning',
  },
  batch: {
    kind: 'integer',
    default: 32,
    min: 1,
    max: 256,
    label: 'Batch size',
    help: 'Sentences in each step.',
    group: 'Learning',
  },
  ...withDefaults(TRAINING_SET_OPTIONS, { maxLength: 30 }),
} as const satisfies OptionSchema;

const PRPN_OPTIONS = {
  preset: presetOf({ attention: true, gate: 'hardtanh', leeway: 0, window: 5, memory: 15 }),
  // Its trees stop improving early, so the time goes to more networks.
  ...withDefaults(SHARED_OPTIONS, {
    distanceCost: 0.04,
    networks: 14,
    epochs: 3,
    maxWords: 80_000,
  }),
  window: {
    kind: 'integer',
    default: 3,
    min: 1,
    max: 10,
    label: 'Window',
    help: 'How many symbols the parse network sees: the one after a gap, and those before it.',
    group: 'Network',
  },
  memory: {
    kind: 'integer',
    default: 8,
    min: 2,
    max: 40,
    label: 'Memory',
    help: 'How many earlier states the read and predict networks can look back on.',
    group: 'Network',
  },
  attention: {
    kind: 'switch',
    default: false,
    label: 'Attention',
    help: 'Also weighs earlier states by their content, which leaves less for the distances to learn.',
    group: 'Network',
  },
  gate: {
    kind: 'choice',
    default: 'sigmoid',
    choices: { sigmoid: 'Sigmoid', hardtanh: '(hardtanh + 1) / 2' },
    label: 'Gate',
    help: 'How the difference of two distances opens the way to earlier words.',
    group: 'Network',
  },
  sharpness: {
    kind: 'number',
    default: 10,
    min: 0.1,
    max: 100,
    label: 'Sharpness of the gate',
    help: 'The temperature τ, by which that difference is multiplied.',
    group: 'Network',
  },
  leeway: {
    kind: 'number',
    default: 2,
    min: 0,
    max: 10,
    label: 'Leeway of the gate',
    help: 'Added after that. At 0, an equal distance shuts the gate by half.',
    group: 'Network',
  },
} as const satisfies OptionSchema;

const ON_LSTM_OPTIONS = {
  preset: presetOf({ masterGates: 'separate', layers: 3, levels: 16 }),
  ...SHARED_OPTIONS,
  layers: {
    kind: 'integer',
    default: 1,
    min: 1,
    max: 4,
    label: 'Layers',
    help: 'The distances are those of the middle one, or of the upper of two in the middle.',
    group: 'Network',
  },
  levels: {
    kind: 'integer',
    default: 8,
    min: 2,
    max: 128,
    label: 'Levels',
    help: 'The units of a state are ordered in this many groups, from short-lived to long-lived.',
    group: 'Network',
  },
  masterGates: {
    kind: 'choice',
    default: 'tied',
    choices: { tied: 'Writes the levels that it erases', separate: 'Erases and writes apart' },
    label: 'Master gates',
    help: 'Apart, as published, the plain gates can do all the work, and the distances learn little.',
    group: 'Network',
  },
} as const satisfies OptionSchema;

export type DistanceOptions = ValuesOf<typeof SHARED_OPTIONS>;
export type PrpnOptions = ValuesOf<typeof PRPN_OPTIONS>;
export type OnLstmOptions = ValuesOf<typeof ON_LSTM_OPTIONS>;

const common = {
  trees: 'bracket',
  supervision: 'none',
  usesTensors: true,
  makesDistances: true,
} as const;

export const distanceModels: ModelDescription[] = [
  {
    ...common,
    name: 'prpn',
    title: 'PRPN',
    summary:
      'Parse, read, predict: a language model whose distances between words decide how far back it looks.',
    options: PRPN_OPTIONS,
    load: async () => (await import('./model.ts')).prpn,
  },
  {
    ...common,
    name: 'on-lstm',
    title: 'ON-LSTM',
    summary:
      'Ordered neurons: a language model that forgets the more, the larger the phrase that has ended.',
    options: ON_LSTM_OPTIONS,
    load: async () => (await import('./model.ts')).onLstm,
  },
];
