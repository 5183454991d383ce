import { UserError } from '../../../src-shared/errors.ts';
import type { Random } from '../../../src-shared/random.ts';
import { wordCount } from '../training-set.ts';
import { equalLengthBatches } from './batches.ts';
import type { Target } from './steps.ts';

/** A small corpus is passed over several times an epoch, so that it too gets enough updates. */
const FEWEST_BATCHES = 60;

/** One epoch's batches, in `parts` runs of about equal length. */
export function planEpoch(
  targets: Target[],
  size: number,
  parts: number,
  random: Random,
): Target[][][] {
  const pass = () => random.shuffled(equalLengthBatches(random.shuffled(targets), size));
  const batches = pass();
  while (batches.length < FEWEST_BATCHES)
    batches.push(...pass().slice(0, FEWEST_BATCHES - batches.length));
  const cut = (part: number) => Math.floor((part * batches.length) / parts);
  return Array.from({ length: parts }, (_, part) => batches.slice(cut(part), cut(part + 1)));
}

export function assertFinite(values: Record<string, number>): void {
  if (Object.values(values).every(Number.isFinite)) return;
  throw new UserError(
    'Training diverged: its loss is no longer a number (NaN). Lower encoderRate and decoderRate,' +
      ' or restore their defaults.',
  );
}

/** Takes a step on each batch. Returns the steps' metrics per word, and their speed. */
export function runBatches(
  batches: Target[][],
  step: (batch: Target[], done: number) => Record<string, number>,
): { perWord: Record<string, number>; wordsPerSecond: number } {
  const words = wordCount(batches.flat().map(({ tokens }) => tokens));
  const perWord: Record<string, number> = {};
  // Processor time, so that runs side by side, or on a busy machine, stay comparable.
  const started = process.cpuUsage();
  batches.forEach((batch, index) => {
    const metrics = step(batch, index / batches.length);
    assertFinite(metrics);
    for (const [key, sum] of Object.entries(metrics))
      perWord[key] = (perWord[key] ?? 0) + sum / words;
  });
  const { user, system } = process.cpuUsage(started);
  return { perWord, wordsPerSecond: (1e6 * words) / Math.max(user + system, 1) };
}
