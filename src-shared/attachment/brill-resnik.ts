// Brill and Resnik (1994): transformation-based learning.
import { PLACEMENT_NAMES, SLOT_NAMES, type Site } from './cases.ts';
import type { Keys } from './lexicon.ts';
import { patternOf, type Example, type Method } from './method.ts';

/** A rule asks for one word or two. Of equally good rules, the earlier kind is taken. */
const TEMPLATES = [[2], [0], [1], [3], [0, 2], [1, 2], [2, 3], [0, 1], [0, 3], [1, 3]];
/** A rule that mends a single case only memorises it. */
const LEAST_GAIN = 2;
const MOST_RULES = 3000;

export interface Transformation {
  to: Site;
  /** The words that it asks for, each with its slot. */
  conditions: [slot: number, key: string][];
  /** The training cases that it mended and spoiled when it was learned. */
  mended: number;
  spoiled: number;
}

export function transformationText({ to, conditions }: Transformation): string {
  const tests = conditions.map(([slot, key]) => `the ${SLOT_NAMES[slot]} is “${key}”`);
  return `To the ${PLACEMENT_NAMES[to]} if ${tests.join(' and ')}`;
}

function learnTransformations(examples: Example[]): Transformation[] {
  const patterns = TEMPLATES.flatMap((slots) => {
    const groups = Map.groupBy(examples.keys(), (at) => patternOf(examples[at].keys, slots));
    const usable = [...groups.values()].filter(({ length }) => length >= LEAST_GAIN);
    return usable.map((members) => ({ slots, members }));
  });
  const patternsOf = examples.map((): number[] => []);
  patterns.forEach(({ members }, pattern) => members.forEach((at) => patternsOf[at].push(pattern)));

  // gains[2p] is what moving pattern p's cases to the verb would gain now, and gains[2p + 1] to the noun.
  const gains = new Int32Array(2 * patterns.length);
  const current = examples.map((): Site => 'N');
  function tally(at: number, sign: number): void {
    const gain = current[at] === examples[at].answer ? -sign : sign;
    for (const pattern of patternsOf[at]) gains[2 * pattern + +(current[at] === 'V')] += gain;
  }
  for (const at of examples.keys()) tally(at, 1);

  const rules: Transformation[] = [];
  while (rules.length < MOST_RULES) {
    let best = 0;
    for (let move = 1; move < gains.length; move++) if (gains[move] > gains[best]) best = move;
    if (!(gains[best] >= LEAST_GAIN)) break;
    const { slots, members } = patterns[best >> 1];
    const to = best % 2 === 0 ? 'V' : 'N';
    const moved = members.filter((at) => current[at] !== to);
    for (const at of moved) {
      tally(at, -1);
      current[at] = to;
      tally(at, 1);
    }
    const mended = moved.filter((at) => examples[at].answer === to).length;
    const conditions = slots.map((slot): [number, string] => [slot, examples[moved[0]].keys[slot]]);
    rules.push({ to, conditions, mended, spoiled: moved.length - mended });
  }
  return rules;
}

export function brillResnik(examples: Example[]): Method & { rules: Transformation[] } {
  const rules = learnTransformations(examples);
  const byFirstWord = Map.groupBy(rules.keys(), (at) => rules[at].conditions[0].join(' '));
  /** The rules that change the case, in order. */
  function fired(keys: Keys): number[] {
    let site: Site = 'N';
    return keys
      .flatMap((key, slot) => byFirstWord.get(`${slot} ${key}`) ?? [])
      .sort((a, b) => a - b)
      .filter((at) => {
        const { to, conditions } = rules[at];
        const fires = to !== site && conditions.every(([slot, key]) => keys[slot] === key);
        if (fires) site = to;
        return fires;
      });
  }
  return {
    rules,
    decide: (keys) => (fired(keys).length % 2 === 1 ? 'V' : 'N'),
    explain(keys) {
      const rows = fired(keys).map((at) => [
        `${at + 1}. ${transformationText(rules[at])}`,
        ...[rules[at].mended, rules[at].spoiled].map(String),
      ]);
      if (rows.length === 0) return { summary: 'No rule fires, so it stays with the noun.' };
      return {
        summary: `It starts at the noun, and ${rows.length === 1 ? 'one rule fires' : `${rows.length} rules fire`}.`,
        table: [['Rule', 'Mended', 'Spoiled'], ...rows],
      };
    },
  };
}
