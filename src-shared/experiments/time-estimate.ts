import type { ExperimentPreview, PlannedCell } from '../contract/experiments.ts';
import type { BackendName } from '../contract/runs.ts';
import { counted } from '../wording.ts';
import { mean } from '../sums.ts';

/** A run, with the words of the corpus that it learns from. */
export interface Workload extends Pick<PlannedCell, 'model' | 'options'> {
  words: number;
}

export interface Timed extends Workload {
  seconds: number;
}

/** Starting a worker, which a run's own time leaves out. */
const START_SECONDS = 0.3;
/** For each word and pass, until the workspace has timed a run of the model. */
const SECONDS_PER_WORD = { none: 1.3e-6, native: 2.5e-5, wasm: 1.2e-4 };
/** A pass over a small corpus is repeated, and loading takes its time too. */
const FEWEST_WORDS = 20_000;

/** Words times passes over them. */
function work({ options, words }: Workload): number {
  const count = (key: string) => Number(options[key] ?? 0);
  const neural = count('epochs') + count('decoderEpochs');
  const passes =
    'epochs' in options
      ? neural + (options.start === 'dmv' ? count('startEpochs') : 0)
      : count('iterations');
  return Math.max(Math.min(words, count('maxWords') || words), FEWEST_WORDS) * (passes + 1);
}

/** Scales the times of the likest finished runs: of the same options, or else the same model. */
export function secondsOf(run: Workload, history: Timed[], backend: BackendName): number {
  const ofModel = history.filter(({ model }) => model === run.model);
  const keys = Object.keys(run.options);
  const distances = ofModel.map(
    ({ options, words }) =>
      keys.filter((key) => options[key] !== run.options[key]).length + Number(words !== run.words),
  );
  const nearest = Math.min(...distances);
  const rates = ofModel
    .filter((_, index) => distances[index] === nearest)
    .map((timed) => timed.seconds / work(timed));
  return START_SECONDS + work(run) * (rates.length > 0 ? mean(rates) : SECONDS_PER_WORD[backend]);
}

/** How long these runs take when each, in order, goes to the first free core. */
export function wallSeconds(runs: number[], cores: number): number {
  const busy = new Array<number>(cores).fill(0);
  for (const seconds of runs) busy[busy.indexOf(Math.min(...busy))] += seconds;
  return Math.max(...busy);
}

/** "40 s", "12 min", "3.5 h". */
export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds / 5) * 5} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function describePreview(preview: ExperimentPreview) {
  const { cells, runs, reused, cores, seconds, isGuess } = preview;
  const size = `${counted(cells, 'cell')}, ${counted(runs, 'run')}`;
  if (reused === runs) return `${size}, all finished before.`;
  const kept = reused > 0 ? ` (${reused} finished before)` : '';
  const doubt = isGuess ? ', or much longer, since some models have not been timed here yet' : '';
  return `${size}${kept}: about ${formatDuration(seconds)} on ${counted(cores, 'core')}${doubt}.`;
}
