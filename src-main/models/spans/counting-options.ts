// Options that the counting models of brackets share.
import type { OptionSchema } from '../../../src-shared/options.ts';
import { EM_OPTIONS } from '../dmv/description.ts';
import { TRAINING_SET_OPTIONS } from '../training-set.ts';
import { CLUE_OPTIONS, TERMINAL_OPTIONS } from './options.ts';

export const READER_OPTIONS = {
  ...CLUE_OPTIONS,
  ...TERMINAL_OPTIONS,
  // Tables hold every pair of terminals.
  vocabulary: { ...TERMINAL_OPTIONS.vocabulary, default: 50, max: 300 },
} as const satisfies OptionSchema;

export const SPAN_SMOOTHING_OPTIONS = {
  constituents: {
    kind: 'number',
    default: 2,
    min: 0.01,
    max: 1000,
    label: 'Added constituents',
    help: 'Added to the count of every yield and context as a phrase.',
    group: 'CCM',
  },
  distituents: {
    kind: 'number',
    default: 8,
    min: 0.01,
    max: 1000,
    label: 'Added distituents',
    help: 'Added to the count of every yield and context as a span that is no phrase.',
    group: 'CCM',
  },
} as const satisfies OptionSchema;

export const ITERATIONS = {
  kind: 'integer',
  default: 20,
  min: 1,
  max: EM_OPTIONS.iterations.max,
  label: EM_OPTIONS.iterations.label,
  help: 'How often the model re-estimates its probabilities from its own parses.',
} as const;

/** Every span of every training sentence is kept in memory. */
export const SHORT_SENTENCE_OPTIONS = {
  maxLength: { ...TRAINING_SET_OPTIONS.maxLength, default: 10, max: 40 },
  minWords: { ...TRAINING_SET_OPTIONS.minWords, default: 3000 },
  maxWords: { ...TRAINING_SET_OPTIONS.maxWords, max: 1_000_000 },
} as const satisfies OptionSchema;

export const COUNTING_MODEL = {
  trees: 'bracket',
  supervision: 'none',
  isRandom: false,
  usesTensors: false,
} as const;
