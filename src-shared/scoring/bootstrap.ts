import { Random } from '../random.ts';
import { sum } from '../sums.ts';

/** The first layer's score minus the second's, in percentage points, with its 95% interval. */
export interface Difference {
  points: number;
  low: number;
  high: number;
  sentences: number;
  resamples: number;
}

const RESAMPLES = 1000;
const TAIL = 0.025;
/** With this many sentences of one kind, their count in a resample is as good as normal. */
const NORMAL_FROM = 50;

/**
 * The paired percentile bootstrap over sentences. `gains[s]` is how many more words of sentence s
 * the first layer has right, out of `words[s]`. The seed is fixed, so the interval is too.
 */
export function pairedBootstrap(gains: number[], words: number[]): Difference {
  const random = new Random(1);
  const size = gains.length;
  // Sentences with equal numbers are interchangeable, so a resample draws one count for each common
  // kind. Only the rare sentences are drawn one by one, which keeps a large corpus quick.
  const kinds = [
    ...Map.groupBy(gains.keys(), (index) => `${gains[index]}/${words[index]}`).values(),
  ];
  const rare = kinds.filter(({ length }) => length < NORMAL_FROM).flat();
  const common =
    rare.length < NORMAL_FROM ? [] : kinds.filter(({ length }) => length >= NORMAL_FROM);
  const single = common.length > 0 ? rare : [...gains.keys()];
  const normal = () =>
    Math.sqrt(-2 * Math.log(1 - random.uniform())) * Math.cos(2 * Math.PI * random.uniform());

  const resampled = Float64Array.from({ length: RESAMPLES }, () => {
    let [gain, total, draws, unseen] = [0, 0, size, size];
    for (const kind of common) {
      const share = kind.length / unseen;
      const drawn = Math.round(draws * share + normal() * Math.sqrt(draws * share * (1 - share)));
      const count = Math.max(0, Math.min(draws, drawn));
      gain += count * gains[kind[0]];
      total += count * words[kind[0]];
      draws -= count;
      unseen -= kind.length;
    }
    for (; draws > 0; draws--) {
      const index = single[random.below(single.length)];
      gain += gains[index];
      total += words[index];
    }
    return (100 * gain) / total;
  });

  return differenceOf((100 * sum(gains)) / sum(words), resampled, size);
}

function differenceOf(points: number, resampled: Float64Array, sentences: number): Difference {
  resampled.sort();
  return {
    points,
    low: resampled[Math.floor(TAIL * RESAMPLES)],
    high: resampled[Math.ceil((1 - TAIL) * RESAMPLES) - 1],
    sentences,
    resamples: RESAMPLES,
  };
}

type Tally = Record<'gold' | 'predicted' | 'matched', number>;

/** The same for corpus F1, from each sentence's counts of brackets in the two layers. */
export function pairedF1Bootstrap(pairs: (readonly [Tally, Tally])[]): Difference {
  const random = new Random(1);
  // Four numbers a sentence: the matches and the brackets of both sides, for each layer.
  const counts = Int32Array.from(
    pairs.flat().flatMap(({ gold, predicted, matched }) => [matched, gold + predicted]),
  );
  function gainOver(pick: (draw: number) => number): number {
    const sums = [0, 0, 0, 0];
    for (let draw = 0; draw < pairs.length; draw++) {
      const at = 4 * pick(draw);
      for (let offset = 0; offset < 4; offset++) sums[offset] += counts[at + offset];
    }
    return 200 * (sums[0] / (sums[1] || 1) - sums[2] / (sums[3] || 1));
  }
  const resampled = Float64Array.from({ length: RESAMPLES }, () =>
    gainOver(() => random.below(pairs.length)),
  );
  return differenceOf(
    gainOver((draw) => draw),
    resampled,
    pairs.length,
  );
}
