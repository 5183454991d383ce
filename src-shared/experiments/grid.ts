import {
  MAX_EXPERIMENT_RUNS,
  type ExperimentPlan,
  type Factor,
  type PlannedCell,
} from '../contract/experiments.ts';
import type { ModelInfo } from '../contract/runs.ts';
import { UserError } from '../errors.ts';
import { optionKey, resolveOptions, type OptionValue, type OptionValues } from '../options.ts';
import { counted } from '../wording.ts';

/** The one factor that is no option. */
export const MODEL = 'model';

type DescribeModel = (name: string) => ModelInfo;

function modelsOf({ model, vary }: ExperimentPlan, describe: DescribeModel): ModelInfo[] {
  return [...new Set((vary[MODEL] ?? [model]).map((name) => describe(`${name}`.trim())))];
}

/** Leaving out and merging cells can shrink a grid, so one this much too large is still counted. */
const SHRINKAGE = 3;

function refuseHugeGrid({ seeds, corpora }: ExperimentPlan, cells: number): void {
  const runs = cells * seeds * Math.max(corpora.length, 1);
  if (runs <= MAX_EXPERIMENT_RUNS) return;
  throw new UserError(
    `This grid has ${counted(runs, 'run')}, and an experiment takes at most` +
      ` ${MAX_EXPERIMENT_RUNS.toLocaleString('en-US')}. Use fewer values, seeds or corpora.`,
  );
}

/** The plan with every name and value checked, and spelled as its models spell them. */
export function checkedPlan(plan: ExperimentPlan, describe: DescribeModel): ExperimentPlan {
  const product = Object.values(plan.vary).reduce((cells, { length }) => cells * length, 1);
  if (product > SHRINKAGE * MAX_EXPERIMENT_RUNS) refuseHugeGrid(plan, product);
  const empty = Object.keys(plan.vary).find((key) => plan.vary[key].length === 0);
  if (empty !== undefined) throw new UserError(`Give ${empty} at least one value.`);
  const models = modelsOf(plan, describe);
  const schema = Object.assign({}, ...models.map(({ options }) => options));
  const read = (key: string, value: OptionValue): OptionValue =>
    key === MODEL
      ? describe(`${value}`.trim()).name
      : resolveOptions(schema, { [key]: value })[key];
  const readAll = (values: OptionValues): OptionValues =>
    Object.fromEntries(
      Object.entries(values)
        .map(([typed, value]) => [optionKey(schema, typed), value] as const)
        .map(([key, value]) => [key, read(key, value)]),
    );

  const set = readAll(plan.set);
  const vary: ExperimentPlan['vary'] = {};
  for (const [typed, levels] of Object.entries(plan.vary)) {
    const key = typed === MODEL ? MODEL : optionKey(schema, typed);
    // A hypothesis brings its factors, and the user may narrow or fix them.
    if (!plan.hypothesis && (key in set || key in vary)) {
      throw new UserError(`${key} is given twice. Either set it, or vary it once.`);
    }
    if (!(key in set)) vary[key] = [...new Set(levels.map((level) => read(key, level)))];
  }
  const checked = { ...plan, model: models[0].name, set, vary, except: plan.except.map(readAll) };
  const isOfBrackets = models.every(
    ({ trees, supervision }) => trees === 'bracket' && supervision === 'none',
  );
  if (
    plan.isTable &&
    (!isOfBrackets || `${Object.keys(vary)}` !== MODEL || plan.corpora.length > 1)
  ) {
    throw new UserError(
      'The table varies only the unsupervised models of brackets, on one corpus.',
    );
  }
  refuseHugeGrid(checked, cellsOfOneCorpus(checked, describe).length);
  return checked;
}

/** An option that a model lacks does not multiply that model's cells. */
function cellsOfOneCorpus(plan: ExperimentPlan, describe: DescribeModel) {
  const combinations = Object.entries(plan.vary).reduce<OptionValues[]>(
    (earlier, [key, levels]) =>
      earlier.flatMap((chosen) => levels.map((level) => ({ ...chosen, [key]: level }))),
    [{}],
  );
  const cells = new Map<string, Omit<PlannedCell, 'corpus'>>();
  for (const combination of combinations) {
    const { name, options: schema, isRandom } = describe(`${combination[MODEL] ?? plan.model}`);
    const only = (values: OptionValues, ...also: string[]) =>
      Object.fromEntries(
        Object.entries(values).filter(([key]) => key in schema || also.includes(key)),
      );
    const options: OptionValues = resolveOptions(schema, only({ ...plan.set, ...combination }));
    const levels = only(combination, MODEL);
    const isLeftOut = plan.except.some((values) =>
      Object.entries(values).every(([key, value]) => options[key] === value),
    );
    const seeds = plan.isTable && isRandom === false ? 1 : undefined;
    if (!isLeftOut) cells.set(JSON.stringify(levels), { levels, model: name, options, seeds });
  }
  if (cells.size === 0) throw new UserError('This experiment leaves out every one of its cells.');
  return [...cells.values()];
}

/** Of a checked plan. Corpora come innermost, so that their mean is known early. */
export function plannedCells(plan: ExperimentPlan, describe: DescribeModel): PlannedCell[] {
  return cellsOfOneCorpus(plan, describe).flatMap((cell) =>
    plan.corpora.map((_, corpus) => ({ corpus, ...cell })),
  );
}

/** The factors of a checked plan, in the user's words. */
export function factorsOf(plan: ExperimentPlan, models: ModelInfo[]): Factor[] {
  const used = models.filter(({ name }) => (plan.vary[MODEL] ?? [plan.model]).includes(name));
  const titles = Object.fromEntries(used.map(({ name, title }) => [name, title]));
  return Object.entries(plan.vary).map(([key, values]) => {
    const spec = used.find(({ options }) => key in options)?.options[key];
    const labels = key === MODEL ? titles : spec?.kind === 'choice' ? spec.choices : {};
    return {
      key,
      label: key === MODEL ? 'Model' : (spec?.label ?? key),
      levels: values.map((value) => ({ value, label: labels[`${value}`] ?? `${value}` })),
    };
  });
}
