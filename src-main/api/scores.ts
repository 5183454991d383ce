import { UserError } from '../../src-shared/errors.ts';
import { AttachmentScorer, type AttachmentScore } from '../../src-shared/scoring/attachment.ts';
import { scoreConll18, type Conll18Score } from '../../src-shared/scoring/conll18.ts';
import { assertSameWords } from '../../src-shared/scoring/same-words.ts';
import { treeOf } from '../../src-shared/treebank/dependency-tree.ts';
import { punctuationMask } from '../../src-shared/treebank/punctuation.ts';
import type { SentenceSource } from './references.ts';

export const PROTOCOLS = ['induction', 'conll18'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

async function scoreInduction(
  gold: SentenceSource,
  predicted: SentenceSource,
  maxLength: number | null,
) {
  const scorer = new AttachmentScorer(maxLength);
  const predictions = (async function* () {
    yield* predicted.sentences;
  })();
  const nextPrediction = async () => (await predictions.next()).value ?? undefined;
  let number = 1;
  for await (const sentence of gold.sentences) {
    const prediction = await nextPrediction();
    assertSameWords(number++, sentence, prediction);
    const mask = punctuationMask(sentence, gold.mapping);
    if (sentence.isTaught ?? prediction?.isTaught) scorer.leaveOutTaught();
    else scorer.add(mask, treeOf(sentence)?.heads, prediction && treeOf(prediction)?.heads);
  }
  assertSameWords(number, undefined, await nextPrediction());
  return scorer.result();
}

export async function scoreSources(
  gold: SentenceSource,
  predicted: SentenceSource,
  maxLength: number | null,
  protocol: Protocol = 'induction',
): Promise<AttachmentScore | Conll18Score> {
  const score = await (protocol === 'conll18'
    ? scoreConll18(gold.sentences, predicted.sentences, maxLength)
    : scoreInduction(gold, predicted, maxLength));
  if (score) return score;
  const within = maxLength === null ? '' : ` of at most ${maxLength} words`;
  throw new UserError(`Nothing can be scored: no sentence${within} has a tree on both sides.`);
}
