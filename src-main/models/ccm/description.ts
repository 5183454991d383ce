import { withDefaults, type OptionSchema } from '../../../src-shared/options.ts';
import { EM_OPTIONS } from '../dmv/description.ts';
import type { ModelDescription } from '../model.ts';
import { NO_CLUES, presetOption } from '../spans/options.ts';
import { PRIOR_OPTIONS } from '../priors/description.ts';
import {
  COUNTING_MODEL,
  ITERATIONS,
  READER_OPTIONS,
  SHORT_SENTENCE_OPTIONS,
  SPAN_SMOOTHING_OPTIONS,
} from '../spans/counting-options.ts';
import type { Saved } from './headed-model.ts';

export const CCM_OPTIONS = {
  preset: presetOption({ ...NO_CLUES, iterations: 40 }),
  iterations: ITERATIONS,
  ...SPAN_SMOOTHING_OPTIONS,
  ...withDefaults(READER_OPTIONS, { branching: 0.35 }),
  ...SHORT_SENTENCE_OPTIONS,
} as const satisfies OptionSchema;

const HEADED_OPTIONS = {
  iterations: ITERATIONS,
  ...READER_OPTIONS,
  ...PRIOR_OPTIONS,
  priorWeight: {
    kind: 'number',
    default: 0.5,
    min: 0,
    max: 10,
    label: 'Weight of the priors',
    help: 'Multiplies the weight of every rule.',
    group: 'DMV',
  },
  order: {
    kind: 'choice',
    default: 'modifiers-first',
    choices: {
      'modifiers-first': 'A noun’s modifiers, then right, then left',
      'right-first': 'Right, then left',
      'left-first': 'Left, then right',
    },
    label: 'Order of dependents',
    help: 'A head takes its dependents one at a time, and each step makes a bracket. By default, left ones come first if verbs come last.',
    group: 'DMV',
  },
  smoothing: EM_OPTIONS.smoothing,
  ...SHORT_SENTENCE_OPTIONS,
} as const satisfies OptionSchema;

export const DMV_CCM_OPTIONS = {
  preset: presetOption({
    ...NO_CLUES,
    priors: 'none',
    order: 'right-first',
    ccmWeight: 1,
    iterations: 40,
    maxLength: 10,
  }),
  ...withDefaults(HEADED_OPTIONS, { iterations: 5, maxLength: 15, closers: 0.5 }),
  ccmWeight: {
    kind: 'number',
    default: 0.5,
    min: 0,
    max: 10,
    label: 'Weight of the CCM',
    help: 'The power to which its probability is raised, beside the DMV’s.',
    group: 'CCM',
  },
  ...SPAN_SMOOTHING_OPTIONS,
} as const satisfies OptionSchema;

export const DEP_PCFG_OPTIONS = withDefaults(HEADED_OPTIONS, {
  ...NO_CLUES,
  priors: 'none',
  order: 'right-first',
});

const HEADED_MODEL = {
  ...COUNTING_MODEL,
  priorsIn: ({ priors }: Saved) => priors,
  load: async () => (await import('./headed-model.ts')).model,
};

export const ccmModels: ModelDescription[] = [
  {
    ...COUNTING_MODEL,
    name: 'ccm',
    title: 'CCM',
    summary:
      'Klein and Manning’s constituent-context model: a phrase is known by its tags and its neighbours.',
    options: CCM_OPTIONS,
    load: async () => (await import('./model.ts')).model,
  },
  {
    ...HEADED_MODEL,
    name: 'dmv-ccm',
    title: 'DMV+CCM',
    summary: 'The product of the DMV and the CCM, trained together. It trains in seconds.',
    options: DMV_CCM_OPTIONS,
  },
  {
    ...HEADED_MODEL,
    name: 'dep-pcfg',
    title: 'Dependency PCFG',
    summary: 'A classic baseline: the DMV without valence, with its trees read as brackets.',
    options: DEP_PCFG_OPTIONS,
  },
];
