import type { ExperimentInfo, ExperimentReport } from '../../src-shared/contract/experiments.ts';
import { contrastsOf, effectOf } from '../../src-shared/experiments/effects.ts';
import { MODEL } from '../../src-shared/experiments/grid.ts';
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

export function describeProgress({ name, status, runs, done, failed }: ExperimentInfo): string {
  const failures = failed > 0 ? `, ${failed} failed` : '';
  return `${name}: ${status}, ${done} of ${counted(runs, 'run')} done${failures}`;
}

export function describeExperiment(report: ExperimentReport): string {
  const effects = effectsTable(tableOf(report));
  const failures = report.cells.flatMap(({ levels, corpus, runs }) => {
    const cell = `${describeLevels(report.factors, levels)} on ${report.corpora[corpus].name}`;
    return [...new Set(runs.flatMap(({ error }) => error ?? []))].map(
      (error) => `Failed: ${cell}. ${error}`,
    );
  });
  return [
    [describeProgress(report), report.outdated].filter(Boolean).join('. '),
    ...tablesOf(report).map((table) => aligned(resultsTable(table))),
    effects && aligned(effects),
    [describeProtocol(report), ...failures].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** The result under `--json`. */
export function experimentData(report: ExperimentReport) {
  const { name, status, runs, done, failed, outdated, version, plan, corpora } = report;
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
  const progress = { status, runs, done, failed, outdated };
  return { name, ...progress, version, seeds: plan.seeds, corpora, cells, effects };
}
