import type { ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import { appliesTo, ROOT_TAG, type Rule } from '../../../src-shared/priors/rules.ts';
import { UNIVERSAL_TAGS } from '../../../src-shared/treebank/tags.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import type { Typology } from './typology.ts';

const TAGS = [...UNIVERSAL_TAGS, ROOT_TAG];
const TAG_IDS = new Map(TAGS.map((tag, id) => [tag, id]));
const [ROOT, OTHER, PUNCTUATION] = [ROOT_TAG, 'X', 'PUNCT'].map((tag) => TAGS.indexOf(tag));
const SIDES = ['before', 'after'] as const;

/** The sum of the rules for one head tag, dependent tag and side. */
interface Entry {
  always: number;
  adjacent: number;
  perWordBetween: number;
  /** The rules that need something between: its tags as bits, and the rule. */
  across: { tags: number; rule: Rule }[];
}

function weightAt({ distance, weight }: Rule, between: number): number {
  return distance === 'far'
    ? weight * between
    : distance === 'adjacent' && between > 0
      ? 0
      : weight;
}

/** Rules, sorted by the tags that they concern, so that scoring an arc is a look-up. */
export class RuleTable {
  /** [side, head tag, dependent tag] */
  readonly #entries = Array.from(
    { length: SIDES.length * TAGS.length * TAGS.length },
    (): Entry => ({ always: 0, adjacent: 0, perWordBetween: 0, across: [] }),
  );

  constructor(rules: Rule[], { traits, usualSide }: Typology) {
    const ids = (tags: string[]) =>
      (tags.length > 0 ? tags : UNIVERSAL_TAGS).map((tag) => TAGS.indexOf(tag));
    for (const rule of rules) {
      if (!appliesTo(rule, traits)) continue;
      const across = rule.across && ids(rule.across).reduce((bits, id) => bits | (1 << id), 0);
      for (const head of ids(rule.heads)) {
        for (const dependent of ids(rule.dependents)) {
          SIDES.forEach((side, sideId) => {
            const wanted = rule.side ?? (head === ROOT ? 'after' : side);
            const fits =
              wanted === 'unusual'
                ? usualSide[TAGS[dependent]] === SIDES[1 - sideId]
                : wanted === side;
            if (!fits) return;
            const entry = this.#entry(sideId, head, dependent);
            if (across) entry.across.push({ tags: across, rule });
            else
              entry[rule.distance === 'far' ? 'perWordBetween' : (rule.distance ?? 'always')] +=
                rule.weight;
          });
        }
      }
    }
  }

  #entry(side: number, head: number, dependent: number): Entry {
    return this.#entries[(side * TAGS.length + head) * TAGS.length + dependent];
  }

  addScores(tokens: Token[], scores: ArcMatrix): void {
    const { length } = tokens;
    // ROOT stands at both ends: positions 0 and length + 1.
    const tags = [ROOT, ...tokens.map(({ tag }) => TAG_IDS.get(tag) ?? OTHER), ROOT];
    for (let left = 0; left <= length; left++) {
      let seen = 0;
      for (let right = left + 1; right <= length + 1; right++) {
        const isInnerGap = right > 1 && right <= length;
        if (isInnerGap && tokens[right - 2].marksAfter !== '') seen |= 1 << PUNCTUATION;
        const between = right - left - 1;
        if (left > 0) {
          const head = right > length ? 0 : right;
          scores[head * (length + 1) + left] += score(
            this.#entry(0, tags[right], tags[left]),
            between,
            seen,
          );
        }
        if (right <= length) {
          scores[left * (length + 1) + right] += score(
            this.#entry(1, tags[left], tags[right]),
            between,
            seen,
          );
        }
        seen |= 1 << tags[right];
      }
    }
  }
}

function score(entry: Entry, between: number, seen: number): number {
  let total = entry.always + (between === 0 ? entry.adjacent : entry.perWordBetween * between);
  for (const { tags, rule } of entry.across) if (tags & seen) total += weightAt(rule, between);
  return total;
}
