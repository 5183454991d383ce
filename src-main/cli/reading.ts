import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Answers } from '../../src-shared/formats/choices.ts';
import { FIELDS } from '../../src-shared/formats/csv-layout.ts';
import { TIERS } from '../../src-shared/formats/interlinear.ts';
import { INPUT_FORMATS } from '../../src-shared/formats/readers.ts';
import type { TagMapping } from '../../src-shared/treebank/tags.ts';
import type { Reading } from '../api/references.ts';

/** The import screen's choices as flags. Each is a key of `Answers`. */
const CHOICES = {
  'from <format>': `the format (default: from the name and first lines): ${INPUT_FORMATS.join(', ')}`,
  'encoding <name>': 'the encoding, such as windows-1252 or utf-16le (default: utf-8)',
  'sentences <layout>': 'plain text: lines (one sentence a line) or running',
  'words <how>': 'plain text: find, or spaces if it is split already',
  'tagging <layout>': 'tagged text: slash, underscore, or line (one word and tag a line)',
  'separator <name>': 'tables: comma, semicolon, tab or bar',
  'header <line>': 'tables: the line that names the columns, or none',
  'nodes <kind>': 'FLEx, Toolbox, ELAN: words or morphemes',
  'writing-system <code>': 'FLEx: the writing system of the words',
  'gloss-language <code>': 'FLEx: the language of glosses and translations',
};

/** Collects repeated KEY=VALUE. A tag may hold `=`, so without `keys` the last one divides. */
export function assignments(keys?: string[]) {
  return (text: string, earlier: Record<string, string> = {}): Record<string, string> => {
    const equals = keys ? text.indexOf('=') : text.lastIndexOf('=');
    const key = keys ? text.slice(0, equals).toLowerCase() : text.slice(0, equals);
    if (equals > 0 && (!keys || keys.includes(key)))
      return { ...earlier, [key]: text.slice(equals + 1) };
    throw new InvalidArgumentError(
      keys ? `Write FIELD=NAME, with one of ${keys.join(', ')}.` : 'Write TAG=UNIVERSAL.',
    );
  };
}

/** Adds the flags that say how to read a command's files. `readingOf` takes their values. */
export function withReadingFlags(command: Command): Command {
  const [fields, roles] = [Object.keys(FIELDS), Object.keys(TIERS)];
  const options = [
    ...Object.entries(CHOICES).map(([flag, help]) => new Option(`--${flag}`, help)),
    new Option(
      '--column <field=name>',
      `tables: a column, by header or number, for ${fields.join(', ')}`,
    ).argParser(assignments(fields)),
    new Option(
      '--tier <field=name>',
      `Toolbox, ELAN: the marker or tier for ${roles.join(', ')}`,
    ).argParser(assignments(roles)),
    new Option(
      '--tag <tag=universal>',
      'map a tag of the corpus to a universal one, as in n=NOUN',
    ).argParser(assignments()),
  ];
  for (const option of options) command.addOption(option.helpGroup('Reading files:'));
  return command;
}

export function readingOf(flags: object): Reading {
  const values = flags as Record<string, string | Record<string, string> | undefined>;
  const answers: Answers = {};
  for (const flag of Object.keys(CHOICES)) {
    const option = new Option(`--${flag}`);
    const value = values[option.attributeName()];
    if (typeof value === 'string') answers[option.name()] = value;
  }
  for (const flag of ['column', 'tier']) {
    for (const [field, name] of Object.entries(values[flag] ?? {}))
      answers[`${flag}.${field}`] = name.replace(/^\\/, '');
  }
  return { answers, tags: values.tag as TagMapping | undefined };
}
