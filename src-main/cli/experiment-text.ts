import type { ExperimentInfo, ExperimentReport } from '../../src-shared/contract/experiments.ts';
import { contrastsOf, effectOf } from '../../src-shared/experiments/effects.ts';
import { MODEL } from '../../src-shared/experiments/grid.ts';
import { lectureMarkdown, modelRows } from '../../src-shared/experiments/lecture-table.ts';
import { describeLevels, summaryOf, tableOf, tablesOf } from '../../src-shared/experiments/rows.ts';
import {
  describeProtocol,
  effectsTable,
  resultsTable,
  type TextTable,
} from '../../src-shared/experiments/tables.ts';
import { counted } from '../../src-shared/wording.ts';

function aligned({ title, head, body, foot, names }: TextTable): string {
  const rows = [head, ...body, ...foot];
  const widths = head.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (row: string[]) =>
    row.map((cell, column) => cell[column < names ? 'padEnd' : 'padStart'](widths[column]));
  return [title, ...rows.map((row) => `  ${line(row).join('   ')}`.trimEnd())].join('\n');
}

export function describeProgress({
  name,
  status,
  runs,
  done,
  failed,
  queue,
}: ExperimentInfo): string {
  const failures = failed > 0 ? `, ${failed} failed` : '';
  return `${name}: ${status}, ${done} of ${counted(runs, 'run')} done${failures}${queue ? `; on Slurm: ${queue}` : ''}`;
}

export function describeExperiment(report: ExperimentReport, written: string[]): string {
  const failures = report.cells.flatMap(({ levels, corpus, runs }) => {
    const cell = `${describeLevels(report.factors, levels)} on ${report.corpora[corpus].name}`;
    return [...new Set(runs.flatMap(({ error }) => error ?? []))].map(
      (error) => `Failed: ${cell}. ${error}`,
    );
  });
  const progress = [describeProgress(report), report.outdated].filter(Boolean).join('. ');
  const paragraphs = (...parts: (string | undefined)[]) => parts.filter(Boolean).join('\n\n');
  if (report.plan.isTable) {
    // A finished table is Markdown and nothing else, ready to be pasted.
    const news = report.status !== 'finished' || report.outdated ? progress : undefined;
    return paragraphs(news, lectureMarkdown(report), [...failures, ...written].join('\n'));
  }
  const effects = effectsTable(tableOf(report));
  return paragraphs(
    progress,
    ...tablesOf(report).map((table) => aligned(resultsTable(table))),
    effects && aligned(effects),
    [describeProtocol(report), ...failures, ...written].join('\n'),
  );
}

/** The result under `--json`. */
export function experimentData(report: ExperimentReport) {
  const { name, status, runs, done, failed, outdated, version, plan, corpora } = report;
  const facts = {
    name,
    status,
    runs,
    done,
    failed,
    queue: report.queue,
    outdated,
    version,
    seeds: plan.seeds,
    corpora,
  };
  if (plan.isTable) return { ...facts, rows: modelRows(report) };
  const whole = tableOf(report);
  const cells = corpora.flatMap((corpus, index) => {
    const { rows, measures } = tableOf(report, index);
    return rows.map((row) => {
      const [cell] = row.cells;
      return {
        ...cell,
        corpus: corpus.name,
        options: MODEL in cell.levels ? { model: cell.model, ...cell.options } : cell.options,
        summary: Object.fromEntries(measures.map((key) => [key, summaryOf(row, key)])),
      };
    });
  });
  const effects = contrastsOf(report.factors).map((contrast) => ({
    factor: contrast.factor.key,
    from: contrast.factor.levels[0].value,
    to: contrast.level.value,
    start: contrast.start?.value,
    ...Object.fromEntries(whole.measures.map((key) => [key, effectOf(whole.cells, contrast, key)])),
  }));
  return { ...facts, cells, effects };
}
