import type { Cell, Factor } from '../contract/experiments.ts';
import { MODEL } from './grid.ts';
import { START } from './hypotheses.ts';
import { isComparable, measureOf, type MeasureKey } from './measures.ts';
import { meanOfGroups, type Estimate } from './statistics.ts';
import { mean } from '../sums.ts';

type Level = Factor['levels'][number];

/** What changes when a factor goes from its first level to another, all else being equal. */
export interface Contrast {
  factor: Factor;
  level: Level;
  /** Where the start is a factor, each of the others is measured within each start. */
  start?: Level;
}

export interface Effect extends Estimate {
  /** The pairs of runs behind it. */
  pairs: number;
  /** The mean on each corpus that has any. */
  byCorpus: number[];
}

export function contrastsOf(factors: Factor[]): Contrast[] {
  const starts = factors.find(({ key, levels }) => key === START && levels.length > 1)?.levels;
  return factors
    .toSorted((first, second) => Number(first.key === START) - Number(second.key === START))
    .flatMap((factor) =>
      factor.levels
        .slice(1)
        .flatMap((level): Contrast[] =>
          starts && factor.key !== START && factor.key !== MODEL
            ? starts.map((start) => ({ factor, level, start }))
            : [{ factor, level }],
        ),
    );
}

/** The starts lie so far apart that on one scale with them, every other effect would be a dot. */
export const isOnScale = (contrast: Contrast, all: Contrast[]): boolean =>
  contrast.factor.key !== START || all.every(({ start }) => !start);

export function describeContrast({ factor, level }: Contrast): string {
  return `${factor.label}: ${factor.levels[0].label} → ${level.label}`;
}

/** The pairs of cells that differ in this factor alone, as far as both have the other factors. */
function matchedPairs(cells: Cell[], { factor, level, start }: Contrast): [Cell, Cell][] {
  const at = ({ value }: Level) =>
    cells.filter(
      ({ levels }) => levels[factor.key] === value && (!start || levels[START] === start.value),
    );
  const isMatch = (from: Cell, to: Cell) =>
    from.corpus === to.corpus &&
    Object.keys(from.levels).every(
      (key) => key === factor.key || !(key in to.levels) || from.levels[key] === to.levels[key],
    );
  const targets = at(level);
  return at(factor.levels[0]).flatMap((from) =>
    targets.filter((to) => isMatch(from, to)).map((to): [Cell, Cell] => [from, to]),
  );
}

/**
 * Runs are paired by seed. One seed's pairs on one corpus share their randomness, so their mean is
 * a single observation, and the interval says what other seeds would give on these corpora.
 */
export function effectOf(cells: Cell[], contrast: Contrast, key: MeasureKey): Effect | undefined {
  const { isRelative, isJoint } = measureOf(key);
  const changes = matchedPairs(cells, contrast)
    .filter(([from, to]) => isComparable(key, from.options, to.options))
    .flatMap(([from, to]) =>
      from.runs.map(({ seed, [key]: before = NaN }, index) => {
        const after = to.runs[index][key] ?? NaN;
        const change = isRelative ? Math.log(after / before) : after - before;
        return { corpus: from.corpus, seed, change };
      }),
    )
    .filter(({ change }) => Number.isFinite(change));
  if (changes.length === 0) return undefined;
  const groups = [...Map.groupBy(changes, ({ corpus }) => corpus).values()].map((ofCorpus) =>
    [...Map.groupBy(ofCorpus, ({ seed }) => seed).values()].map((ofSeed) =>
      mean(ofSeed.map(({ change }) => change)),
    ),
  );
  const shown = (change: number) => (isRelative ? 100 * Math.expm1(change) : change);
  const { mean: centre, interval } = meanOfGroups(groups);
  return {
    mean: shown(centre),
    interval: interval && !isJoint ? [shown(interval[0]), shown(interval[1])] : undefined,
    pairs: changes.length,
    byCorpus: groups.map((group) => shown(mean(group))),
  };
}

export const excludesZero = ({ interval }: Effect): boolean =>
  interval !== undefined && interval[0] * interval[1] > 0;
