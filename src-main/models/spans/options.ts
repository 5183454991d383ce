import type { OptionSchema, OptionValues } from '../../../src-shared/options.ts';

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

/** `published` are the defaults under which a model is as its authors describe it. */
export const presetOption = (published: OptionValues) =>
  ({
    kind: 'choice',
    default: 'default',
    choices: { default: 'Recommended', published: 'As published' },
    presets: { published },
    label: 'Preset',
    help: 'Sets the defaults of the other options. The published model lacks our additions, and needs far more text.',
  }) as const;
