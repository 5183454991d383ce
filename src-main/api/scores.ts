import { UserError } from '../../src-shared/errors.ts';
import { AttachmentScorer, type AttachmentScore } from '../../src-shared/scoring/attachment.ts';
import { scoreConll18, type Conll18Score } from '../../src-shared/scoring/conll18.ts';
import {
  BracketScorer,
  type BracketProtocol,
  type BracketScore,
} from '../../src-shared/scoring/parseval.ts';
import { assertSameWords } from '../../src-shared/scoring/same-words.ts';
import { treeOf } from '../../src-shared/treebank/dependency-tree.ts';
import { hasTaughtMark } from '../../src-shared/treebank/export-comments.ts';
import { asBrackets } from '../../src-shared/treebank/implied-brackets.ts';
import { punctuationMask } from '../../src-shared/treebank/punctuation.ts';
import { bracketsOf, leafTagsOf } from '../../src-shared/treebank/sentence-brackets.ts';
import type { Sentence, Sentences } from '../../src-shared/treebank/sentence.ts';
import type { SentenceSource } from './references.ts';

export const PROTOCOLS = ['induction', 'conll18', 'evalb', 'parseval'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

const bracketsIn = (sentence?: Sentence) =>
  sentence && (bracketsOf(sentence) ?? asBrackets(treeOf(sentence), leafTagsOf(sentence)));

/** `induction` scores arcs where both sides have them, and else brackets. */
async function scorePairs(
  gold: SentenceSource,
  predicted: SentenceSource,
  maxLength: number | null,
  protocol: BracketProtocol,
) {
  const arcs = new AttachmentScorer(maxLength);
  const brackets = new BracketScorer(protocol, maxLength);
  const predictions = (async function* () {
    yield* predicted.sentences;
  })();
  const nextPrediction = async () => (await predictions.next()).value ?? undefined;
  let number = 1;
  let taught = 0;
  for await (const sentence of gold.sentences) {
    const prediction = await nextPrediction();
    assertSameWords(number++, sentence, prediction);
    const mask = punctuationMask(sentence, gold.mapping);
    if (sentence.isTaught ?? prediction?.isTaught) {
      taught++;
      arcs.leaveOutTaught();
      brackets.add(mask, undefined, undefined);
      continue;
    }
    const [wanted, given] = [sentence, prediction].map((side) => side && treeOf(side)?.heads);
    if (protocol === 'induction') arcs.add(mask, wanted, given);
    if (protocol !== 'induction' || !wanted || !given) {
      brackets.add(mask, bracketsIn(sentence), bracketsIn(prediction));
    }
  }
  assertSameWords(number, undefined, await nextPrediction());
  const score = arcs.result() ?? brackets.result();
  if (score || taught === 0) return score;
  throw new UserError(
    'Nothing can be scored: these trees were taught to their run, or gold voted for them.',
  );
}

/** Only on the predicted side: in a file that serves as gold, taught trees are the best there are. */
async function* heedingMarks(sentences: Sentences): AsyncGenerator<Sentence> {
  for await (const sentence of sentences)
    yield hasTaughtMark(sentence) ? { ...sentence, isTaught: true } : sentence;
}

export async function scoreSources(
  gold: SentenceSource,
  given: SentenceSource,
  maxLength: number | null,
  protocol: Protocol = 'induction',
): Promise<AttachmentScore | Conll18Score | BracketScore> {
  const predicted = { ...given, sentences: heedingMarks(given.sentences) };
  const score = await (protocol === 'conll18'
    ? scoreConll18(gold.sentences, predicted.sentences, maxLength)
    : scorePairs(gold, predicted, maxLength, protocol));
  if (score) return score;
  const within = maxLength === null ? '' : ` of at most ${maxLength} words`;
  const needed = { conll18: 'a dependency tree', evalb: 'a tree, with the same punctuation tags,' };
  const tree = needed[protocol as keyof typeof needed] ?? 'a tree';
  throw new UserError(`Nothing can be scored: no sentence${within} has ${tree} on both sides.`);
}
