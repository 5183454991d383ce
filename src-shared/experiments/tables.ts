import type { ExperimentCorpus, ExperimentReport } from '../contract/experiments.ts';
import { counted } from '../wording.ts';
import { contrastsOf, describeContrast, effectOf, type Effect } from './effects.ts';
import {
  formatChange,
  formatSpread,
  formatValue,
  MEASURE_KEYS,
  measureOf,
  SENTENCE_OPTIONS,
  unitOf,
  type MeasureKey,
} from './measures.ts';
import {
  commonUnit,
  levelLabel,
  mainMeasures,
  seedValues,
  summaryOf,
  troubleOf,
  rowUnit,
  type Row,
  type Table,
} from './rows.ts';

/** A table as plain words, which the terminal and LaTeX each set in their own way. */
export interface TextTable {
  title: string;
  head: string[];
  body: string[][];
  foot: string[][];
  /** So many columns, at the start, hold names. The others hold numbers. */
  names: number;
}

export const ABSENT = '–';

const hasUnit = (key: MeasureKey) => key === 'perplexity' || key === 'elbo';

export function headOf(table: Table, key: MeasureKey): string {
  const unit = hasUnit(key) && commonUnit(table);
  return measureOf(key).short + (unit ? ` (${unit})` : '');
}

/** The row's own unit, where the column's head cannot give one for all. */
function unitNote(table: Table, row: Row, key: MeasureKey): string {
  const unit = hasUnit(key) && !commonUnit(table) && summaryOf(row, key) && rowUnit(row);
  return unit ? ` (${unit})` : '';
}

export function describeSummary(
  table: Table,
  row: Row,
  key: MeasureKey,
  withSpread: boolean,
): string {
  const summary = summaryOf(row, key);
  if (!summary) return ABSENT;
  const spread =
    withSpread && summary.spread !== undefined ? ` ± ${formatSpread(key, summary.spread)}` : '';
  return formatValue(key, summary.mean) + spread + unitNote(table, row, key);
}

export function describeSeeds(row: Row, key: MeasureKey): string[] {
  return seedValues(row, key).map((value) =>
    value === undefined ? ABSENT : formatValue(key, value),
  );
}

export function resultsTable(table: Table): TextTable {
  const [first = 'seconds', ...others] = mainMeasures(table);
  const troubles = table.rows.map((row) => Object.values(troubleOf(row)).filter(Boolean));
  const notes = (note: string) => (troubles.flat().length > 0 ? [note] : []);
  const names = table.factors.map(({ label }) => label);
  if (names.length === 0) names.push('');
  const head = [
    ...names,
    headOf(table, first),
    'Each seed',
    ...others.map((key) => headOf(table, key)),
    ...notes(''),
  ];
  return {
    title: table.title,
    names: names.length,
    head,
    body: table.rows.map((row, index) => [
      ...(table.factors.length > 0
        ? table.factors.map((factor) => levelLabel(factor, row.levels) ?? ABSENT)
        : [row.cells[0].model]),
      describeSummary(table, row, first, true),
      describeSeeds(row, first).join('  '),
      ...others.map((key) => describeSummary(table, row, key, key === 'gain')),
      ...notes(troubles[index].join(', ')),
    ]),
    foot: table.baselines.flatMap(({ label, measure, value }) => {
      const at = measure === first ? names.length : head.indexOf(measureOf(measure).short);
      if (at < 0) return [];
      return [
        head.map((_, column) =>
          column === 0 ? label : column === at ? formatValue(measure, value) : '',
        ),
      ];
    }),
  };
}

export function describeInterval(key: MeasureKey, { interval }: Effect): string {
  const ends = interval?.map((end) => formatChange(key, end).replace('%', ''));
  return ends ? `[${ends.join(', ')}]` : '';
}

export function describeEffect(key: MeasureKey, effect: Effect): string {
  return `${formatChange(key, effect.mean)} ${describeInterval(key, effect)}`.trim();
}

