// Collins and Brooks (1995), and the baseline that is its last level alone.
import { sum } from '../sums.ts';
import { counted } from '../wording.ts';
import type { Site } from './cases.ts';
import type { Keys } from './lexicon.ts';
import { patternOf, type Example, type Method } from './method.ts';

/** The slots that must match, level by level. The preposition always does. */
const LEVELS = [
  { name: 'all four words', patterns: [[0, 1, 2, 3]] },
  {
    name: 'three of the words',
    patterns: [
      [0, 1, 2],
      [0, 2, 3],
      [1, 2, 3],
    ],
  },
  {
    name: 'two of the words',
    patterns: [
      [0, 2],
      [1, 2],
      [2, 3],
    ],
  },
  { name: 'the preposition', patterns: [[2]] },
];

function countingMethod(examples: Example[], levels: typeof LEVELS): Method {
  const counts = new Map<string, Record<Site, number>>();
  for (const slots of levels.flatMap(({ patterns }) => patterns)) {
    for (const { keys, answer } of examples) {
      const pattern = patternOf(keys, slots);
      const own = counts.get(pattern) ?? { V: 0, N: 0 };
      own[answer]++;
      counts.set(pattern, own);
    }
  }
  /** The first level at which training has anything to say. */
  function evidence(keys: Keys) {
    for (const { name, patterns } of levels) {
      const rows = patterns
        .map((slots) => patternOf(keys, slots))
        .map((pattern) => ({ pattern, V: 0, N: 0, ...counts.get(pattern) }));
      const [verb, noun] = [sum(rows.map(({ V }) => V)), sum(rows.map(({ N }) => N))];
      if (verb + noun > 0) return { name, rows, verb, noun };
    }
    return undefined;
  }
  return {
    decide(keys) {
      const found = evidence(keys);
      return found && found.verb > found.noun ? 'V' : 'N';
    },
    explain(keys) {
      const found = evidence(keys);
      if (!found) return { summary: 'Training never had this preposition, so the noun gets it.' };
      const { name, rows, verb, noun } = found;
      const tie = verb === noun ? ' A tie goes to the noun.' : '';
      return {
        summary: `Sharing ${name}: ${counted(verb, 'vote')} for the verb, ${noun.toLocaleString('en-US')} for the noun.${tie}`,
        table:
          levels.length > 1
            ? [
                ['Pattern', 'Verb', 'Noun'],
                ...rows.map(({ pattern, V, N }) => [pattern, `${V}`, `${N}`]),
              ]
            : undefined,
      };
    },
  };
}

export const backOff = (examples: Example[]): Method => countingMethod(examples, LEVELS);
export const byPreposition = (examples: Example[]): Method =>
  countingMethod(examples, LEVELS.slice(-1));
