import type { OptionSchema } from '../../../src-shared/options.ts';
import type { ModelDescription } from '../model.ts';

export const PRIOR_OPTIONS = {
  priors: {
    kind: 'choice',
    default: 'ud',
    choices: { ud: 'Content words head (UD)', sud: 'Function words head (SUD)', none: 'None' },
    label: 'Priors',
    help: 'General rules about which tags head which. Without any, induction mostly fails.',
  },
  verbOrder: {
    kind: 'choice',
    default: 'auto',
    choices: { auto: 'Find out', final: 'Verb-final', other: 'Not verb-final' },
    label: 'Word order',
    help: 'Whether clauses tend to end in their verb.',
    group: 'Priors',
  },
  adpositions: {
    kind: 'choice',
    default: 'auto',
    choices: { auto: 'Find out', prepositions: 'Prepositions', postpositions: 'Postpositions' },
    label: 'Adpositions',
    help: 'On which side of their noun they stand.',
    group: 'Priors',
  },
  adjectives: {
    kind: 'choice',
    default: 'auto',
    choices: { auto: 'Find out', first: 'Before the noun', last: 'After the noun' },
    label: 'Adjectives',
    help: 'Where they usually stand.',
    group: 'Priors',
  },
  rules: {
    kind: 'text',
    syntax: 'rules',
    default: '',
    label: 'Your own rules',
    help: 'Added to the built-in ones, as in "ADP > NOUN after : 3".',
    group: 'Priors',
  },
} as const satisfies OptionSchema;

export const priorsAlone: ModelDescription = {
  name: 'priors',
  title: 'Priors alone',
  summary: 'The trees that the built-in preferences give without any learning.',
  trees: 'dependency',
  supervision: 'none',
  options: PRIOR_OPTIONS,
  usesTensors: false,
  load: async () => (await import('./model.ts')).model,
};