const EFFECT_COLUMNS = 6;

/** Undefined while there is nothing to compare. */
export function effectsTable(table: Table): TextTable | undefined {
  const keys = table.measures.slice(0, EFFECT_COLUMNS);
  const contrasts = contrastsOf(table.factors);
  const start = (text = '') => (contrasts.some((contrast) => contrast.start) ? [text] : []);
  const body = contrasts.flatMap((contrast) => {
    const effects = keys.map((key) => effectOf(table.cells, contrast, key));
    const texts = effects.map((effect, column) =>
      effect ? describeEffect(keys[column], effect) : ABSENT,
    );
    return effects.some(Boolean)
      ? [[describeContrast(contrast), ...start(contrast.start?.label), ...texts]]
      : [];
  });
  if (body.length === 0) return undefined;
  return {
    title: 'Effects, with 95% intervals over seeds',
    names: 1 + start().length,
    head: ['Change', ...start('Start'), ...keys.map((key) => measureOf(key).short)],
    body,
    foot: [],
  };
}

/** The name of the sentences that the scores are of. */
export function scoredPart({ parse, scored: { split } }: ExperimentCorpus): string {
  return split && !parse.endsWith(`@${split}`) ? `${parse}@${split}` : parse;
}

/** What the figures of an experiment mean. */
export function describeProtocol({ plan, corpora }: ExperimentReport): string {
  const scored = corpora.flatMap((corpus) =>
    corpus.gold ? `${scoredPart(corpus)} (${counted(corpus.gold.words, 'word')})` : [],
  );
  const has = (baseline: string) => corpora.some(({ gold }) => gold && baseline in gold.baselines);
  const measures = [
    has('next-word') && 'UAS',
    has('upper-bound') && 'F1, a corpus average,',
  ].filter(Boolean);
  return [
    plan.seeds > 1 ? `Mean ± standard deviation over ${plan.seeds} seeds.` : 'One seed.',
    scored.length > 0 &&
      `${measures.join(' and ')} is without punctuation, at all lengths, on ${scored.join(', ')}.`,
    corpora.some(({ gold }) => gold?.isOwnTraining) &&
      'Supervised runs are scored on their own training sentences, which overstates their accuracy.',
    SENTENCE_OPTIONS.some((key) => key in plan.vary) &&
      'Cells that learn from different sentences do not compare in perplexity or likelihood.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** One row for each run, as statistics programs want them. */
export function runRecords({ cells, corpora, factors }: ExperimentReport) {
  return cells.flatMap(({ corpus, levels, model, options, runs }) =>
    runs.map((run): Record<string, string | number | null> => {
      const { train, parse, gold } = corpora[corpus];
      const plain = (value?: string | number | boolean) =>
        typeof value === 'boolean' ? `${value}` : (value ?? null);
      return {
        train,
        parse,
        model,
        ...Object.fromEntries(factors.map(({ key }) => [key, plain(levels[key])])),
        seed: run.seed,
        run: run.name ?? null,
        status: run.status,
        ...Object.fromEntries(MEASURE_KEYS.map((key) => [key, run[key] ?? null])),
        shortF1: run.shortF1 ?? null,
        trainingSeconds: run.cost?.trainingSeconds ?? null,
        peakMegabytes: run.cost?.peakMegabytes ?? null,
        perplexityOver: unitOf(options) ?? null,
        scoredSplit: gold?.split ?? null,
        nextWordUas: gold?.baselines['next-word'] ?? null,
        previousWordUas: gold?.baselines['previous-word'] ?? null,
        rightBranchingF1: gold?.baselines['right-branching'] ?? null,
        leftBranchingF1: gold?.baselines['left-branching'] ?? null,
        upperBoundF1: gold?.baselines['upper-bound'] ?? null,
        collapse: run.collapse ?? null,
        error: run.error ?? null,
      };
    }),
  );
}
