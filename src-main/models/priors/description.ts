import type { OptionSchema } from '../../../src-shared/options.ts';
import type { ModelDescription } from '../model.ts';

export const PRIOR_OPTIONS = {
  priors: {
    kind: 'choice',
    default: 'ud',
    choices: { ud: 'Universal Dependencies', none: 'None' },
    label: 'Priors',
    help: 'General preferences about which tags head which. Without them, induction mostly fails.',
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
