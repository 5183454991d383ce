import { MAX_SENTENCE_WORDS } from '../../src-shared/limits.ts';
import type { OptionSchema, ValuesOf } from '../../src-shared/options.ts';
import type { Token } from '../../src-shared/treebank/tokens.ts';
import { counted } from '../../src-shared/wording.ts';

/** Charts are cubic in length, so a longer sentence is cut into pieces for training. */
const LONGEST_PIECE = 40;

export const TRAINING_SET_OPTIONS = {
  maxLength: {
    kind: 'integer',
    default: 15,
    min: 1,
    max: MAX_SENTENCE_WORDS,
    label: 'Longest training sentence',
    help: 'In words, without punctuation. Short sentences teach best. All lengths are parsed.',
    group: 'Training sentences',
  },
  minWords: {
    kind: 'integer',
    default: 20_000,
    min: 0,
    max: 10_000_000,
    label: 'Fewest training words',
    help: 'If the short sentences hold fewer words than this, longer ones are taken too.',
    group: 'Training sentences',
  },
  maxWords: {
    kind: 'integer',
    default: 150_000,
    min: 100,
    max: 100_000_000,
    label: 'Most training words',
    help: 'Of a larger corpus, an even sample of this size is used, which bounds the time.',
    group: 'Training sentences',
  },
} as const satisfies OptionSchema;

export function wordCount(sentences: readonly { length: number }[]): number {
  return sentences.reduce((sum, { length }) => sum + length, 0);
}

function pieces(sentence: Token[], longest: number): Token[][] {
  if (sentence.length <= longest) return [sentence];
  const size = Math.ceil(sentence.length / Math.ceil(sentence.length / longest));
  return Array.from({ length: Math.ceil(sentence.length / size) }, (_, piece) =>
    sentence.slice(piece * size, (piece + 1) * size),
  );
}

/** A share of the items, evenly spread, so that every seed sees the same ones. */
export function evenSample<Item>(items: readonly Item[], share: number): Item[] {
  return items.filter((_, index) => Math.ceil((index + 1) * share) > Math.ceil(index * share));
}

/** A sentence that is taken whole is the corpus's own array. */
export function chooseTrainingSet(
  corpus: Token[][],
  { maxLength, minWords, maxWords }: ValuesOf<typeof TRAINING_SET_OPTIONS>,
  note: (text: string) => void,
): Token[][] {
  const upTo = (limit: number) => corpus.filter(({ length }) => length <= limit);
  const isEnough = (sentences: Token[][]) =>
    wordCount(sentences) >= Math.max(Math.min(minWords, maxWords), 1);
  const longest = Math.max(maxLength, LONGEST_PIECE);
  let limit = maxLength;
  while (limit < longest && !isEnough(upTo(limit))) limit++;
  const fitting = isEnough(upTo(limit))
    ? upTo(limit)
    : corpus.flatMap((sentence) => pieces(sentence, longest));
  const chosen = evenSample(fitting, maxWords / wordCount(fitting));
  const reached = chosen.reduce((most, { length }) => Math.max(most, length), 0);
  note(
    `Learned from ${counted(chosen.length, 'sentence')} of at most ${counted(reached, 'word')}` +
      ` (${counted(wordCount(chosen), 'word')} in all)` +
      (reached > maxLength ? `, because too few had at most ${maxLength}.` : '.'),
  );
  return chosen;
}

const HELD_OUT_SHARE = 0.05;
const MOST_HELD_OUT = 100;
/** A smaller corpus can spare no sentence. */
const FEWEST_TO_HOLD_OUT = 100;

/** Keeps a few sentences out of training, the same ones under every seed. */
export function holdOut(all: Token[][]): { sentences: Token[][]; heldOut: Token[][] } {
  const share =
    all.length < FEWEST_TO_HOLD_OUT ? 0 : Math.min(HELD_OUT_SHARE, MOST_HELD_OUT / all.length);
  const heldOut = new Set(evenSample(all, share));
  return { sentences: all.filter((tokens) => !heldOut.has(tokens)), heldOut: [...heldOut] };
}
