import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeModel, MODELS } from '../../src-main/models/registry.ts';
import { contrastsOf, effectOf } from '../../src-shared/experiments/effects.ts';
import { checkedPlan, factorsOf, plannedCells } from '../../src-shared/experiments/grid.ts';
import { hypothesisGrid } from '../../src-shared/experiments/hypotheses.ts';
import { isComparable, measureCurve, stabilities } from '../../src-shared/experiments/measures.ts';
import { seedValues, summaryOf, tableOf } from '../../src-shared/experiments/rows.ts';
import { meanOfGroups, studentT } from '../../src-shared/experiments/statistics.ts';
import { secondsOf, wallSeconds } from '../../src-shared/experiments/time-estimate.ts';
import { Random } from '../../src-shared/random.ts';

const planOf = (given) =>
  checkedPlan(
    { model: 'rnng-vae', set: {}, vary: {}, except: [], seeds: 3, corpora: [{}], ...given },
    describeModel,
  );
const cellsOf = (given) => plannedCells(planOf(given), describeModel);

/** A report whose runs measure what `measure(cell, seed)` says. */
function reportOf(given, measure) {
  const plan = planOf(given);
  const cells = plannedCells(plan, describeModel).map((cell) => ({
    ...cell,
    runs: Array.from({ length: plan.seeds }, (_, at) => ({
      seed: at + 1,
      ...measure(cell, at + 1),
    })),
  }));
  return { plan, cells, factors: factorsOf(plan, MODELS), corpora: plan.corpora };
}

const average = (values) => values.reduce((sum, value) => sum + value) / values.length;

describe('the grid', () => {
  test('spells names and values as the model does, and drops repeated values', () => {
    const plan = planOf({ set: { max_length: '9' }, vary: { 'top-k': ['2', ' 2.0', '0'] } });
    expect([plan.set, plan.vary]).toEqual([{ maxLength: 9 }, { topK: [2, 0] }]);
  });

  test('an option multiplies only the models that have it', () => {
    const cells = cellsOf({
      vary: { model: ['dmv', 'rnng-vae'], size: [4, 8] },
      set: { batch: 2 },
    });
    expect(cells.map(({ levels }) => levels)).toEqual([
      { model: 'dmv' },
      { model: 'rnng-vae', size: 4 },
      { model: 'rnng-vae', size: 8 },
    ]);
    expect(cells.map(({ options }) => options.batch)).toEqual([undefined, 2, 2]);
  });

  test.each([
    [{ vary: { colour: ['a'] } }, /no option "colour"/],
    [{ vary: { encoder: ['cnn'] } }, /encoder must be one of/],
    [{ vary: { model: ['dmv', 'gpt'] } }, /no model "gpt"/],
    [{ vary: { size: [4, 8] }, seeds: 501 }, /1,002 runs/],
    [{ vary: { size: [] } }, /at least one value/],
    [{ vary: { size: [4, 8] }, set: { size: 4 } }, /size is given twice/],
    [{ vary: { topK: [1], 'top-k': [2] } }, /topK is given twice/],
    [{ vary: Object.fromEntries([...'abcdefghijkl'].map((key) => [key, Array(99)])) }, /at most/],
  ])('refuses a mistake (%#)', (given, message) => expect(() => cellsOf(given)).toThrow(message));

  test.each([
    ['a', 2],
    ['b', 6],
    ['c', 10],
  ])('hypothesis %s has the same %i cells from each of three starts', (name, count) => {
    const cells = cellsOf(hypothesisGrid(name));
    const byStart = Map.groupBy(cells, ({ options }) => options.preset);
    expect([...byStart.values()].map(({ length }) => length)).toEqual([count, count, count]);
    for (const { levels, options } of cells) {
      expect(options).toMatchObject(levels);
      expect(options.priors === 'none').toBe(levels.preset === 'proposal');
      expect(options.estimator === 'score-function' && options.topK > 0).toBe(false);
    }
  });

  test('setting a factor of a hypothesis fixes it', () => {
    const cells = cellsOf({ ...hypothesisGrid('a'), set: { preset: 'proposal' } });
    expect(cells.map(({ options }) => options.preset)).toEqual(['proposal', 'proposal']);
  });
});

