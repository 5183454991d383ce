import { spanCount, type SpanMatrix } from '../../../src-shared/charts/spans.ts';
import type { ValuesOf } from '../../../src-shared/options.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { edgesOf } from './marks.ts';
import type { CLUE_OPTIONS } from './options.ts';

type Weights = Omit<ValuesOf<typeof CLUE_OPTIONS>, 'verbOrder'>;

/** Without a bound, a tag that only ends sentences would pull every span out to their end. */
const BEST_CLOSER = 2;

export interface SavedClues {
  isVerbFinal: boolean;
  /** For each terminal, the log of how much likelier than others it is to close a stretch. */
  closers: number[];
}

/**
 * Fixed scores for spans, read off the text before any learning. A stretch between punctuation
 * marks is usually a phrase, so it shows which terminals can close one. Phrases close on the right,
 * and on the left in a verb-final language.
 */
export class Clues {
  readonly saved: SavedClues;
  readonly #weights: Weights;

  constructor(saved: SavedClues, weights: Weights) {
    this.saved = saved;
    this.#weights = weights;
  }

  static fit(
    sentences: { tokens: Token[]; ids: number[] }[],
    terminals: number,
    isVerbFinal: boolean,
    weights: Weights,
  ): SavedClues {
    const [uses, closings] = [0, 0].map(() => new Array<number>(terminals).fill(0));
    let [words, stretches] = [0, 0];
    const clues = new Clues({ isVerbFinal, closers: [] }, weights);
    for (const { tokens, ids } of sentences) {
      const breaks = clues.breaks(tokens);
      ids.forEach((id, at) => {
        const closes = Number(breaks[isVerbFinal ? at : at + 1]);
        uses[id]++;
        words++;
        closings[id] += closes;
        stretches += closes;
      });
    }
    const closers = uses.map((count, id) =>
      Math.log(Math.min((closings[id] + 1) / ((count * stretches) / words + 1), BEST_CLOSER)),
    );
    return { isVerbFinal, closers };
  }

  /** Without the clue of punctuation, only the sentence's ends are breaks. */
  breaks(tokens: Token[]): boolean[] {
    const isRead = this.#weights.punctuation > 0;
    return edgesOf(tokens).map((is, gap) => is && (isRead || gap % tokens.length === 0));
  }

  scores(ids: readonly number[], breaks: readonly boolean[]): SpanMatrix {
    const { punctuation, closers, branching } = this.#weights;
    const { isVerbFinal } = this.saved;
    const { length } = ids;
    const scores = new Float64Array(spanCount(length));
    for (let start = 0; start < length; start++) {
      let holdsBreak = false;
      for (let end = start + 2; end <= length; end++) {
        holdsBreak ||= breaks[end - 1];
        const looseEnds = holdsBreak ? Number(!breaks[start]) + Number(!breaks[end]) : 0;
        scores[start * (length + 1) + end] =
          closers * this.saved.closers[ids[isVerbFinal ? start : end - 1]] +
          branching * Number(breaks[isVerbFinal ? start : end]) -
          punctuation * looseEnds;
      }
    }
    return scores;
  }
}
