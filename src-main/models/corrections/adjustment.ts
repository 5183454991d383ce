import { arcCount, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import type { ArcFeatures } from './features.ts';
import { Weights } from './weights.ts';

/** Arcs whose probability is this close to the target are not worth an update. */
const NEGLIGIBLE = 1e-3;

/**
 * What the corrections add to a model's arc scores: a linear function of the arc's features. With a
 * few dozen trees, that learns more than a network's own weights would.
 */
export class Adjustment extends Weights {
  scores(features: ArcFeatures): ArcMatrix {
    const { length } = features;
    const { values } = this;
    const scores = new Float64Array(arcCount(length));
    let total = 0;
    const add = (slot: number) => void (total += values[slot]);
    for (let head = 0; head <= length; head++) {
      for (let dependent = 1; dependent <= length; dependent++) {
        total = 0;
        if (head !== dependent) features.forEach(head, dependent, add);
        scores[head * (length + 1) + dependent] = total;
      }
    }
    return scores;
  }

  /** The gradient of log p(corrections) is the marginals given them, minus the marginals. */
  addDifference(features: ArcFeatures, given: ArcMatrix, marginals: ArcMatrix): void {
    const row = features.length + 1;
    given.forEach((target, arc) => {
      const difference = target - marginals[arc];
      if (Math.abs(difference) < NEGLIGIBLE) return;
      features.forEach(Math.floor(arc / row), arc % row, (slot) =>
        this.addGradient(slot, difference),
      );
    });
  }
}