/** Student's t at 95%, by summing its density over a fine grid of x / (1 + x). */
function bruteForceT(freedom) {
  const STEPS = 200_000;
  const at = (step) => step / (STEPS - step);
  const areas = new Float64Array(STEPS);
  for (let step = 1; step < STEPS; step++) {
    const x = at(step - 0.5);
    const density = (1 + (x * x) / freedom) ** (-(freedom + 1) / 2);
    areas[step] = areas[step - 1] + density * (1 + x) ** 2;
  }
  return at(areas.findIndex((area) => area >= 0.95 * areas[STEPS - 1]));
}

describe('effects', () => {
  test.each([1, 2, 3, 4, 7, 30, 999])('t with %i degrees of freedom', (freedom) => {
    expect(studentT(freedom) / bruteForceT(freedom)).toBeCloseTo(1, 3);
  });

  test('match a twin that tries every pair of runs', async () => {
    const vary = { encoder: ['bilstm', 'feed-forward'], size: [4, 8, 16], batch: [2, 3] };
    const seed = fc.integer({ min: 1, max: 1e6 });
    const counts = [fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 4 })];
    await fc.assert(
      fc.property(seed, ...counts, (seed, corpora, seeds) => {
        const random = new Random(seed);
        // One run in ten has failed.
        const { cells, factors } = reportOf(
          { vary, seeds, corpora: Array(corpora).fill({}) },
          () => (random.uniform() < 0.1 ? {} : { uas: 100 * random.uniform() }),
        );
        const runs = cells.flatMap((cell) => cell.runs.map((run) => ({ ...cell, ...run })));
        for (const contrast of contrastsOf(factors)) {
          const { key } = contrast.factor;
          const changes = Array.from({ length: corpora }, () => ({}));
          for (const from of runs) {
            for (const to of runs) {
              const differing = Object.keys(vary).filter((k) => from.levels[k] !== to.levels[k]);
              if (`${differing}` !== key || from.corpus !== to.corpus) continue;
              if (from.seed !== to.seed || from.uas === undefined || to.uas === undefined) continue;
              if (from.levels[key] !== vary[key][0] || to.levels[key] !== contrast.level.value)
                continue;
              (changes[from.corpus][from.seed] ??= []).push(to.uas - from.uas);
            }
          }
          const groups = changes
            .map((bySeed) => Object.values(bySeed).map(average))
            .filter(({ length }) => length > 0);
          const effect = effectOf(cells, contrast, 'uas');
          expect(effect === undefined).toBe(groups.length === 0);
          if (!effect) continue;
          expect(effect.mean).toBeCloseTo(average(groups.map(average)), 9);
          expect(effect.interval === undefined).toBe(groups.some(({ length }) => length < 2));
          if (!effect.interval) continue;
          // The variance of a mean, from the squared differences between all its values.
          const parts = groups.map((values) => {
            const squares = values.flatMap((a) => values.map((b) => (a - b) ** 2));
            return average(squares) / 2 / (values.length - 1) / groups.length ** 2;
          });
          const total = parts.reduce((sum, part) => sum + part);
          const shares = parts.map((part, at) => part ** 2 / (groups[at].length - 1));
          const freedom = Math.floor(total ** 2 / shares.reduce((sum, part) => sum + part) + 1e-9);
          expect(effect.interval[1] - effect.mean).toBeCloseTo(studentT(freedom) * total ** 0.5, 8);
        }
      }),
      { numRuns: 25 },
    );
  });

  test.each([[[1]], [[1, 1, 1]], [[1, 2, 6]]])(
    'the interval covers the truth about 95 times in 100, with noise of %j',
    (spreads) => {
      const TRIALS = 3000;
      const random = new Random(1);
      const normal = () =>
        Math.sqrt(-2 * Math.log(1 - random.uniform())) * Math.cos(2 * Math.PI * random.uniform());
      let covered = 0;
      for (let trial = 0; trial < TRIALS; trial++) {
        const groups = spreads.map((spread) => [0, 0, 0].map(() => 5 + spread * normal()));
        const [low, high] = meanOfGroups(groups).interval;
        if (low < 5 && high > 5) covered++;
      }
      expect(covered / TRIALS).toBeGreaterThan(0.935);
      expect(covered / TRIALS).toBeLessThan(0.975);
    },
  );

  test('are measured within each start, and speed as a ratio', () => {
    const { cells, factors } = reportOf(hypothesisGrid('a'), ({ levels }, seed) => {
      const factor = { proposal: 1, 'priors-only': 1.5, default: 2 }[levels.preset];
      return { wordsPerSecond: 100 * seed * (levels.encoder === 'bilstm' ? 1 : factor) };
    });
    const changes = contrastsOf(factors)
      .filter(({ start }) => start)
      .map((contrast) => Math.round(effectOf(cells, contrast, 'wordsPerSecond').mean));
    expect(changes).toEqual([0, 50, 100]);
  });

  test.each([
    [{ vary: { generates: ['tags', 'words'] } }, false],
    [{ vary: { vocabulary: [10, 20] }, set: { generates: 'words' } }, false],
    [{ vary: { maxLength: [10, 20] } }, false],
    [{ vary: { vocabulary: [10, 20] }, set: { generates: 'tags' } }, true],
  ])('compare perplexities only like with like (%j)', (given, isCompared) => {
    const { cells, factors } = reportOf(given, () => ({ uas: 50, perplexity: 9 }));
    const [contrast] = contrastsOf(factors);
    expect(effectOf(cells, contrast, 'perplexity') !== undefined).toBe(isCompared);
    expect(effectOf(cells, contrast, 'uas')).toBeDefined();
  });
});

