import { withDefaults, type OptionSchema, type ValuesOf } from '../../../src-shared/options.ts';
import type { ModelDescription } from '../model.ts';
import {
  ESTIMATOR_OPTIONS,
  NETWORK_OPTIONS,
  SCHEDULE_OPTIONS,
  VAE_OPTIONS,
} from '../rnng-vae/description.ts';
import { CLUE_OPTIONS, NO_CLUES, presetOption, TERMINAL_OPTIONS } from '../spans/options.ts';
import { TRAINING_SET_OPTIONS } from '../training-set.ts';

const OWN_OPTIONS = {
  start: {
    kind: 'choice',
    default: 'dmv-ccm',
    choices: { 'dmv-ccm': 'From DMV+CCM', none: 'From scratch' },
    label: 'Start',
    help: 'The encoder first imitates the trees of a simpler model, which the run trains itself.',
  },
  startLayer: {
    kind: 'layer',
    default: '',
    label: 'Starting layer',
    help: 'A layer of the training corpus, whose trees the encoder imitates in place of the start above. Never gold; an imported layer must not come from gold either.',
  },
} as const satisfies OptionSchema;

const { encoder, stack, buffer, size } = NETWORK_OPTIONS;

const URNNG_OPTIONS = withDefaults(
  {
    preset: presetOption({
      ...NO_CLUES,
      start: 'none',
      reads: 'words',
      encoder: 'bilstm',
      stack: 'lstm',
      decoderEpochs: 0,
      epochs: 5,
      encoderRate: 0.001,
      entropyWeight: 2,
      decoderWeight: 1,
    }),
    ...OWN_OPTIONS,
    epochs: VAE_OPTIONS.epochs,
    ...TERMINAL_OPTIONS,
    ...CLUE_OPTIONS,
    ...{ encoder, stack, buffer, size },
    ...ESTIMATOR_OPTIONS,
    ...SCHEDULE_OPTIONS,
    ...TRAINING_SET_OPTIONS,
  },
  {
    closers: 0,
    branching: 0.1,
    startEpochs: 2,
    decoderEpochs: 2,
    decoderWeight: 2,
    maxLength: 25,
    maxWords: 80_000,
  },
);

export type UrnngOptions = ValuesOf<typeof URNNG_OPTIONS>;

export const urnng: ModelDescription = {
  name: 'urnng',
  title: 'URNNG',
  summary: 'The RNNG VAE over binary brackets. It starts from the trees of another model or layer.',
  trees: 'bracket',
  supervision: 'none',
  options: URNNG_OPTIONS,
  usesTensors: true,
  load: async () => (await import('./model.ts')).model,
};
