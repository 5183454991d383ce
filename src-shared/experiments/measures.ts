import type { CurvePoint } from '../contract/runs.ts';
import { collapseWarning, METRICS, type Metric } from '../metrics.ts';
import { mean } from './statistics.ts';

export interface Measure extends Metric {
  /** For a column's head. */
  short: string;
  /** Without it, three significant digits. */
  decimals?: number;
  /** Its effects are ratios, given in percent. */
  isRelative?: boolean;
  /** It is over tags or words, as `generates` says, and the two cannot be compared. */
  needsSameUnit?: boolean;
}

const fromCurve = (metric: string, measure: Omit<Measure, keyof Metric>): Measure => ({
  ...METRICS[metric],
  ...measure,
});

/** What is known of a finished run, the most telling first. */
export const MEASURES = {
  uas: {
    label: 'UAS',
    short: 'UAS',
    help: 'The percentage of words with the same head as in gold, without punctuation, at all lengths.',
    decimals: 1,
  },
  gain: {
    label: 'Gain over the start',
    short: 'Gain',
    help: 'UAS after the last phase of training minus UAS before it, on a sample of the parsed corpus.',
    decimals: 1,
  },
  perplexity: fromCurve('perplexity', {
    short: 'Perplexity',
    decimals: 2,
    isRelative: true,
    needsSameUnit: true,
  }),
  wordsPerSecond: fromCurve('wordsPerSecond', { short: 'Words/s', decimals: 0, isRelative: true }),
  entropy: fromCurve('entropy', { short: 'Entropy', decimals: 2 }),
  neighbourShare: fromCurve('neighbourShare', { short: 'Neighbours', decimals: 1 }),
  chainAgreement: fromCurve('chainAgreement', { short: 'Chain', decimals: 1 }),
  elbo: fromCurve('elbo', { short: 'ELBO', decimals: 3, needsSameUnit: true }),
  logLikelihood: fromCurve('logLikelihood', { short: 'Log-lik.', decimals: 3 }),
  gradientVariance: fromCurve('gradientVariance', { short: 'Grad. var.', isRelative: true }),
  seconds: {
    label: 'Seconds',
    short: 'Seconds',
    help: 'The time of the whole run: reading, training and parsing.',
    decimals: 1,
    isRelative: true,
  },
} satisfies Record<string, Measure>;

export type MeasureKey = keyof typeof MEASURES;
export const MEASURE_KEYS = Object.keys(MEASURES) as MeasureKey[];
export type Measured = Partial<Record<MeasureKey, number>>;

export const measureOf = (key: MeasureKey): Measure => MEASURES[key];

/** Where a run's last phase ended. Its speed is the mean over that phase. */
export function measureCurve(curve: CurvePoint[]): Measured & { collapse?: string } {
  const points = curve.filter(({ phase }) => phase === curve.at(-1)?.phase);
  const last: Record<string, number> = Object.assign({}, ...points.map(({ values }) => values));
  const start = points.find(({ epoch }) => epoch === 0)?.values.uas;
  const speeds = points.flatMap(({ values }) => values.wordsPerSecond ?? []);
  return {
    ...Object.fromEntries(MEASURE_KEYS.map((key) => [key, last[key]])),
    // That of the curve is of a sample. The run's layer has the score of the whole.
    uas: undefined,
    gain: start === undefined ? undefined : last.uas - start,
    wordsPerSecond: speeds.length > 0 ? mean(speeds) : undefined,
    collapse: collapseWarning(last),
  };
}

function formatted(value: number, decimals: number | undefined, isSigned: boolean): string {
  return value.toLocaleString('en-US', {
    signDisplay: isSigned ? 'exceptZero' : 'negative',
    ...(decimals === undefined || Math.abs(value) >= 1e7
      ? { maximumSignificantDigits: 3, notation: Math.abs(value) >= 1e7 ? 'scientific' : undefined }
      : { minimumFractionDigits: decimals, maximumFractionDigits: decimals }),
  });
}

export function formatValue(key: MeasureKey, value: number): string {
  return formatted(value, measureOf(key).decimals, key === 'gain');
}

export function formatSpread(key: MeasureKey, spread: number): string {
  return formatted(spread, measureOf(key).decimals, false);
}

export function formatChange(key: MeasureKey, change: number): string {
  const { isRelative, decimals } = measureOf(key);
  return isRelative ? `${formatted(change, 1, true)}%` : formatted(change, decimals, true);
}
