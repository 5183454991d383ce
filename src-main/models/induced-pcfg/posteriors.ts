import { spanCount, type SpanMatrix } from '../../../src-shared/charts/spans.ts';
import { scoped } from '../../tensors/matrix.ts';
import { runBackward, watched, type Tape } from '../../tensors/tape.ts';
import { kernels } from '../../tensors/backend.ts';
import { Chart } from './chart.ts';
import type { Grammar } from './grammar.ts';

/** What a grammar believes of one sentence. */
export interface Posterior {
  /** The probability that a span of two words or more is a phrase. */
  spans: SpanMatrix;
  /** The likeliest category of each span, laid out like `spans`, and of each word. */
  phraseCategories: Int32Array;
  wordCategories: number[];
}

function largestAt(values: Float32Array): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at] > values[best]) best = at;
  return best;
}

/** Inside and outside, for equally long sentences of two words or more. */
export function posteriorsOf(
  grammar: Grammar,
  sentences: number[][],
  clues?: SpanMatrix[],
): Posterior[] {
  const { nonterminals: N, preterminals: T } = grammar.size;
  const { length } = sentences[0];
  return scoped(() => {
    const tape: Tape = [];
    const probabilities = grammar.probabilities(sentences);
    const ofWords = kernels.download(probabilities.words.value).slice();
    const words = watched(probabilities.words.value, tape, (gradient) =>
      gradient.forEach((outside, at) => (ofWords[at] *= outside)),
    );
    const chart = new Chart({ ...probabilities, words }, clues);
    chart.seed();
    runBackward(tape);
    const ofPhrases = chart.posteriors as Float32Array;

    return sentences.map((terminals, sentence) => {
      const spans = new Float64Array(spanCount(length));
      const phraseCategories = new Int32Array(spans.length);
      for (let start = 0; start < length; start++) {
        for (let end = start + 2; end <= length; end++) {
          const [row, span] = [chart.rowOf(sentence, start, end), start * (length + 1) + end];
          const own = ofPhrases.subarray(row * N, (row + 1) * N);
          for (let category = 0; category < N; category++) spans[span] += own[category];
          phraseCategories[span] = largestAt(own);
        }
      }
      const wordCategories = terminals.map((_, word) => {
        const row = sentence * length + word;
        return largestAt(ofWords.subarray(row * T, (row + 1) * T));
      });
      return { spans, phraseCategories, wordCategories };
    });
  });
}
