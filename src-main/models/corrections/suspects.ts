import type { ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { resolveOptions } from '../../../src-shared/options.ts';
import { NO_HEAD } from '../../../src-shared/treebank/sentence.ts';
import { scoped } from '../../tensors/matrix.ts';
import { Parameters } from '../../tensors/parameters.ts';
import { withCues } from '../cues/cue.ts';
import type { TrainingContext } from '../model.ts';
import { PRIOR_OPTIONS } from '../priors/description.ts';
import { findTypology } from '../priors/typology.ts';
import { equalLengthBatches } from '../training/batches.ts';
import { Encoder } from '../rnng-vae/encoder.ts';
import { Lexicon } from '../rnng-vae/lexicon.ts';
import { wordCount } from '../training-set.ts';
import type { Supervision } from './supervision.ts';

const FOLDS = 3;
const FEWEST_SENTENCES = 60;
const NETWORK = {
  encoder: 'bilstm',
  size: 48,
  reads: 'all',
  generates: 'tags',
  vocabulary: 200,
} as const;
const BATCH = 16;
const RATE = 0.006;
/** Each fold trains for this many passes or words, whichever is less. */
const MOST_EPOCHS = 6;
const MOST_WORDS = 250_000;
const LONGEST_TRAINED = 60;
/** Another head must be this many times as likely as the given one. */
const LEAST_ODDS = 20;

/** An arc that a model trained on the rest of the treebank confidently disagrees with. */
export interface Suspect {
  /** An index into the sentences given. */
  sentence: number;
  /** Positions among the sentence's tokens, from 1. */
  word: number;
  suggestedHead: number;
  /** The model's probability of the suggested head, and of the given one. */
  confidence: number;
  givenConfidence: number;
}

/** Turns scores into each word's distribution over heads, in place. Arcs may cross: treebanks' do. */
function chooseHeads(scores: ArcMatrix, length: number): ArcMatrix {
  const row = length + 1;
  for (let word = 1; word < row; word++) {
    scores[word * row + word] = -Infinity;
    let [top, total] = [-Infinity, 0];
    for (let arc = word; arc < scores.length; arc += row) top = Math.max(top, scores[arc]);
    for (let arc = word; arc < scores.length; arc += row)
      total += scores[arc] = Math.exp(scores[arc] - top);
    for (let arc = word; arc < scores.length; arc += row) scores[arc] /= total;
  }
  return scores;
}

function trainEncoder(
  examples: Supervision[],
  { random, progress }: Pick<TrainingContext, 'random' | 'progress'>,
) {
  const sentences = examples.map(({ tokens }) => tokens);
  const encoder = new Encoder(new Parameters(random), Lexicon.of(sentences, NETWORK), NETWORK);
  const budget = Math.min(MOST_EPOCHS * wordCount(sentences), MOST_WORDS);
  for (let words = 0; words < budget;) {
    for (const batch of random.shuffled(equalLengthBatches(random.shuffled(examples), BATCH))) {
      if (words >= budget) break;
      progress('Learning the treebank’s habits', words / budget);
      encoder.parameters.ascend(RATE * (1 - words / budget), () => {
        const { matrices, seed } = encoder.score(batch.map(({ tokens }) => tokens));
        const gradients = batch.map(({ heads }, index) => {
          const row = heads.length + 1;
          return chooseHeads(matrices[index], heads.length).map((probability, arc) => {
            const head = heads[(arc % row) - 1] ?? NO_HEAD;
            return head === NO_HEAD
              ? 0
              : (Number(head === Math.floor(arc / row)) - probability) / BATCH;
          });
        });
        seed(gradients);
      });
      words += batch.length * batch[0].tokens.length;
    }
  }
  return encoder;
}

function suspectsIn(sentence: number, heads: number[], probabilities: ArcMatrix): Suspect[] {
  const row = heads.length + 1;
  return heads.flatMap((head, index) => {
    const column = Array.from(
      { length: row },
      (_, other) => probabilities[other * row + index + 1],
    );
    const confidence = Math.max(...column);
    if (head === NO_HEAD || confidence < LEAST_ODDS * column[head]) return [];
    const suggestedHead = column.indexOf(confidence);
    return { sentence, word: index + 1, suggestedHead, confidence, givenConfidence: column[head] };
  });
}

/**
 * Likely annotation errors, the likeliest first. The VAE's encoder is trained on gold in folds, so
 * that it has never seen the sentence that it judges. TensorFlow must have been started.
 */
export function findSuspects(
  treebank: Supervision[],
  { random, progress }: Pick<TrainingContext, 'random' | 'progress'>,
): Suspect[] {
  const typology = findTypology(
    treebank.map(({ tokens }) => tokens),
    resolveOptions(PRIOR_OPTIONS),
  );
  const examples = treebank.map((example, sentence) => ({
    ...example,
    sentence,
    tokens: withCues(example.tokens, typology),
  }));
  const trainable = examples.filter(({ tokens }) => tokens.length <= LONGEST_TRAINED);
  if (trainable.length < FEWEST_SENTENCES) {
    throw new UserError(
      `Checking needs at least ${FEWEST_SENTENCES} trees of up to ${LONGEST_TRAINED} words to learn from.`,
    );
  }
  const foldOf = new Map(
    random.shuffled(trainable).map((example, index) => [example, index % FOLDS]),
  );
  const suspects = Array.from({ length: FOLDS }, (_, fold) => {
    const isJudged = (example: (typeof examples)[number]) => (foldOf.get(example) ?? 0) === fold;
    const encoder = trainEncoder(
      trainable.filter((example) => !isJudged(example)),
      { random, progress: (stage, done) => progress(stage, (fold + done) / FOLDS) },
    );
    return equalLengthBatches(examples.filter(isJudged), 4 * BATCH).flatMap((batch) => {
      const { matrices } = scoped(() => encoder.score(batch.map(({ tokens }) => tokens)));
      return batch.flatMap(({ sentence, heads }, k) =>
        suspectsIn(sentence, heads, chooseHeads(matrices[k], heads.length)),
      );
    });
  }).flat();
  const odds = ({ confidence, givenConfidence }: Suspect) =>
    confidence / Math.max(givenConfidence, Number.EPSILON);
  return suspects.sort((first, second) => odds(second) - odds(first));
}
