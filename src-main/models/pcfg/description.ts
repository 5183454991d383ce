import type { OptionSchema } from '../../../src-shared/options.ts';
import type { ModelDescription } from '../model.ts';

export const TERMINALS = {
  kind: 'choice',
  default: 'tagged-words',
  choices: { 'tagged-words': 'Words with their tags', words: 'Words', tags: 'Tags' },
  label: 'Terminals',
  help: 'With words alone, the grammar chooses the tags, and guesses those of unknown words from their spelling.',
} as const;

export const PARENTS = {
  kind: 'integer',
  default: 1,
  min: 0,
  max: 2,
  label: 'Parent annotation',
  help: 'How many labels above it a phrase remembers: with 1, a subject is NP^S and an object NP^VP.',
} as const;

export const SIBLING_COUNTS = { none: 0, one: 1, two: 2, all: undefined };

export const SIBLINGS = {
  kind: 'choice',
  default: 'one',
  choices: { none: 'No sibling', one: 'One sibling', two: 'Two siblings' },
  label: 'Markovisation',
  help: 'Long rules are built one child at a time, remembering this much. Less allows more unseen rules.',
} as const;

export const PCFG_OPTIONS = {
  grammar: {
    kind: 'choice',
    default: 'best',
    choices: { best: 'Most accurate', plain: 'Plain treebank grammar' },
    presets: { plain: { terminals: 'tags', parents: 0, siblings: 'all', decoding: 'likeliest' } },
    label: 'Grammar',
    help: 'The plain grammar is the textbook one: the treebank’s own rules over tags, and the likeliest parse.',
  },
  terminals: TERMINALS,
  parents: PARENTS,
  siblings: { ...SIBLINGS, choices: { ...SIBLINGS.choices, all: 'None: whole rules' } },
  decoding: {
    kind: 'choice',
    default: 'constituents',
    choices: { constituents: 'Most expected correct constituents', likeliest: 'Likeliest parse' },
    label: 'Choice of tree',
    help: 'The first weighs each constituent over all parses. The second is the single best parse.',
  },
} as const satisfies OptionSchema;

export const pcfg: ModelDescription = {
  name: 'pcfg',
  title: 'Treebank PCFG',
  summary: 'The rules of a bracketed treebank, with their relative frequencies.',
  trees: 'bracket',
  supervision: 'trees',
  options: PCFG_OPTIONS,
  usesTensors: false,
  load: async () => (await import('./model.ts')).model,
};
