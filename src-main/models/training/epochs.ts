// The training loop of every model that climbs a gradient.
import { UserError } from '../../../src-shared/errors.ts';
import type { Random } from '../../../src-shared/random.ts';
import type { Parsing, Snapshot, TrainingContext } from '../model.ts';
import { wordCount } from '../training-set.ts';
import { equalLengthBatches, type Example } from './batches.ts';

/** A small corpus is passed over several times an epoch, so that it too gets enough updates. */
const FEWEST_BATCHES = 60;
const POINTS_PER_EPOCH = 4;

type Metrics = Record<string, number>;

export interface Phase<Item> {
  name: string;
  epochs: number;
  /** Takes one step, `through` the phase from 0 to 1. Returns metrics, summed over the batch. */
  step(batch: Item[], through: number): Metrics;
  /** What to plot before the first epoch and after each, with the model as it then is. */
  review?(epochsDone: number): { values?: Metrics; parser: Parsing };
}

export interface Schedule<Item> {
  phases: Phase<Item>[];
  batch: number;
  /** The options to lower if training diverges, as the message names them. */
  rates: string;
  /** All that is needed to go on. It comes back as `resumeFrom`, with `epochsDone` added. */
  state(): Snapshot;
  /** Runs several times an epoch. */
  adjust?(): void;
}

/** Counted over all phases. */
export const epochsDoneIn = ({ resumeFrom }: TrainingContext): number =>
  (resumeFrom as { epochsDone: number } | undefined)?.epochsDone ?? 0;

/** One epoch's batches, in runs of about equal length. */
function planEpoch<Item extends Example>(items: Item[], size: number, random: Random): Item[][][] {
  const pass = () => random.shuffled(equalLengthBatches(random.shuffled(items), size));
  const batches = pass();
  while (batches.length < FEWEST_BATCHES)
    batches.push(...pass().slice(0, FEWEST_BATCHES - batches.length));
  const cut = (part: number) => Math.floor((part * batches.length) / POINTS_PER_EPOCH);
  return Array.from({ length: POINTS_PER_EPOCH }, (_, part) =>
    batches.slice(cut(part), cut(part + 1)),
  );
}

function finite(values: Metrics, rates: string): Metrics {
  if (Object.values(values).every(Number.isFinite)) return values;
  throw new UserError(
    `Training diverged: its loss is no longer a number (NaN). Lower ${rates}, or restore the defaults.`,
  );
}

/** Takes a step on each batch. Returns the steps' metrics per word, and their speed. */
function runBatches<Item extends Example>(
  batches: Item[][],
  step: (batch: Item[], done: number) => Metrics,
): { perWord: Metrics; wordsPerSecond: number } {
  const words = wordCount(batches.flat().map(({ tokens }) => tokens));
  const perWord: Metrics = {};
  // Processor time, so that runs side by side, or on a busy machine, stay comparable.
  const started = process.cpuUsage();
  batches.forEach((batch, index) => {
    const metrics = step(batch, index / batches.length);
    for (const [key, sum] of Object.entries(metrics))
      perWord[key] = (perWord[key] ?? 0) + sum / words;
  });
  const { user, system } = process.cpuUsage(started);
  return { perWord, wordsPerSecond: (1e6 * words) / Math.max(user + system, 1) };
}

/** Runs the epochs that are left, with progress, curves and a checkpoint after each. */
export function runEpochs<Item extends Example>(
  items: Item[],
  schedule: Schedule<Item>,
  context: TrainingContext,
): void {
  const plot = (phase: Phase<Item>, epoch: number, trainingValues: Metrics = {}) => {
    const review = Number.isInteger(epoch) ? phase.review?.(epoch) : undefined;
    const values = finite({ ...review?.values, ...trainingValues }, schedule.rates);
    context.plot({ phase: phase.name, epoch, values }, review?.parser);
  };
  const epochs = schedule.phases.flatMap((phase) =>
    Array.from({ length: phase.epochs }, (_, epoch) => ({ phase, epoch })),
  );
  for (let done = epochsDoneIn(context); done < epochs.length; done++) {
    const { phase, epoch } = epochs[done];
    if (epoch === 0 && phase.review) plot(phase, 0);
    planEpoch(items, schedule.batch, context.random).forEach((batches, part) => {
      const { perWord, wordsPerSecond } = runBatches(batches, (batch, ofPart) => {
        const ofEpoch = (part + ofPart) / POINTS_PER_EPOCH;
        context.progress(phase.name, (done + ofEpoch) / epochs.length);
        return finite(phase.step(batch, (epoch + ofEpoch) / phase.epochs), schedule.rates);
      });
      schedule.adjust?.();
      const values = phase.review ? { ...perWord, wordsPerSecond } : perWord;
      plot(phase, epoch + (part + 1) / POINTS_PER_EPOCH, values);
    });
    context.checkpoint(() => ({ ...schedule.state(), epochsDone: done + 1 }));
  }
  for (const phase of schedule.phases) if (phase.epochs === 0 && phase.review) plot(phase, 0);
}
