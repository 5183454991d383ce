import { UserError } from '../errors.ts';
import { UNIVERSAL_TAGS } from '../treebank/tags.ts';
import { quoted } from '../wording.ts';

/** What a rule can depend on. Each is found in the corpus, without trees, or set by the user. */
export const TRAITS = {
  'verb-final': 'sentences tend to end in their verb',
  postpositions: 'adpositions follow their noun',
  'adjective-first': 'adjectives tend to stand before their noun',
  ud1: 'the corpus follows version 1 of the UD guidelines',
};
export type Trait = keyof typeof TRAITS;

/** Where the dependent stands. `unusual` is the side on which the corpus rarely has its tag. */
const RULE_SIDES = ['before', 'after', 'unusual'] as const;

/** `adjacent`: nothing lies between the two. `far`: the weight counts once for each word between. */
const RULE_DISTANCES = ['adjacent', 'far'] as const;

export const ROOT_TAG = 'ROOT';

/**
 * A weight that is added to the log-score of each arc that fits. As text:
 *
 *   HEADS > DEPENDENTS [SIDE] [DISTANCE] [across TAGS] [if [not] TRAIT, …] : WEIGHT [# REASON]
 *
 * Tags are separated by commas, and `*` is any word. ROOT stands before the first word or, in a
 * rule that says `before`, after the last.
 */
export interface Rule {
  /** Empty for any word, here and in `dependents`. */
  heads: string[];
  dependents: string[];
  side?: (typeof RULE_SIDES)[number];
  distance?: (typeof RULE_DISTANCES)[number];
  /** One of these must lie between the two. PUNCT is any punctuation mark. */
  across?: string[];
  /** The value that each of some traits must have. */
  conditions: Partial<Record<Trait, boolean>>;
  weight: number;
  reason?: string;
}

export const LARGEST_RULE_WEIGHT = 50;

const TAGS = String.raw`(?:\*|\w+(?:\s*,\s*\w+)*)`;
const CONDITION = String.raw`(?:not\s+)?(?:${Object.keys(TRAITS).join('|')})`;
const RULE = new RegExp(
  String.raw`^(?<heads>${TAGS})\s*>\s*(?<dependents>${TAGS})` +
    String.raw`(?:\s+(?<side>${RULE_SIDES.join('|')}))?` +
    String.raw`(?:\s+(?<distance>${RULE_DISTANCES.join('|')}))?` +
    String.raw`(?:\s+across\s+(?<across>${TAGS}))?` +
    String.raw`(?:\s+if\s+(?<conditions>${CONDITION}(?:\s*,\s*${CONDITION})*))?` +
    String.raw`\s*:\s*(?<weight>[-+]?\d*\.?\d+)$`,
  'i',
);

function parseRule(text: string, reason?: string): Rule {
  const refuse = (problem: string) => new UserError(`The rule ${quoted(text)} ${problem}`);
  const parts = RULE.exec(text.replace('−', '-'))?.groups;
  if (!parts) throw refuse('cannot be read. Write it like "VERB > NOUN,PRON before : 2".');
  const tags = (list: string, known = UNIVERSAL_TAGS) => {
    const names = list === '*' ? [] : list.toUpperCase().split(/\s*,\s*/);
    const unknown = names.find((name) => !known.includes(name));
    if (unknown) throw refuse(`names ${unknown}, which is none of ${known.join(', ')}.`);
    return names;
  };
  const weight = Number(parts.weight);
  if (Math.abs(weight) > LARGEST_RULE_WEIGHT) {
    throw refuse(`has a weight beyond ±${LARGEST_RULE_WEIGHT}.`);
  }
  return {
    heads: tags(parts.heads, [...UNIVERSAL_TAGS, ROOT_TAG]),
    dependents: tags(parts.dependents),
    side: parts.side?.toLowerCase() as Rule['side'],
    distance: parts.distance?.toLowerCase() as Rule['distance'],
    across: parts.across ? tags(parts.across) : undefined,
    conditions: Object.fromEntries(
      (parts.conditions?.toLowerCase().split(/\s*,\s*/) ?? []).map((condition) => [
        condition.replace(/^not\s+/, ''),
        !condition.startsWith('not'),
      ]),
    ),
    weight,
    reason,
  };
}

/** Rules stand on lines of their own, or are separated by semicolons. */
export function parseRules(text: string): Rule[] {
  return text.split(/[\r\n]+/).flatMap((line) => {
    const [, rules, reason] = /^([^#]*)(?:#(.*))?$/s.exec(line) ?? [];
    return rules
      .split(';')
      .filter((rule) => rule.trim() !== '')
      .map((rule) => parseRule(rule.trim(), reason?.trim()));
  });
}

export function formatRule(rule: Rule): string {
  const tags = (names: string[]) => names.join(',') || '*';
  const conditions = Object.entries(rule.conditions).map(([trait, holds]) =>
    holds ? trait : `not ${trait}`,
  );
  return [
    `${tags(rule.heads)} > ${tags(rule.dependents)}`,
    rule.side,
    rule.distance,
    rule.across && `across ${tags(rule.across)}`,
    conditions.length > 0 && `if ${conditions.join(', ')}`,
    `: ${rule.weight}`,
    rule.reason && `# ${rule.reason}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Equal for two rules that concern the same arcs under the same conditions. */
export function patternOf({ heads, dependents, side, distance, across, conditions }: Rule): string {
  const sorted = (tags?: string[]) => tags && [...new Set(tags)].sort();
  const traits = Object.entries(conditions).sort();
  return JSON.stringify([
    sorted(heads),
    sorted(dependents),
    side,
    distance,
    sorted(across),
    traits,
  ]);
}

/** An own rule replaces the weight of an earlier one with its pattern. Any other is added. */
export function mergeRules(builtIn: Rule[], own: Rule[]): Rule[] {
  const merged = new Map(builtIn.map((rule) => [patternOf(rule), rule]));
  for (const rule of own) {
    const reason = rule.reason ?? merged.get(patternOf(rule))?.reason;
    merged.set(patternOf(rule), { ...rule, reason });
  }
  return [...merged.values()];
}

/** Whether a rule holds in a language. A trait that is not known yet may go either way. */
export function appliesTo({ conditions }: Rule, traits: Partial<Record<Trait, boolean>>): boolean {
  return Object.entries(conditions).every(([trait, holds]) => traits[trait as Trait] !== !holds);
}
