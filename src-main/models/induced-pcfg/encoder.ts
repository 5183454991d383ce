// The compound PCFG's q(z | sentence): a BiLSTM, max-pooled over time, gives a diagonal Gaussian.
import type { Random } from '../../../src-shared/random.ts';
import { kernels } from '../../tensors/backend.ts';
import { Lstm } from '../../tensors/lstm.ts';
import { add, concat, constant, gather, multiply } from '../../tensors/ops.ts';
import type { Layer, Parameters } from '../../tensors/parameters.ts';
import { numbered } from '../../tensors/rows.ts';
import { seedGradient, type Tensor } from '../../tensors/tape.ts';
import { exp, pick } from './ops.ts';

/** Each is [b, latent]. */
export interface Gaussian {
  mean: Tensor;
  logDeviation: Tensor;
}

/** Each column's largest entry in each of `batch` sequences, whose rows are time-major. */
function maxOverTime(states: Tensor, batch: number): Tensor {
  const values = kernels.download(states.value);
  const step = batch * states.value.columns;
  const largest = numbered(step, (first) => {
    let best = first;
    for (let at = first + step; at < values.length; at += step)
      if (values[at] > values[best]) best = at;
    return best;
  });
  return pick(states, largest, states.value.columns);
}

export class Encoder {
  readonly #embeddings: Tensor;
  readonly #forward: Lstm;
  readonly #backward: Lstm;
  readonly #mean: Layer;
  readonly #logDeviation: Layer;

  constructor(parameters: Parameters, terminals: number, width: number, latent: number) {
    this.#embeddings = parameters.matrix('encoder.embeddings', terminals, width, 0.3);
    this.#forward = new Lstm(parameters, 'encoder.forward', width);
    this.#backward = new Lstm(parameters, 'encoder.backward', width);
    this.#mean = parameters.linear('encoder.mean', 2 * width, latent);
    this.#logDeviation = parameters.linear('encoder.deviation', 2 * width, latent);
  }

  encode(sentences: number[][]): Gaussian {
    const batch = sentences.length;
    const byTime = numbered(
      batch * sentences[0].length,
      (row) => sentences[row % batch][Math.floor(row / batch)],
    );
    const input = gather(this.#embeddings, byTime);
    const states = [
      this.#forward.overSequences(input, batch, 'forward'),
      this.#backward.overSequences(input, batch, 'backward'),
    ];
    const pooled = maxOverTime(concat(states, 'columns'), batch);
    return { mean: this.#mean(pooled), logDeviation: this.#logDeviation(pooled) };
  }
}

/** z = mean + deviation * noise, through which gradients pass, and log p(z) - log q(z) by sentence. */
export function draw({ mean, logDeviation }: Gaussian, random: Random) {
  const { rows, columns } = mean.value;
  const noise = new Float32Array(rows * columns).map(
    () => Math.sqrt(-2 * Math.log(1 - random.uniform())) * Math.cos(2 * Math.PI * random.uniform()),
  );
  const z = add(mean, multiply(exp(logDeviation), constant(noise, rows, columns)));
  const logDeviations = kernels.download(logDeviation.value);
  const logRatios = new Float64Array(rows);
  kernels.download(z.value).forEach((value, at) => {
    logRatios[Math.floor(at / columns)] += (noise[at] ** 2 - value ** 2) / 2 + logDeviations[at];
  });
  return { z, logRatios };
}

/** KL(q || standard normal), summed over the batch. Seeds the gradient of minus `weight` times it. */
export function seedDivergence({ mean, logDeviation }: Gaussian, weight: number): number {
  const [means, logs] = [mean, logDeviation].map(({ value }) => kernels.download(value));
  const variances = logs.map((log) => Math.exp(2 * log));
  seedGradient(
    mean,
    means.map((value) => -weight * value),
  );
  seedGradient(
    logDeviation,
    variances.map((variance) => weight * (1 - variance)),
  );
  return means.reduce(
    (total, value, at) => total + (value ** 2 + variances[at] - 1) / 2 - logs[at],
    0,
  );
}
