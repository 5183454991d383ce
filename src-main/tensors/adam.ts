import { ADAM, type AdamState, type AdamVariable, type Kernels } from './kernels.ts';

/** A variable that lives in typed arrays, and reaches the backend only when it is read. */
export function arrayVariable(
  { upload, download }: Kernels,
  state: AdamState,
  rows: number,
  columns: number,
): AdamVariable {
  const [value, mean, meanSquare] = state.map((values) => values.slice());
  const { meanDecay, squareDecay, epsilon } = ADAM;
  return {
    read: () => upload(value.slice(), rows, columns),
    descend(gradientMatrix, rate) {
      const gradient = download(gradientMatrix);
      for (let k = 0; k < value.length; k++) {
        mean[k] += (1 - meanDecay) * (gradient[k] - mean[k]);
        meanSquare[k] += (1 - squareDecay) * (gradient[k] * gradient[k] - meanSquare[k]);
        value[k] -= (rate * mean[k]) / (Math.sqrt(meanSquare[k]) + epsilon);
      }
    },
    state: () => [value, mean, meanSquare].map((values) => values.slice()) as AdamState,
  };
}
