import type { OptionSchema } from '../../../src-shared/options.ts';
import type { ModelDescription } from '../model.ts';
import { PRIOR_OPTIONS } from '../priors/description.ts';
import { TRAINING_SET_OPTIONS } from '../training-set.ts';
import type { Saved } from './model.ts';

export const EM_OPTIONS = {
  iterations: {
    kind: 'integer',
    default: 5,
    min: 1,
    max: 1000,
    label: 'EM iterations',
    help: 'How often the DMV re-estimates its probabilities from its own parses.',
    group: 'DMV',
  },
  smoothing: {
    kind: 'number',
    default: 0.1,
    min: 0.0001,
    max: 1000,
    label: 'Smoothing',
    help: 'Added to every count, so that nothing unseen becomes impossible.',
    group: 'DMV',
  },
} as const satisfies OptionSchema;

export const DMV_OPTIONS = { ...PRIOR_OPTIONS, ...EM_OPTIONS, ...TRAINING_SET_OPTIONS };

export const dmv: ModelDescription = {
  name: 'dmv',
  title: 'DMV',
  summary: 'Klein and Manning’s dependency model with valence, over tags. It trains in seconds.',
  trees: 'dependency',
  supervision: 'none',
  learnsCorrections: true,
  options: DMV_OPTIONS,
  usesTensors: false,
  priorsIn: ({ priors }: Saved) => priors,
  load: async () => (await import('./model.ts')).model,
};
