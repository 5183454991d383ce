import { mean, sum } from '../sums.ts';

const CONFIDENCE = 0.95;

export const extentOf = (values: readonly number[]): [number, number] => [
  Math.min(...values),
  Math.max(...values),
];

/** Of a sample, so it takes two values. */
export function variance(values: readonly number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}

/**
 * The t at which Student's distribution has 95% between -t and t. With t = √ν tan θ, the density
 * of θ is proportional to cos^(ν-1) θ, and I(k) = ∫ cos^k from 0 to θ follows
 * I(k) = (cos^(k-1) θ sin θ + (k - 1) I(k - 2)) / k, from I(0) = θ and I(1) = sin θ.
 */
export function studentT(freedom: number): number {
  const integral = (angle: number) => {
    let area = freedom % 2 === 1 ? angle : Math.sin(angle);
    for (let power = 3 - (freedom % 2); power < freedom; power += 2) {
      area = (Math.cos(angle) ** (power - 1) * Math.sin(angle) + (power - 1) * area) / power;
    }
    return area;
  };
  const wanted = CONFIDENCE * integral(Math.PI / 2);
  let [low, high] = [0, Math.PI / 2];
  while (high - low > 1e-12) {
    const middle = (low + high) / 2;
    if (integral(middle) < wanted) low = middle;
    else high = middle;
  }
  return Math.sqrt(freedom) * Math.tan(low);
}

export interface Estimate {
  mean: number;
  /** At 95%. Absent where a group has a single value, or where none has any spread. */
  interval?: [number, number];
}

/**
 * The mean of the groups' means, each group with a variance of its own. The degrees of freedom are
 * Welch and Satterthwaite's, rounded down.
 */
export function meanOfGroups(groups: number[][]): Estimate {
  const centre = mean(groups.map(mean));
  if (groups.some(({ length }) => length < 2)) return { mean: centre };
  const shares = groups.map((values) => variance(values) / values.length / groups.length ** 2);
  const total = sum(shares);
  if (total === 0) return { mean: centre };
  const freedom =
    1 / sum(shares.map((share, index) => (share / total) ** 2 / (groups[index].length - 1)));
  const margin = studentT(Math.floor(freedom + 1e-9)) * Math.sqrt(total);
  return { mean: centre, interval: [centre - margin, centre + margin] };
}
