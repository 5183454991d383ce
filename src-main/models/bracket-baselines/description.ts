import type { ModelDescription } from '../model.ts';

const common = { trees: 'bracket', supervision: 'none', options: {}, usesTensors: false } as const;

export const bracketBaselines: ModelDescription[] = [
  {
    ...common,
    name: 'right-branching',
    isRandom: false,
    title: 'Baseline: right branching',
    summary: 'Each word joins the phrase of all that follows it. Strong in English.',
    load: async () => (await import('./model.ts')).rightBranching,
  },
  {
    ...common,
    name: 'left-branching',
    isRandom: false,
    title: 'Baseline: left branching',
    summary: 'Each word joins the phrase of all that precedes it.',
    load: async () => (await import('./model.ts')).leftBranching,
  },
  {
    ...common,
    name: 'random-binary',
    parsesAtRandom: true,
    title: 'Baseline: random binary tree',
    summary: 'Every binary tree is equally likely.',
    load: async () => (await import('./model.ts')).randomBinary,
  },
];
