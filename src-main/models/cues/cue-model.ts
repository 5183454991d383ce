import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { eisner, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import type { Priors } from '../priors/priors.ts';
import { Vocabulary } from '../vocabulary.ts';
import { cueOf, type CuedToken } from './cue.ts';

/** A word hangs on the root, or on one of four kinds of head to its left or right. */
const HEAD_KINDS = new Map([
  ['NOUN', 0],
  ['PROPN', 0],
  ['VERB', 1],
  ['ADJ', 2],
]);
const OTHER_KIND = 3;
const ROOT_ATTACHMENT = 8;
const ATTACHMENTS = 9;

/** Added to the observed and the expected count, so that a rare cue changes little. */
const SMOOTHING = 8;
/** EM soon starts to confirm its own mistakes. */
const ITERATIONS = 2;

export interface SavedCues {
  cues: string[];
  /** [cue, attachment] */
  weights: Float32Array;
}

/**
 * Lets the tree generate each word's cue: an arc scores log p(cue | tag, attachment) / p(cue | tag).
 * A genitive, say, is seldom found where only a verb could be its head, and so learns to seek a
 * noun. This is Hindle and Rooth's idea for prepositions, applied to every kind of marker.
 */
export class CueModel {
  readonly saved: SavedCues;
  readonly #cues: Vocabulary;

  constructor(saved: SavedCues) {
    this.saved = saved;
    this.#cues = new Vocabulary(saved.cues);
  }

  /** Calls `visit` with each arc's place in an ArcMatrix and in `weights`. */
  #forEachArc(words: CuedToken[], visit: (arc: number, weight: number) => void): void {
    const kinds = words.map(({ tag }) => 2 * (HEAD_KINDS.get(tag) ?? OTHER_KIND));
    const row = words.length + 1;
    for (let dependent = 1; dependent < row; dependent++) {
      const start = this.#cues.id(cueOf(words[dependent - 1])) * ATTACHMENTS;
      visit(dependent, start + ROOT_ATTACHMENT);
      for (let head = 1; head < row; head++) {
        visit(head * row + dependent, start + kinds[head - 1] + Number(head > dependent));
      }
    }
  }

  addScores(words: CuedToken[], scores: ArcMatrix): ArcMatrix {
    const { weights } = this.saved;
    this.#forEachArc(words, (arc, weight) => (scores[arc] += weights[weight]));
    return scores;
  }

  /** EM, from the trees that the priors expect. */
  static fit(sentences: CuedToken[][], priors: Priors): CueModel {
    const words = sentences.flat();
    const cues = Vocabulary.of(words.map(cueOf));
    const tagOf = new Map(words.map((word) => [cueOf(word), word.tag]));
    const weights = new Float32Array(cues.size * ATTACHMENTS);
    const model = new CueModel({ cues: cues.entries, weights });
    const trees = new TreeDistribution();
    const total = (counts: Float64Array) => counts.reduce((sum, count) => sum + count);

    for (let iteration = 0; iteration < ITERATIONS; iteration++) {
      const counts = new Float64Array(weights.length);
      for (const sentence of sentences) {
        const scores = model.addScores(sentence, priors.scores(sentence));
        const marginals = trees.load(eisner(sentence.length), scores).marginals();
        model.#forEachArc(sentence, (arc, weight) => (counts[weight] += marginals[arc]));
      }
      const countsOf = (cue: string) =>
        counts.subarray(cues.id(cue) * ATTACHMENTS).subarray(0, ATTACHMENTS);
      for (const ofOneTag of Map.groupBy(cues.entries, (cue) => tagOf.get(cue)).values()) {
        const usual = new Float64Array(ATTACHMENTS);
        for (const cue of ofOneTag) countsOf(cue).forEach((count, k) => (usual[k] += count));
        for (const cue of ofOneTag) {
          const share = total(countsOf(cue)) / total(usual);
          countsOf(cue).forEach((count, k) => {
            weights[cues.id(cue) * ATTACHMENTS + k] = Math.log(
              (count + SMOOTHING) / (share * usual[k] + SMOOTHING),
            );
          });
        }
      }
    }
    return model;
  }
}
