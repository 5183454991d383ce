import type { OptionSchema } from '../../../src-shared/options.ts';
import type { ModelDescription } from '../model.ts';
import { PARENTS, SIBLINGS, TERMINALS } from '../pcfg/description.ts';

export const DOP_OPTIONS = {
  terminals: TERMINALS,
  parents: PARENTS,
  siblings: SIBLINGS,
  pruning: {
    kind: 'number',
    default: 0.001,
    min: 0.000001,
    max: 0.1,
    label: 'Pruning',
    help: 'Fragments are tried only where the PCFG gives a rule more than this probability. Lower is slower.',
    group: 'Speed',
  },
} as const satisfies OptionSchema;

export const DOP1_OPTIONS = {
  weights: {
    kind: 'choice',
    default: 'relative-frequency',
    choices: { 'relative-frequency': 'Relative frequency', halving: 'Halved at each node' },
    presets: { halving: { pruning: DOP_OPTIONS.pruning.default } },
    label: 'Weights of fragments',
    help: 'DOP1 counts every fragment alike, so large trees outvote small ones. Halving gives each node one vote.',
  },
  ...DOP_OPTIONS,
  // Relative frequencies overrate large trees, which tighter pruning holds in check.
  pruning: { ...DOP_OPTIONS.pruning, default: 0.01 },
} as const satisfies OptionSchema;

export const ML_DOP_OPTIONS = {
  ...DOP_OPTIONS,
  heldOutIterations: {
    kind: 'integer',
    default: 5,
    min: 1,
    max: 100,
    label: 'EM iterations',
    help: 'How often the weights are re-estimated on a held-out tenth of the trees.',
  },
} as const satisfies OptionSchema;

const common = { trees: 'bracket', supervision: 'trees', usesTensors: false } as const;

export const dopModels: ModelDescription[] = [
  {
    ...common,
    name: 'dop1',
    title: 'DOP1',
    summary: 'Data-oriented parsing: builds trees from every fragment of a bracketed treebank.',
    options: DOP1_OPTIONS,
    load: async () => (await import('./model.ts')).dop1,
  },
  {
    ...common,
    name: 'ml-dop',
    title: 'ML-DOP',
    summary: 'Data-oriented parsing whose weights are fitted by EM on held-out trees.',
    options: ML_DOP_OPTIONS,
    load: async () => (await import('./model.ts')).mlDop,
  },
];
