import type { ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import type { DecoderPass } from './decoder.ts';
import type { Plan } from './plan.ts';

/** Keeps shares defined when a word's soft arcs all but vanish. */
const TINY = 1e-12;

/**
 * Adds a derivation whose actions come from a hard tree, and whose REDUCEs listen to soft arcs. At
 * the REDUCE of a dependent d:
 *
 * - the head's vector is the mean of the latest vector of each generated word, weighted by the
 *   soft arcs into d;
 * - the action is LEFT in the share of d's soft head mass that lies to its right.
 *
 * One-hot arcs give the hard derivation. The result turns the decoder's gradients into the arcs'.
 */
export function addSoftDerivation(
  plan: Plan,
  symbols: readonly number[],
  heads: readonly number[],
  arcs: ArcMatrix,
): (pass: DecoderPass) => ArcMatrix {
  const { length } = heads;
  const arc = (head: number, dependent: number) => head * (length + 1) + dependent;
  const mass = (dependent: number, first: number, last: number) => {
    let total = 0;
    for (let head = first; head <= last; head++) total += arcs[arc(head, dependent)];
    return total;
  };
  const steps: ((pass: DecoderPass, gradient: ArcMatrix) => void)[] = [];

  plan.addTree(symbols, heads, (dependent, generated, { event, firstWeight }) => {
    const generatedMass = mass(dependent, 1, generated) + TINY;
    const headWeights: number[] = [];
    for (let head = 1; head <= generated; head++) {
      headWeights.push(arcs[arc(head, dependent)] / generatedMass);
    }
    const wordMass = mass(dependent, 1, length) + TINY;
    const leftShare = mass(dependent, dependent + 1, length) / wordMass;

    // Both are ratios w = a / sum(a), for which da = (dw - sum(w dw)) / sum(a).
    steps.push(({ mixtureGradient, shareGradient }, gradient) => {
      const mean = headWeights.reduce((sum, w, k) => sum + w * mixtureGradient[firstWeight + k], 0);
      for (let head = 1; head <= length; head++) {
        const ofWeight = head <= generated ? mixtureGradient[firstWeight + head - 1] - mean : 0;
        const ofShare = shareGradient[event] * (Number(head > dependent) - leftShare);
        gradient[arc(head, dependent)] += ofWeight / generatedMass + ofShare / wordMass;
      }
    });
    return { headWeights, leftShare };
  });

  return (pass) => {
    const gradient = new Float64Array(arcs.length);
    for (const step of steps) step(pass, gradient);
    return gradient;
  };
}
