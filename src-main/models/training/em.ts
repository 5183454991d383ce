// The training loop of every model that re-estimates its probabilities from expected counts.
import type { Parsing, Snapshot, TrainingContext } from '../model.ts';
import { wordCount } from '../training-set.ts';
import type { Example } from './batches.ts';

export interface Em<Item, Counts> {
  /** Of the curve. */
  name: string;
  iterations: number;
  /** The iterations that a resumed run has behind it. */
  done: number;
  noCounts(): Counts;
  /** The E-step for one item: adds its expected counts, and returns its log-likelihood. */
  expect(item: Item, counts: Counts): number;
  /** The log of the prior that smoothing amounts to, up to a constant: see `smoothingPrior`. */
  logPrior(): number;
  /** The M-step. */
  maximise(counts: Counts, done: number): void;
  /** Parses with the model as it then is, for the curve of accuracy. */
  parser?: Parsing;
  /** All that is needed to go on, `done` included. Without it there are no checkpoints. */
  state?(): Snapshot;
}

/** Scoring can cost more than an iteration, so a long run is scored less often. */
const MOST_SCORED = 5;

/** Adding `smoothing` to every count maximises the likelihood times the exponential of this. */
export function smoothingPrior(logProbabilities: Iterable<number>, smoothing: number): number {
  let total = 0;
  for (const each of logProbabilities) total += each;
  return smoothing * total;
}

/**
 * Runs the iterations that are left, with progress, a curve and a checkpoint after each. A point's
 * likelihood and objective are those that its E-step found, and its accuracy follows its M-step.
 */
export function runEm<Item extends Example, Counts>(
  items: readonly Item[],
  em: Em<Item, Counts>,
  context: Pick<TrainingContext, 'progress' | 'plot' | 'checkpoint'>,
): void {
  const { name, iterations, state } = em;
  const words = wordCount(items.map(({ tokens }) => tokens)) || 1;
  const stage = `Training the ${name}`;
  for (let epoch = em.done + 1; epoch <= iterations; epoch++) {
    const counts = em.noCounts();
    let total = 0;
    items.forEach((item, index) => {
      context.progress(stage, (epoch - 1 + index / items.length) / iterations);
      total += em.expect(item, counts);
    });
    const values = { logLikelihood: total / words, objective: (total + em.logPrior()) / words };
    em.maximise(counts, epoch);
    const isScored = (iterations - epoch) % Math.ceil(iterations / MOST_SCORED) === 0;
    context.plot({ phase: name, epoch, values }, isScored || epoch === 1 ? em.parser : undefined);
    if (state) context.checkpoint(state);
  }
}
