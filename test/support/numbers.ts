import { expect } from 'vitest';

export function randomArray(random, length, spread = 1) {
  return Float64Array.from({ length }, () => (2 * random.uniform() - 1) * spread);
}

/** Each entry within `tolerance`, relative to the largest expected entry or to 1. */
export function expectClose(actual, expected, tolerance = 1e-9) {
  expect(actual.length).toBe(expected.length);
  let [largest, worst] = [1, 0];
  for (let index = 0; index < expected.length; index++) {
    largest = Math.max(largest, Math.abs(expected[index]));
    worst = Math.max(worst, Math.abs(actual[index] - expected[index]));
  }
  expect(worst / largest).toBeLessThan(tolerance);
}

/** The gradient of `objective` at `point`, by central differences. */
export function finiteDifferences(objective, point, step = 1e-5) {
  return Array.from(point, (_, index) => {
    const at = (shift) => objective(point.map((value, k) => (k === index ? value + shift : value)));
    return (at(step) - at(-step)) / (2 * step);
  });
}
