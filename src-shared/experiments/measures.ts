import type { CurvePoint } from '../contract/runs.ts';
import { collapseWarning, METRICS, type Metric } from '../metrics.ts';
import type { OptionValues } from '../options.ts';
import { mean } from '../sums.ts';

export interface Measure extends Metric {
  /** For a column's head. */
  short: string;
  /** Without it, three significant digits. */
  decimals?: number;
  /** Its effects are ratios, given in percent. */
  isRelative?: boolean;
  /** Two of them compare only over the same symbols and sentences. */
  isLikelihood?: boolean;
  /** Each seed's value depends on the other seeds, so their spread gives no interval. */
  isJoint?: boolean;
}

export const COMPARED_SENTENCES = 100;

const fromCurve = (metric: string, measure: Omit<Measure, keyof Metric>): Measure => ({
  ...METRICS[metric],
  ...measure,
});

/** What is known of a finished run, the most telling first. */
const MEASURES = {
  uas: {
    label: 'UAS',
    short: 'UAS',
    help: 'The percentage of words with the same head as in gold.',
    decimals: 1,
  },
  labelledF1: {
    label: 'Labelled F1',
    short: 'Lab. F1',
    help: 'Brackets with the span and label of gold’s, as EVALB counts them, without the top node.',
    decimals: 1,
  },
  f1: {
    label: 'Unlabelled F1',
    short: 'Unlab. F1',
    help: 'Brackets with the span of gold’s. Punctuation and one-word spans are left out; the whole sentence counts.',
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
    isLikelihood: true,
  }),
  wordsPerSecond: fromCurve('wordsPerSecond', { short: 'Words/s', decimals: 0, isRelative: true }),
  entropy: fromCurve('entropy', { short: 'Entropy', decimals: 2 }),
  neighbourShare: fromCurve('neighbourShare', { short: 'Neighbours', decimals: 1 }),
  logLikelihood: fromCurve('logLikelihood', { short: 'Log-lik.', decimals: 3, isLikelihood: true }),
  stability: {
    label: 'Agreement between seeds',
    short: 'Seeds agree',
    help: `The percentage of words, punctuation included, that another seed gives the same head, in the first ${COMPARED_SENTENCES} sentences parsed.`,
    decimals: 1,
    isJoint: true,
  },
  chainAgreement: fromCurve('chainAgreement', { short: 'Chain', decimals: 1 }),
  elbo: fromCurve('elbo', { short: 'ELBO', decimals: 3, isLikelihood: true }),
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

const UNITS: Record<string, string> = {
  mixed: 'the # commonest words, and tags',
  'tags-words': 'tags and # words',
  words: '# words',
};

/** What a model's perplexity and ELBO are over. Rarer words than its vocabulary's count as one. */
export function unitOf({
  reads,
  generates = reads,
  vocabulary,
  punctuation,
}: OptionValues): string | undefined {
  if (generates === undefined) return undefined;
  const unit =
    UNITS[`${generates}`]?.replace('#', vocabulary.toLocaleString('en-US')) ?? `${generates}`;
  return punctuation === true ? `${unit}, with punctuation` : unit;
}

/** They choose the sentences that a likelihood is of, the held-out ones too. */
export const SENTENCE_OPTIONS = ['maxLength', 'minWords', 'maxWords'];

/** They add to a likelihood or an ELBO. Only perplexity is free of them. */
const PRIOR_OPTIONS = ['priors', 'rules', 'priorWeight', 'punctuation', 'closers', 'branching'];

export function isComparable(key: MeasureKey, first: OptionValues, second: OptionValues): boolean {
  if (!measureOf(key).isLikelihood) return true;
  const alike = [...SENTENCE_OPTIONS, ...(key === 'perplexity' ? [] : PRIOR_OPTIONS)];
  return (
    unitOf(first) === unitOf(second) && alike.every((option) => first[option] === second[option])
  );
}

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

/** Making a format takes far longer than using it. */
const FORMATS = new Map<string, Intl.NumberFormat>();

function formatted(value: number, decimals: number | undefined, isSigned: boolean): string {
  const isHuge = Math.abs(value) >= 1e7;
  const key = `${decimals} ${isSigned} ${isHuge}`;
  const format =
    FORMATS.get(key) ??
    new Intl.NumberFormat('en-US', {
      signDisplay: isSigned ? 'exceptZero' : 'negative',
      notation: isHuge ? 'scientific' : 'standard',
      ...(decimals === undefined || isHuge
        ? { maximumSignificantDigits: 3 }
        : { minimumFractionDigits: decimals, maximumFractionDigits: decimals }),
    });
  FORMATS.set(key, format);
  return format.format(value);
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

/** For each seed's heads, the percentage that the other seeds share, on average. */
export function stabilities(seeds: (Int16Array | undefined)[]): (number | undefined)[] {
  return seeds.map((heads, seed) => {
    const others = seeds.filter((other, at) => at !== seed && other?.length === heads?.length);
    if (!heads?.length || others.length === 0) return undefined;
    let shared = 0;
    for (const other of others) {
      for (let word = 0; word < heads.length; word++) if (other?.[word] === heads[word]) shared++;
    }
    return (100 * shared) / others.length / heads.length;
  });
}
