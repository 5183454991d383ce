import { UserError } from './errors.ts';
import { parseClassNames } from './priors/class-names.ts';
import { parseRules } from './priors/rules.ts';
import { counted, quoted } from './wording.ts';

/** Each throws a UserError on a text that it cannot read. */
const SYNTAXES = { rules: parseRules, classNames: parseClassNames };

interface Described {
  label: string;
  help: string;
  /** The heading that folds this option away in the form. Options without one are always shown. */
  group?: string;
}

export interface NumberOption extends Described {
  kind: 'number' | 'integer';
  default: number;
  min: number;
  max: number;
}

export interface SwitchOption extends Described {
  kind: 'switch';
  default: boolean;
}

export interface ChoiceOption extends Described {
  kind: 'choice';
  default: string;
  /** Each value and its label. */
  choices: Record<string, string>;
  /** For each value, the other options whose defaults it replaces. */
  presets?: Record<string, OptionValues>;
}

export interface TextOption extends Described {
  kind: 'text';
  default: string;
  /** The little language that it is written in. */
  syntax: keyof typeof SYNTAXES;
}

/** The name of a layer of the training corpus, or nothing. The job hands its trees to the model. */
export interface LayerOption extends Described {
  kind: 'layer';
  default: '';
}

export type OptionSpec = NumberOption | SwitchOption | ChoiceOption | TextOption | LayerOption;

/** A model's options. The form, `--set` and the option reference are all made from it. */
export type OptionSchema = Record<string, OptionSpec>;
export type OptionValue = number | boolean | string;
export type OptionValues = Record<string, OptionValue>;

export type ValuesOf<Schema extends OptionSchema> = {
  [Key in keyof Schema]: Schema[Key] extends { choices: infer Choices }
    ? keyof Choices & string
    : Schema[Key] extends NumberOption
      ? number
      : Schema[Key] extends TextOption | LayerOption
        ? string
        : boolean;
};

const SWITCH_WORDS = new Map([
  ...['true', 'on', 'yes', '1'].map((word) => [word, true] as const),
  ...['false', 'off', 'no', '0'].map((word) => [word, false] as const),
]);

/** `max-length`, `max_length` and `maxLength` are one name. */
function findName(names: string[], typed: string): string | undefined {
  const loose = (name: string) => name.toLowerCase().replace(/[\s_-]/g, '');
  return names.find((name) => loose(name) === loose(typed));
}

export function describeRange(spec: OptionSpec): string {
  if (spec.kind === 'switch') return 'true or false';
  if (spec.kind === 'text') return 'text';
  if (spec.kind === 'layer') return 'the name of a layer';
  if (spec.kind === 'choice') return `one of ${Object.keys(spec.choices).join(', ')}`;
  return `a ${spec.kind === 'integer' ? 'whole number' : 'number'} from ${spec.min} to ${spec.max}`;
}

/** A value in a few words, for a badge or a list. */
export function describeValue(spec: OptionSpec, value: OptionValue): string {
  if (spec.kind !== 'text') return `${value}`;
  return spec.syntax === 'rules'
    ? counted(parseRules(`${value}`).length, 'change')
    : `${parseClassNames(`${value}`).size} named`;
}

function readValue(spec: OptionSpec, text: string): OptionValue | undefined {
  if (spec.kind === 'switch') return SWITCH_WORDS.get(text.toLowerCase());
  if (spec.kind === 'choice') return findName(Object.keys(spec.choices), text);
  if (spec.kind === 'text') return (SYNTAXES[spec.syntax](text), text);
  if (spec.kind === 'layer') return text;
  const value = text === '' ? NaN : Number(text);
  const fits = value >= spec.min && value <= spec.max;
  return fits && (spec.kind === 'number' || Number.isInteger(value)) ? value : undefined;
}

/** The schema's own spelling of an option that the user typed. */
export function optionKey(schema: OptionSchema, typed: string): string {
  const keys = Object.keys(schema);
  const key = findName(keys, typed);
  if (key !== undefined) return key;
  const known = keys.length > 0 ? `Its options are ${keys.join(', ')}.` : 'It has no options.';
  throw new UserError(`This model has no option ${quoted(typed)}. ${known}`);
}

/** Each option's default, under the presets among `chosen`. */
export function defaultsOf(schema: OptionSchema, chosen: OptionValues): OptionValues {
  const specs = Object.entries(schema);
  return Object.assign(
    Object.fromEntries(specs.map(([key, spec]) => [key, spec.default])),
    ...specs.map(([key, spec]) => spec.kind === 'choice' && spec.presets?.[`${chosen[key]}`]),
  );
}

/** Every option of the schema: the given values, checked and converted, over the defaults. */
export function resolveOptions<Schema extends OptionSchema>(
  schema: Schema,
  given: OptionValues = {},
): ValuesOf<Schema> {
  const chosen: OptionValues = {};
  for (const [typed, raw] of Object.entries(given)) {
    const key = optionKey(schema, typed);
    const text = String(raw).trim();
    const value = readValue(schema[key], text);
    if (value === undefined) {
      throw new UserError(`${key} must be ${describeRange(schema[key])}, not ${quoted(text)}.`);
    }
    chosen[key] = value;
  }
  return { ...defaultsOf(schema, chosen), ...chosen } as ValuesOf<Schema>;
}

/** The same options for a model that wants other defaults. */
export function withDefaults<Schema extends OptionSchema>(
  schema: Schema,
  defaults: Partial<ValuesOf<Schema>>,
): Schema {
  const entries = Object.entries(schema).map(([key, spec]) => [
    key,
    { ...spec, default: defaults[key] ?? spec.default },
  ]);
  return Object.fromEntries(entries);
}
