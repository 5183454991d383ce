import { SHORT_SENTENCE } from '../contract/corpora.ts';
import type { CellRun, ExperimentReport } from '../contract/experiments.ts';
import { BRACKET_PROTOCOLS } from '../scoring/parseval.ts';
import { mean } from '../sums.ts';
import { counted } from '../wording.ts';
import { BASELINE_MODELS, CONSENSUS, LECTURE, UPPER_BOUND } from './lecture.ts';
import { variance } from './statistics.ts';
import { ABSENT, scoredPart, type TextTable } from './tables.ts';

export interface OverSeeds {
  mean: number;
  /** Both are absent for a single run. */
  spread?: number;
  best?: number;
}

export interface ModelRow {
  name: string;
  title: string;
  kind: 'baseline' | 'model' | 'consensus' | 'bound';
  runs: CellRun[];
  short?: OverSeeds;
  all?: OverSeeds;
  /** The mean of its runs. */
  trainingSeconds?: number;
  /** The most of any run. */
  peakMegabytes?: number;
}

function overSeeds(given: (number | undefined)[]): OverSeeds | undefined {
  const values = given.filter((value) => value !== undefined);
  if (values.length < 2) return values.length === 0 ? undefined : { mean: values[0] };
  return { mean: mean(values), spread: variance(values) ** 0.5, best: Math.max(...values) };
}

function rowOf(facts: Pick<ModelRow, 'name' | 'title' | 'kind'>, runs: CellRun[]): ModelRow {
  const costs = facts.kind === 'model' ? runs.flatMap(({ cost }) => cost ?? []) : [];
  return {
    ...facts,
    runs,
    short: overSeeds(runs.map(({ shortF1 }) => shortF1)),
    all: overSeeds(runs.map(({ f1 }) => f1)),
    ...(costs.length > 0 && {
      trainingSeconds: mean(costs.map(({ trainingSeconds }) => trainingSeconds)),
      peakMegabytes: Math.max(...costs.map(({ peakMegabytes }) => peakMegabytes)),
    }),
  };
}

/** The baselines, the models, their consensus and the upper bound. */
export function modelRows({ cells, factors, corpora, consensus }: ExperimentReport): ModelRow[] {
  const rows = cells.map(({ model, runs }) => {
    const label = factors[0].levels.find(({ value }) => value === model)?.label ?? model;
    const title = label.replace(/^Baseline: (.)/, (_, first: string) => first.toUpperCase());
    const kind = BASELINE_MODELS.includes(model) ? 'baseline' : 'model';
    return rowOf({ name: model, title, kind }, runs);
  });
  if (rows.filter(({ kind }) => kind === 'model').length > 1) {
    rows.push(rowOf({ name: CONSENSUS, title: 'Consensus', kind: 'consensus' }, consensus));
  }
  const { gold } = corpora[0];
  const bound: ModelRow = {
    ...rowOf({ name: UPPER_BOUND, title: 'Upper bound', kind: 'bound' }, []),
    short: overSeeds([gold?.short?.baselines[UPPER_BOUND]]),
    all: overSeeds([gold?.baselines[UPPER_BOUND]]),
  };
  return [...rows, bound];
}

/** Why a row stands for fewer runs than it should. */
export function shortfallOf({ runs }: ModelRow): string | undefined {
  const count = (is: (run: CellRun) => unknown) => runs.filter(is).length;
  const [done, failed] = [count(({ status }) => status === 'done'), count(({ error }) => error)];
  if (failed > 0) return failed === runs.length ? 'failed' : `${failed} of ${runs.length} failed`;
  return done < runs.length ? `${done} of ${runs.length} done` : undefined;
}

const figure = (value?: number) => value?.toFixed(1) ?? ABSENT;

const withSpread = (score?: OverSeeds) =>
  figure(score?.mean) + (score?.spread === undefined ? '' : ` ± ${figure(score.spread)}`);

function duration(seconds?: number): string {
  if (seconds === undefined) return ABSENT;
  if (seconds >= 90) return `${(seconds / 60).toFixed(1)} min`;
  return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
}

/** A row's columns as text, in the order in which every form of the table has them. */
export function figuresOf({ name, short, all, trainingSeconds, peakMegabytes }: ModelRow) {
  const lecture = LECTURE[name] ?? {};
  return {
    short: withSpread(short),
    shortBest: figure(short?.best),
    all: withSpread(all),
    allBest: figure(all?.best),
    training: duration(trainingSeconds),
    memory: peakMegabytes === undefined ? ABSENT : `${Math.round(peakMegabytes)} MB`,
    lectureShort: lecture.short ?? ABSENT,
    lectureAll: (lecture.all ?? ABSENT) + (lecture.best ? ` (${lecture.best})` : ''),
  };
}

export const SHORT_HEAD = `Up to ${SHORT_SENTENCE} words`;

