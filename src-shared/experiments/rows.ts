import type { Cell, CellRun, ExperimentReport, Factor } from '../contract/experiments.ts';
import type { OptionValues } from '../options.ts';
import { MEASURE_KEYS, unitOf, type MeasureKey } from './measures.ts';
import { variance } from './statistics.ts';
import { mean } from '../sums.ts';

/** One combination of levels: its cell on one corpus, or its cells on several. */
export interface Row {
  /** The same on every corpus. */
  index: number;
  levels: OptionValues;
  cells: Cell[];
}

/** An experiment as it is looked at: on one of its corpora, or averaged over all. */
export interface Table {
  title: string;
  factors: Factor[];
  rows: Row[];
  cells: Cell[];
  /** Those that some row has. */
  measures: MeasureKey[];
  baselines: { label: string; measure: MeasureKey; value: number }[];
}

export interface Summary {
  mean: number;
  /** The standard deviation over seeds. */
  spread?: number;
}

const BASELINES = [
  ['next-word', 'Next word', 'uas'],
  ['previous-word', 'Previous word', 'uas'],
  ['right-branching', 'Right branching', 'f1'],
  ['left-branching', 'Left branching', 'f1'],
  ['upper-bound', 'Binary upper bound', 'f1'],
] as const;

export const baselinesOf = ({ baselines }: Table, key?: MeasureKey) =>
  baselines.filter(({ measure }) => measure === key);

export function tableOf(report: ExperimentReport, corpus?: number): Table {
  const corpora = corpus === undefined ? report.corpora : [report.corpora[corpus]];
  const cells = report.cells.filter((cell) => corpus === undefined || cell.corpus === corpus);
  const rows = [...Map.groupBy(cells, ({ levels }) => JSON.stringify(levels)).values()].map(
    (alike, index) => ({ index, levels: alike[0].levels, cells: alike }),
  );

  return {
    title: corpora.length > 1 ? `Mean of ${corpora.length} corpora` : corpora[0].name,
    factors: report.factors,
    rows,
    cells,
    measures: MEASURE_KEYS.filter((key) => rows.some((row) => summaryOf(row, key))),
    baselines: BASELINES.flatMap(([name, label, measure]) => {
      const values = corpora.flatMap(({ gold }) => gold?.baselines[name] ?? []);
      return values.length === corpora.length ? [{ label, measure, value: mean(values) }] : [];
    }),
  };
}

/** Each corpus, and their mean where there are several. */
export function tablesOf(report: ExperimentReport): Table[] {
  const tables = report.corpora.map((_, corpus) => tableOf(report, corpus));
  return tables.length > 1 ? [...tables, tableOf(report)] : tables;
}

/** One for each seed. A seed counts once it has finished on every corpus, or rows would differ in corpora. */
export function seedValues({ cells }: Row, key: MeasureKey): (number | undefined)[] {
  return cells[0].runs.map((_, index) => {
    const value = mean(cells.map(({ runs }) => runs[index][key] ?? NaN));
    return Number.isFinite(value) ? value : undefined;
  });
}

export function summaryOf(row: Row, key: MeasureKey): Summary | undefined {
  const values = seedValues(row, key).filter((value) => value !== undefined);
  if (values.length === 0) return undefined;
  return { mean: mean(values), spread: values.length > 1 ? variance(values) ** 0.5 : undefined };
}

export const runsOf = ({ cells }: Row): CellRun[] => cells.flatMap(({ runs }) => runs);

/** A run whose worker died can be resumed, but it too has an error to show. */
export const hasFailed = ({ error }: CellRun): boolean => error !== undefined;

/** Such as "2 of 3 failed". */
export function troubleOf(row: Row): { failed?: string; collapsed?: string } {
  const runs = runsOf(row);
  const told = (verb: string, { length }: CellRun[]) => {
    if (length === 0) return undefined;
    return length === runs.length ? verb : `${length} of ${runs.length} ${verb}`;
  };
  return {
    failed: told('failed', runs.filter(hasFailed)),
    collapsed: told(
      'collapsed',
      runs.filter(({ collapse }) => collapse),
    ),
  };
}

export function levelLabel({ key, levels }: Factor, chosen: OptionValues): string | undefined {
  return levels.find(({ value }) => value === chosen[key])?.label;
}

/** Such as "BiLSTM, Top K splits 2". A level that would not explain itself gets its factor's name. */
export function describeLevels(factors: Factor[], chosen: OptionValues): string {
  const parts = factors.flatMap((factor) => {
    const label = levelLabel(factor, chosen);
    if (label === undefined) return [];
    const isShared = factors.some(
      (other) => other !== factor && other.levels.some((level) => level.label === label),
    );
    const isPlain = typeof chosen[factor.key] !== 'string' || label === 'None' || isShared;
    return isPlain ? `${factor.label}: ${label}` : label;
  });
  return parts.join(', ') || 'The one cell';
}

export const rowUnit = ({ cells }: Row): string | undefined => unitOf(cells[0].options);

/** The one unit of a table's perplexities; undefined if its rows differ, and must each say theirs. */
export function commonUnit({ rows }: Table): string | undefined {
  const units = new Set(rows.flatMap((row) => rowUnit(row) ?? []));
  return units.size === 1 ? [...units][0] : undefined;
}

const MOST_COLUMNS = 7;

/** The measures that fit side by side. The time is always among them. */
export function mainMeasures({ measures }: Table): MeasureKey[] {
  if (measures.length <= MOST_COLUMNS) return measures;
  return [...measures.slice(0, MOST_COLUMNS - 1), 'seconds'];
}
