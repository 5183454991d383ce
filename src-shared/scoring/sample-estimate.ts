import { studentT, variance } from '../experiments/statistics.ts';
import { sum } from '../sums.ts';

/** Fewer sentences say too little about how much sentences differ. */
export const FEWEST_CHECKED = 5;

export interface CheckedSentence {
  words: number;
  correct: number;
}

/** Percentages. */
export interface SampleEstimate {
  uas: number;
  /** At 95%. */
  interval: [number, number];
  words: number;
}

/**
 * The share of right heads among `population` sentences, from a random sample of them. Errors
 * cluster in sentences, so the variance is a jackknife over sentences. It tells how many
 * independent words the sample is worth, and the interval is Wilson's for that many.
 */
export function estimateAccuracy(
  sample: CheckedSentence[],
  population: number,
): SampleEstimate | undefined {
  const { length } = sample;
  if (length === 0 || length < Math.min(FEWEST_CHECKED, population)) return undefined;
  const words = sum(sample.map((each) => each.words));
  const correct = sum(sample.map((each) => each.correct));
  const share = correct / words;
  const uas = 100 * share;
  if (length >= population) return { uas, interval: [uas, uas], words };

  const withoutEach = sample.map((each) => (correct - each.correct) / (words - each.words));
  const spread = (variance(withoutEach) * (length - 1) ** 2) / length;
  // A sample that is all right or all wrong shows no spread, so only its sentences count.
  const worth = share % 1 === 0 ? length : Math.min(words, (share * (1 - share)) / spread);
  // A few long sentences carry most words, so the variance is known less well than `length` suggests.
  const weighty = words ** 2 / sum(sample.map((each) => each.words ** 2));
  const slack =
    (studentT(Math.max(1, Math.floor(weighty) - 1)) ** 2 * (1 - length / population)) / worth;
  const margin = Math.sqrt(slack * share * (1 - share) + slack ** 2 / 4);
  const bound = (sign: number) =>
    100 * Math.max(0, Math.min(1, (share + slack / 2 + sign * margin) / (1 + slack)));
  return { uas, interval: [bound(-1), bound(1)], words };
}
