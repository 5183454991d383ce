import type { LayerInfo, SplitBracketScore } from '../contract/corpora.ts';
import { counted } from '../wording.ts';

const LEFT_OUT: Record<string, string> = {
  corrected: 'that the model was taught',
  broken: 'with a broken tree',
  withoutTree: 'without a tree',
  tooLong: 'too long',
  rejected: 'whose punctuation tags differ, which EVALB rejects',
};

/** "all lengths; left out: 3 too long". */
export function describeExtent(score: { maxLength: number | null; leftOut: object }): string {
  const lengths = score.maxLength === null ? 'all lengths' : `at most ${score.maxLength} words`;
  const leftOut = Object.entries(score.leftOut)
    .filter(([, count]) => count > 0)
    .map(([cause, count]) => `${count} ${LEFT_OUT[cause]}`);
  return leftOut.length > 0 ? `${lengths}; left out: ${leftOut.join(', ')}` : lengths;
}

type Overlap = Pick<SplitBracketScore, 'trainedOn' | 'sentences'>;

/** A few short sentences recur in any corpus. More than this share is no held-out test. */
const HARMLESS_OVERLAP = 0.1;

export const isOwnTraining = ({ trainedOn, sentences }: Overlap): boolean =>
  trainedOn > HARMLESS_OVERLAP * sentences;

export function trainedOnWarning(score: Overlap): string | undefined {
  const { trainedOn, sentences } = score;
  if (trainedOn === 0) return undefined;
  const share = `${trainedOn.toLocaleString('en-US')} of ${counted(sentences, 'sentence')}`;
  return isOwnTraining(score)
    ? `Scored on its own training sentences (${share}), so this overstates its accuracy.`
    : `The words of ${share} also occur in training.`;
}

/** A layer's one figure: that of the held-out split, where there is one. */
export function headlineOf({ scores, bracketScores }: LayerInfo) {
  const all = [
    ...scores.map(({ split, uas }) => ({ split, name: 'UAS', value: uas, isOwnTraining: false })),
    ...bracketScores.map((score) => ({
      split: score.split,
      name: score.protocol === 'induction' ? 'unlabelled F1' : 'labelled F1',
      value: score.f1,
      isOwnTraining: isOwnTraining(score),
    })),
  ];
  const score = heldOut(all);
  const part = score?.isOwnTraining ? 'its own training sentences' : score?.split;
  return score && { name: score.name, value: score.value, where: part ? ` on ${part}` : '' };
}

export function heldOut<Score extends { split: string | null }>(
  scores: Score[],
): Score | undefined {
  const among = (split: string) => scores.find((score) => score.split === split);
  return among('test') ?? among('dev') ?? scores.at(-1);
}
