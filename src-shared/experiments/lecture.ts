// The experiment that compares the unsupervised models of brackets, as the lecture does.
import type { ExperimentPlan } from '../contract/experiments.ts';
import type { ModelInfo } from '../contract/runs.ts';

/** Unlabelled F1 on the whole Penn Treebank, as the lecture prints it. */
export interface LectureFigures {
  /** On WSJ10. */
  short?: string;
  /** At all lengths: the mean over runs, and the best. */
  all?: string;
  best?: string;
}

export const CONSENSUS = 'consensus';
export const UPPER_BOUND = 'upper-bound';
export const BASELINE_MODELS = ['left-branching', 'random-binary', 'right-branching'];

/** From "Statistics and Parsing" (CSC485), in the order of our rows. PRPN and ON are the tuned ones. */
export const LECTURE: Record<string, LectureFigures | undefined> = {
  'left-branching': { short: '28.7', all: '8.7' },
  'random-binary': { short: '34.7', all: '19.2', best: '19.5' },
  'right-branching': { short: '61.7', all: '39.5' },
  'dep-pcfg': { short: '48.2' },
  'scalar-pcfg': { all: '<35.0' },
  ccm: { short: '71.9' },
  'dmv-ccm': { short: '77.6' },
  'u-dop': {},
  'uml-dop': { short: '82.9' },
  prpn: { short: '70.0', all: '47.3', best: '47.9' },
  'on-lstm': { all: '48.1', best: '50.0' },
  'neural-pcfg': { all: '50.8', best: '52.6' },
  'compound-pcfg': { all: '55.2', best: '60.1' },
  urnng: { best: '45.4' },
  [UPPER_BOUND]: { short: '88.1', all: '84.3' },
};

const ORDER = Object.keys(LECTURE);
const rankOf = (name: string) => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);

/** Those that the user chooses from, in the order of the table. The baselines always run. */
export function contenders(models: ModelInfo[]): ModelInfo[] {
  return models
    .filter(({ trees, supervision }) => trees === 'bracket' && supervision === 'none')
    .filter(({ name }) => !BASELINE_MODELS.includes(name))
    .sort((first, second) => rankOf(first.name) - rankOf(second.name));
}

export function tablePlan(
  chosen: ModelInfo[],
  rest: Pick<ExperimentPlan, 'corpora' | 'seeds' | 'set'>,
): ExperimentPlan {
  const model = [...BASELINE_MODELS, ...contenders(chosen).map(({ name }) => name)];
  return { isTable: true, model: model[0], vary: { model }, except: [], ...rest };
}
