import type { OptionSchema } from '../../../src-shared/options.ts';
import type { ModelDescription } from '../model.ts';
import type { SavedPriors } from './priors.ts';

export const PRIOR_OPTIONS = {
  priors: {
    kind: 'choice',
    default: 'ud',
    choices: {
      ud: 'Content words head (UD)',
      sud: 'Function words head (SUD)',
      basic: 'A few head rules',
      none: 'None',
    },
    label: 'Priors',
    help: 'General rules about which tags head which. Without any, induction mostly fails.',
  },
  rules: {
    kind: 'text',
    syntax: 'rules',
    default: '',
    label: 'Rules',
    help: 'Reweight the built-in rules, switch them off, or add your own.',
  },
  tags: {
    kind: 'choice',
    default: 'use',
    choices: { use: 'Use them', ignore: 'Ignore them' },
    label: 'The corpus’s tags',
    help: 'Ignoring them also hides lemmas and features: the model sees words only.',
  },
  classes: {
    kind: 'text',
    syntax: 'classNames',
    default: '',
    label: 'Word classes',
    help: 'Words without tags are sorted into classes. Name these to correct the guessed tags.',
  },
  verbOrder: {
    kind: 'choice',
    default: 'auto',
    choices: { auto: 'Find out', final: 'Verb-final', other: 'Not verb-final' },
    label: 'Verbs',
    help: 'Whether clauses tend to end in their verb.',
    group: 'Word order',
  },
  adpositions: {
    kind: 'choice',
    default: 'auto',
    choices: { auto: 'Find out', prepositions: 'Prepositions', postpositions: 'Postpositions' },
    label: 'Adpositions',
    help: 'On which side of their noun they stand.',
    group: 'Word order',
  },
  adjectives: {
    kind: 'choice',
    default: 'auto',
    choices: { auto: 'Find out', first: 'Before the noun', last: 'After the noun' },
    label: 'Adjectives',
    help: 'Where they usually stand.',
    group: 'Word order',
  },
} as const satisfies OptionSchema;

export const priorsAlone: ModelDescription = {
  name: 'priors',
  title: 'Priors alone',
  summary: 'The trees that the built-in preferences give without any learning.',
  trees: 'dependency',
  supervision: 'none',
  learnsCorrections: true,
  options: PRIOR_OPTIONS,
  usesTensors: false,
  priorsIn: (saved: SavedPriors) => saved,
  load: async () => (await import('./model.ts')).model,
};