export function lectureTable(report: ExperimentReport): TextTable {
  const lines = modelRows(report).map((row) => {
    const shortfall = shortfallOf(row);
    return [row.title + (shortfall ? ` (${shortfall})` : ''), ...Object.values(figuresOf(row))];
  });
  return {
    title: `Unlabelled F1 on ${scoredPart(report.corpora[0])}`,
    names: 1,
    head: [
      ...['Model', SHORT_HEAD, 'Best', 'All lengths', 'Best', 'Training', 'Memory'],
      ...['Lecture: WSJ10', 'Lecture: all (best)'],
    ],
    body: lines.slice(0, -1),
    foot: lines.slice(-1),
  };
}

/** What the figures mean, in paragraphs. */
export function describeTableProtocol(report: ExperimentReport): string[] {
  const { plan, consensus } = report;
  const [corpus] = report.corpora;
  const { gold } = corpus;
  const models = modelRows(report).filter(({ kind }) => kind === 'model');
  const settings = Object.entries(plan.set).map(([key, value]) => `${key}=${value}`);
  const size =
    gold &&
    ` (${counted(gold.sentences, 'sentence')}, ${(gold.short?.sentences ?? 0).toLocaleString('en-US')}` +
      ` of them of at most ${SHORT_SENTENCE} words without punctuation)`;
  const paragraphs = [
    [
      `Trained on ${corpus.train} without its trees, with default options${settings.length > 0 ? ` but for ${settings.join(', ')}` : ''},`,
      `and scored on ${scoredPart(corpus)}${size ?? ''}.`,
      corpus.hasImpliedGold &&
        'Gold holds dependencies, so its brackets are those that they imply.',
      `F1 is a corpus average: ${BRACKET_PROTOCOLS.induction}.`,
      'Both lengths are of the same parses. The upper bound is the best binary tree.',
    ],
    [
      plan.seeds > 1
        ? `Mean ± standard deviation over ${plan.seeds} seeds; the best seed is picked by its score. A model whose training is not random runs once.`
        : 'One seed.',
      models.length > 1 &&
        'In the consensus, all the models of one seed vote, whatever their scores, and no baseline.',
      consensus.some(({ voters = Infinity }) => voters < models.length) &&
        'A run that failed has no vote.',
      'Training is the mean processor time without parsing; memory is the most that a run held.',
    ],
    [
      'The lecture’s figures (CSC485, Statistics and Parsing) are from the full Penn Treebank,',
      'under their authors’ protocols, and are not comparable with these.',
      models.length > 0 &&
        plan.set.preset !== 'published' &&
        'By default most models here add to their published form: they read punctuation, and some have priors or a preferred direction of branching.',
    ],
  ];
  return paragraphs.map((sentences) => sentences.filter(Boolean).join(' '));
}

/** An underscore inside a word means nothing to Markdown. */
const MARKUP = /[\\`*[\]<>|&~]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu;
const escaped = (text: string) => text.replace(MARKUP, '\\$&').replace(/\s+/g, ' ');

/** The table and its protocol. Its columns line up, so a terminal shows it as well. */
export function lectureMarkdown(report: ExperimentReport): string {
  const { title, head, body, foot } = lectureTable(report);
  const rows = [head, ...body, ...foot].map((row) => row.map(escaped));
  const widths = head.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const rule = widths.map((width, column) => '-'.repeat(width - 1) + (column > 0 ? ':' : '-'));
  const line = (row: string[]) =>
    `| ${row.map((cell, at) => cell[at > 0 ? 'padStart' : 'padEnd'](widths[at])).join(' | ')} |`;
  const table = rows.toSpliced(1, 0, rule).map(line).join('\n');
  return [`${escaped(title)}:`, table, ...describeTableProtocol(report).map(escaped)].join('\n\n');
}

/** One record for each run, for each seed's consensus, and for the upper bound. */
export function lectureRecords(report: ExperimentReport) {
  const [corpus] = report.corpora;
  return modelRows(report).flatMap(({ name, kind, runs, short, all }) => {
    const lecture = LECTURE[name] ?? {};
    const own: Partial<CellRun>[] =
      kind === 'bound' ? [{ shortF1: short?.mean, f1: all?.mean }] : runs;
    return own.map((run) => ({
      train: corpus.train,
      scored: scoredPart(corpus),
      model: name,
      kind,
      seed: run.seed ?? null,
      run: run.name ?? null,
      status: run.status ?? null,
      shortF1: run.shortF1 ?? null,
      f1: run.f1 ?? null,
      trainingSeconds: run.cost?.trainingSeconds ?? null,
      peakMegabytes: run.cost?.peakMegabytes ?? null,
      lectureFullTreebankShortF1: lecture.short ?? null,
      lectureFullTreebankF1: lecture.all ?? null,
      lectureFullTreebankBestF1: lecture.best ?? null,
      error: run.error ?? null,
    }));
  });
}
