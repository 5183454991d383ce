// Which sentences to put before the user: those that teach most, or a fair sample.
import { SAMPLE_STEP, type Sample } from '../../../src-shared/contract/learning.ts';
import { Random } from '../../../src-shared/random.ts';
import { informativeness } from '../../../src-shared/scoring/informativeness.ts';
import {
  FULL_CONFIDENCE,
  NO_CONFIDENCE,
  TREE_STATES,
  type Columns,
} from '../../../src-shared/treebank/columns.ts';

const SAMPLE_SEED = 1;

/** Of these sentences, the most informative first. None has the words of another, or of a corrected one. */
export function mostInformative(columns: Columns, among: number[], corrected: number[]): number[] {
  const [starts, states, forms, confidences] = (
    ['start', 'state', 'form', 'confidence'] as const
  ).map((name) => columns(name).ids);
  const within = (ids: Int32Array, position: number) =>
    ids.subarray(starts[position], starts[position + 1]);
  const wordsOf = (position: number) => within(forms, position).join();
  const worth = new Float64Array(states.length);
  for (const position of among) {
    if (states[position] !== TREE_STATES.sound) continue;
    const known: number[] = [];
    for (const each of within(confidences, position))
      if (each !== NO_CONFIDENCE) known.push(each / FULL_CONFIDENCE);
    worth[position] = informativeness(known);
  }
  const seen = new Set(corrected.map(wordsOf));
  return among
    .filter((position) => worth[position] > 0)
    .sort((first, second) => worth[second] - worth[first])
    .filter((position) => seen.size < seen.add(wordsOf(position)).size);
}

/**
 * The next sentences of one fixed shuffle. Whether the user has corrected one plays no part: they
 * correct the worst, and a sample without those would flatter the layer.
 */
export function drawSample(
  columns: Columns,
  drawn: number[],
): Pick<Sample, 'positions' | 'population'> {
  const [starts, states, marks] = (['start', 'state', 'mark'] as const).map(
    (name) => columns(name).ids,
  );
  const population = new Random(SAMPLE_SEED)
    .shuffled([...states.keys()])
    .filter((position) => states[position] === TREE_STATES.sound)
    .filter((position) => marks.subarray(starts[position], starts[position + 1]).includes(0));
  const taken = new Set(drawn);
  const positions = population.filter((position) => !taken.has(position)).slice(0, SAMPLE_STEP);
  return { positions, population: population.length };
}