describe('measures', () => {
  test('the gain is over the start of the last phase', () => {
    const measured = measureCurve([
      { phase: 'First', epoch: 0, values: { uas: 10, logLikelihood: -2 } },
      { phase: 'Last', epoch: 0, values: { uas: 50, perplexity: 12 } },
      { phase: 'Last', epoch: 0.5, values: { wordsPerSecond: 100 } },
      { phase: 'Last', epoch: 1, values: { uas: 53, wordsPerSecond: 300, neighbourShare: 99 } },
    ]);
    expect(measured).toMatchObject({ gain: 3, perplexity: 12, wordsPerSecond: 200 });
    expect([measured.uas, measured.logLikelihood]).toEqual([undefined, undefined]);
    expect(measured.collapse).toMatch(/chains/);
  });

  test('a mean over corpora takes only the seeds that have finished on all', () => {
    const report = reportOf({ corpora: [{}, {}] }, ({ corpus }, seed) =>
      corpus === 1 && seed === 2 ? {} : { uas: 20 * corpus + seed },
    );
    const [row] = tableOf(report).rows;
    expect(seedValues(row, 'uas')).toEqual([11, undefined, 13]);
    expect(summaryOf(row, 'uas')).toEqual({ mean: 12, spread: Math.SQRT2 });
  });

  test('seeds agree on the heads that they share', () => {
    const heads = [[0, 1, 1, 1], undefined, [0, 1, 1, 3], [2, 0, 1, 3]];
    const given = heads.map((each) => each && Int16Array.from(each));
    expect(stabilities(given)).toEqual([50, undefined, 62.5, 37.5]);
    expect(stabilities(given.slice(0, 2))).toEqual([undefined, undefined]);
  });
});

test('the time estimate follows the likest finished run, and fills the cores in order', () => {
  const run = (options, seconds) => ({ model: 'rnng-vae', words: 50_000, options, seconds });
  const history = [run({ epochs: 1, size: 8 }, 10), run({ epochs: 1, size: 64 }, 100)];
  const estimate = (options) => secondsOf(run(options), history, 'native');
  expect(estimate({ epochs: 1, size: 64 })).toBeCloseTo(100, 0);
  expect(estimate({ epochs: 3, size: 8 })).toBeCloseTo(20, 0);
  expect([1, 2, 8].map((cores) => wallSeconds([4, 1, 1, 3], cores))).toEqual([9, 5, 4]);
});

test('likelihoods compare only over the same symbols and under the same priors', () => {
  const tags = { reads: 'tags', vocabulary: 50, priors: 'ud' };
  expect(isComparable('perplexity', tags, { ...tags, reads: 'mixed' })).toBe(false);
  expect(isComparable('perplexity', tags, { ...tags, punctuation: true })).toBe(false);
  expect(isComparable('perplexity', tags, { ...tags, priors: 'none' })).toBe(true);
  expect(isComparable('logLikelihood', tags, { ...tags, priors: 'none' })).toBe(false);
});

test('seeds that all give the same result give no interval', () => {
  expect(meanOfGroups([[2, 2, 2]])).toEqual({ mean: 2 });
});
