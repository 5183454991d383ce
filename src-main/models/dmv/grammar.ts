import { arcCount } from '../../../src-shared/charts/eisner.ts';
import {
  childlessLeaf,
  LEFT_SIDE,
  RIGHT_SIDE,
  SIDES,
  type Side,
} from '../../../src-shared/charts/valence.ts';
import type { Random } from '../../../src-shared/random.ts';

/** The four outcomes of the two choices "stop or go on", before and after a first dependent. */
const [STOP_FIRST, GO_FIRST, STOP_LATER, GO_LATER] = [0, 1, 2, 3];
const CHOICES = 4;

/**
 * The DMV's distributions, or their expected counts, in one array. The root's tag comes first. Then
 * each head tag and side has the four stop outcomes, followed by the tags of its dependents.
 */
export class Grammar {
  readonly tagCount: number;
  /** Log-probabilities. */
  readonly weights: Float64Array;

  /**
   * Without counts, every distribution is uniform. Without valence, a head's first choice to stop
   * and its later ones share their counts.
   */
  constructor(tagCount: number, counts?: ArrayLike<number>, smoothing = 1, hasValence = true) {
    this.tagCount = tagCount;
    this.weights = new Float64Array(this.#block(tagCount, LEFT_SIDE));
    const countAt = (at: number) => (counts?.[at] ?? 0) + smoothing;
    const normalise = (start: number, size: number, twin?: number) => {
      const smoothed = Array.from(
        { length: size },
        (_, k) => countAt(start + k) + (twin === undefined || hasValence ? 0 : countAt(twin + k)),
      );
      const total = smoothed.reduce((sum, count) => sum + count);
      smoothed.forEach((count, k) => (this.weights[start + k] = Math.log(count / total)));
    };
    normalise(0, tagCount);
    for (let block = tagCount; block < this.weights.length; block += CHOICES + tagCount) {
      normalise(block + STOP_FIRST, 2, block + STOP_LATER);
      normalise(block + STOP_LATER, 2, block + STOP_FIRST);
      normalise(block + CHOICES, tagCount);
    }
  }

  #block(headTag: number, side: Side): number {
    return this.tagCount + (2 * headTag + side) * (CHOICES + this.tagCount);
  }

  /**
   * The scores of `eisnerWithValence`. Every arc pays GO_LATER, and a side that has dependents
   * exchanges one of those for GO_FIRST.
   */
  leafScores(tags: readonly number[]): Float64Array {
    const { weights } = this;
    const { length } = tags;
    const scores = new Float64Array(arcCount(length) + 4 * length);
    for (let head = 1; head <= length; head++) {
      scores[head] = weights[tags[head - 1]];
      for (const side of SIDES) {
        const block = this.#block(tags[head - 1], side);
        const leaf = childlessLeaf(length, head, side);
        const goLater = weights[block + GO_LATER];
        scores[leaf] = weights[block + STOP_FIRST];
        scores[leaf + 1] = weights[block + GO_FIRST] - goLater + weights[block + STOP_LATER];
        const step = side === RIGHT_SIDE ? 1 : -1;
        for (let word = head + step; word >= 1 && word <= length; word += step) {
          scores[head * (length + 1) + word] = goLater + weights[block + CHOICES + tags[word - 1]];
        }
      }
    }
    return scores;
  }

  /** The transpose of `leafScores`: turns the marginals of leaves into counts of outcomes. */
  addCounts(counts: Float64Array, tags: readonly number[], marginals: Float64Array): void {
    const { length } = tags;
    for (let head = 1; head <= length; head++) {
      counts[tags[head - 1]] += marginals[head];
      for (const side of SIDES) {
        const block = this.#block(tags[head - 1], side);
        const leaf = childlessLeaf(length, head, side);
        counts[block + STOP_FIRST] += marginals[leaf];
        counts[block + GO_FIRST] += marginals[leaf + 1];
        counts[block + STOP_LATER] += marginals[leaf + 1];
        counts[block + GO_LATER] -= marginals[leaf + 1];
        const step = side === RIGHT_SIDE ? 1 : -1;
        for (let word = head + step; word >= 1 && word <= length; word += step) {
          const arc = marginals[head * (length + 1) + word];
          counts[block + GO_LATER] += arc;
          counts[block + CHOICES + tags[word - 1]] += arc;
        }
      }
    }
  }

  /** A tree and its tags, or undefined if it passes `maxWords`. */
  sample(random: Random, maxWords: number): { tags: number[]; heads: number[] } | undefined {
    const draw = (start: number, size: number) =>
      random.weighted(this.weights.subarray(start, start + size).map(Math.exp));
    interface Node {
      tag: number;
      head?: Node;
    }
    let budget = maxWords;
    const grow = (node: Node): Node[] => {
      const words = [node];
      budget--;
      for (const side of SIDES) {
        const block = this.#block(node.tag, side);
        for (let stop = STOP_FIRST; budget >= 0 && draw(block + stop, 2) === 1; stop = STOP_LATER) {
          const phrase = grow({ tag: draw(block + CHOICES, this.tagCount), head: node });
          words.splice(side === LEFT_SIDE ? 0 : words.length, 0, ...phrase);
        }
      }
      return words;
    };
    const words = grow({ tag: draw(0, this.tagCount) });
    if (budget < 0) return undefined;
    const heads = words.map(({ head }) => (head ? words.indexOf(head) + 1 : 0));
    return { tags: words.map(({ tag }) => tag), heads };
  }
}
