import { withDefaults, type OptionSchema } from '../../../src-shared/options.ts';
import {
  COUNTING_MODEL,
  ITERATIONS,
  READER_OPTIONS,
  SHORT_SENTENCE_OPTIONS,
} from '../spans/counting-options.ts';
import type { ModelDescription } from '../model.ts';
import { NO_CLUES, presetOption } from '../spans/options.ts';

/** No fragment of a sentence of 10 words is past these limits. */
const ALL_FRAGMENTS = { ...NO_CLUES, leaves: 10, sites: 5, fragmentWeight: 1 };

export const U_DOP_OPTIONS = {
  preset: presetOption({ ...ALL_FRAGMENTS, minSentences: 1 }),
  leaves: {
    kind: 'integer',
    default: 4,
    min: 2,
    max: 12,
    label: 'Most leaves',
    help: 'Of a fragment: its tags and its open slots for other phrases. With more, long sentences are parsed in shorter pieces.',
    group: 'Fragments',
  },
  sites: {
    kind: 'integer',
    default: 2,
    min: 2,
    max: 6,
    label: 'Most open slots',
    help: 'How many leaves of a fragment may be slots for other phrases.',
    group: 'Fragments',
  },
  minSentences: {
    kind: 'integer',
    default: 10,
    min: 1,
    max: 1000,
    label: 'Fewest sentences',
    help: 'A fragment of over two leaves is kept only if so many sentences hold it. At 1, EM learns whole sentences by heart.',
    group: 'Fragments',
  },
  fragmentWeight: {
    kind: 'number',
    default: 0.5,
    min: 0,
    max: 2,
    label: 'Weight of the fragments',
    help: 'The power to which their probabilities are raised, beside the clues.',
    group: 'Fragments',
  },
  ...withDefaults(READER_OPTIONS, { closers: 0.5, branching: 0.5 }),
  ...SHORT_SENTENCE_OPTIONS,
} as const satisfies OptionSchema;

const UML_DOP_OPTIONS = {
  ...U_DOP_OPTIONS,
  preset: presetOption({ ...ALL_FRAGMENTS, minSentences: 2 }),
  iterations: { ...ITERATIONS, default: 8 },
} as const satisfies OptionSchema;

const common = { ...COUNTING_MODEL, load: async () => (await import('./model.ts')).model };

export const unsupervisedDopModels: ModelDescription[] = [
  {
    ...common,
    name: 'u-dop',
    title: 'U-DOP',
    summary: 'Bod’s unsupervised DOP: builds trees from the fragments of all binary trees.',
    options: U_DOP_OPTIONS,
  },
  {
    ...common,
    name: 'uml-dop',
    title: 'UML-DOP',
    summary: 'U-DOP whose fragments are weighted by EM.',
    options: UML_DOP_OPTIONS,
  },
];
