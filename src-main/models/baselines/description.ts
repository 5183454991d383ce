import type { ModelDescription } from '../model.ts';

const common = {
  trees: 'dependency',
  supervision: 'none',
  options: {},
  usesTensors: false,
} as const;

export const baselines: ModelDescription[] = [
  {
    ...common,
    name: 'next-word',
    title: 'Baseline: next word',
    summary: 'Each word depends on the word after it. Strong in head-final languages.',
    load: async () => (await import('./model.ts')).chain('next-word'),
  },
  {
    ...common,
    name: 'previous-word',
    title: 'Baseline: previous word',
    summary: 'Each word depends on the word before it.',
    load: async () => (await import('./model.ts')).chain('previous-word'),
  },
  {
    ...common,
    name: 'random',
    parsesAtRandom: true,
    title: 'Baseline: random tree',
    summary: 'Every tree without crossing arcs is equally likely.',
    load: async () => (await import('./model.ts')).randomTrees,
  },
];
