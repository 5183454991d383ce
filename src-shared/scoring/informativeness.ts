/** A longer sentence holds more to learn, but takes disproportionately long to correct. */
const LONGEST_WORTHWHILE = 25;
/** Sentences that are more doubtful than this are mostly odd ones, which teach little. */
const MOST_DOUBT = 0.2;

/**
 * How much a model would learn if this parse were corrected: the number of arcs that it expects to
 * be wrong, within limits. Sentences are offered in falling order of this.
 */
export function informativeness(confidences: readonly (number | null)[]): number {
  const known = confidences.filter((confidence) => confidence !== null);
  const expectedErrors = known.reduce((sum, confidence) => sum + 1 - confidence, 0);
  const counted = Math.min(expectedErrors, MOST_DOUBT * known.length);
  return counted * Math.min(1, LONGEST_WORTHWHILE / known.length) ** 2;
}
