import type { OptionSchema, OptionValues } from '../../../src-shared/options.ts';
import { PRIOR_OPTIONS } from '../priors/description.ts';

/** What a model of brackets reads. A model may set other defaults with `withDefaults`. */
export const TERMINAL_OPTIONS = {
  reads: {
    kind: 'choice',
    default: 'tags',
    choices: {
      tags: 'Tags, as the corpus spells them',
      mixed: 'Common words, and the tags of the others',
      words: 'Words alone',
    },
    label: 'Reads',
    help: 'In text without tags, induced word classes stand in for them.',
    group: 'Input',
  },
  vocabulary: {
    kind: 'integer',
    default: 2000,
    min: 10,
    max: 50_000,
    label: 'Words known',
    help: 'How many of the commonest words are read as themselves, unless only tags are read.',
    group: 'Input',
  },
} as const satisfies OptionSchema;

export const CLUE_OPTIONS = {
  punctuation: {
    kind: 'number',
    default: 1.5,
    min: 0,
    max: 20,
    label: 'Punctuation',
    help: 'The penalty on a phrase that holds a mark, for each of its ends that is not at one. At 0 the model does not see punctuation.',
    group: 'Clues',
  },
  closers: {
    kind: 'number',
    default: 1,
    min: 0,
    max: 10,
    label: 'Closing tags',
    help: 'How much a phrase should end in a tag that often stands before a mark or last in a sentence. Mirrored if verbs come last.',
    group: 'Clues',
  },
  branching: {
    kind: 'number',
    default: 0.25,
    min: 0,
    max: 10,
    label: 'Branching',
    help: 'The bonus for a phrase that runs up to a mark or the sentence’s end. Mirrored if verbs come last.',
    group: 'Clues',
  },
  verbOrder: { ...PRIOR_OPTIONS.verbOrder, group: 'Clues' },
} as const satisfies OptionSchema;

export const NO_CLUES = { punctuation: 0, closers: 0, branching: 0 };

/** `published` are the defaults under which a model is as its authors describe it. */
export const presetOption = (published: OptionValues) =>
  ({
    kind: 'choice',
    default: 'default',
    choices: { default: 'Recommended', published: 'As published' },
    presets: { published },
    label: 'Preset',
    help: 'Sets the defaults of the other options. The published model lacks our additions, such as the use of punctuation.',
  }) as const;
