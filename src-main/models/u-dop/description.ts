import { withDefaults, type OptionSchema } from '../../../src-shared/options.ts';
import {
  COUNTING_MODEL,
  ITERATIONS,
  READER_OPTIONS,
  SHORT_SENTENCE_OPTIONS,
} from '../spans/counting-options.ts';
import type { ModelDescription } from '../model.ts';
import { NO_CLUES, presetOption } from '../spans/options.ts';

export const U_DOP_OPTIONS = {
  preset: presetOption({ ...NO_CLUES, fragments: 'all', fragmentWeight: 1 }),
  fragments: {
    kind: 'choice',
    default: 'small',
    choices: { small: 'Small, common ones', all: 'All', rules: 'Single rules' },
    label: 'Fragments',
    help: 'Which pieces of trees are counted. With all of them, long sentences are parsed in shorter pieces.',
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
