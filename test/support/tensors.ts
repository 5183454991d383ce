import { beforeAll, describe, expect } from 'vitest';
import { Random } from '../../src-shared/random.ts';
import { kernels, useBackend } from '../../src-main/tensors/backend.ts';
import { Parameters } from '../../src-main/tensors/parameters.ts';
import { sum } from './enumeration.ts';

export const hasNative = await useBackend('native').then(
  () => true,
  () => false,
);
export const fastestBackend = hasNative ? 'native' : 'wasm';

/** One suite for each backend. The native one skips where there is no binding. */
export function onEachBackend(title, suite) {
  for (const backend of ['native', 'wasm']) {
    describe.skipIf(backend === 'native' && !hasNative)(`${title} on ${backend}`, () => {
      beforeAll(() => useBackend(backend));
      suite();
    });
  }
}

/** Runs `work`, which seeds an objective's gradient, and returns each parameter's by name. */
export function gradientsOf(parameters, work) {
  const gradients = {};
  parameters.differentiate(work, ({ gradient }, name) => {
    if (gradient) gradients[name] = kernels.download(gradient);
  });
  return gradients;
}

/**
 * `build(parameters)` makes a network, and returns a function that computes its objective and, on
 * a tape, seeds it. Each parameter's gradient is compared with a central difference along a
 * direction that is half that gradient and half noise, which keeps clear of float32's rounding.
 */
export function expectGradientsToMatch(build, { step = 0.01, tolerance = 0.02 } = {}) {
  const random = new Random(7);
  const original = new Parameters(random);
  const gradients = gradientsOf(original, build(original));
  const saved = original.save({ withOptimiser: false });
  expect(Object.keys(gradients).length).toBeGreaterThan(0);

  for (const [name, [values]] of Object.entries(saved.arrays)) {
    const gradient = gradients[name] ?? values.map(() => 0);
    const unit = (vector) => {
      const norm = Math.sqrt(sum(vector.map((value) => value * value))) || 1;
      return vector.map((value) => value / norm);
    };
    const [along, noise] = [unit(gradient), unit(values.map(() => random.uniform() - 0.5))];
    const direction = along.map((value, k) => value + noise[k] / 2);
    const at = (shift) => {
      const moved = values.map((value, k) => value + shift * direction[k]);
      const parameters = new Parameters({ steps: 0, arrays: { ...saved.arrays, [name]: [moved] } });
      return parameters.differentiate(build(parameters));
    };
    const measured = (at(step) - at(-step)) / (2 * step);
    const claimed = sum(gradient.map((value, k) => value * direction[k]));
    expect(Math.abs(claimed - measured), name).toBeLessThan(tolerance * Math.abs(measured) + 5e-4);
  }
}
