import type { ExperimentReport } from '../contract/experiments.ts';
import { TEX_CLOSING, texOpening, texText } from '../formats/tex.ts';
import { describeTableProtocol, lectureTable } from './lecture-table.ts';
import { tableOf, tablesOf } from './rows.ts';
import { describeProtocol, effectsTable, resultsTable, type TextTable } from './tables.ts';

const SYMBOLS: Record<string, string> = { '→': '$\\rightarrow$', '±': '$\\pm$' };

const words = (text: string) =>
  text
    .split(/([→±])/)
    .map((piece) => SYMBOLS[piece] ?? (piece && texText(piece)))
    .join('');

/** We wrote these ourselves, so they stay free of escapes, for those who edit the table. */
const figures = (text: string) =>
  text
    .replace(/-(?=\d)/g, () => '$-$')
    .replace(/[→±]/g, (symbol) => SYMBOLS[symbol])
    .replaceAll('<', () => '$<$')
    .replaceAll('%', '\\%')
    .replaceAll('–', '--')
    .replaceAll('  ', '\\enspace{}');

function tabular(
  { title, head, body, foot, names }: TextTable,
  note: string,
  noteWidth = '11cm',
): string[] {
  const line = (cells: string[]) =>
    `${cells.map((cell, column) => (column < names ? words : figures)(cell)).join(' & ')} \\\\`;
  return [
    '\\begin{results}',
    `\\begin{tabular}{@{}${'l'.repeat(names)}${'r'.repeat(head.length - names)}@{}}`,
    `\\multicolumn{${head.length}}{@{}l@{}}{\\bfseries ${words(title)}} \\\\`,
    '\\toprule',
    line(head),
    '\\midrule',
    ...body.map(line),
    ...(foot.length > 0 ? ['\\midrule', ...foot.map(line)] : []),
    '\\bottomrule',
    `\\multicolumn{${head.length}}{@{}p{${noteWidth}}@{}}{\\footnotesize ${words(note)}} \\\\`,
    '\\end{tabular}',
    '\\end{results}\n',
  ];
}

function gridTables(report: ExperimentReport): string[] {
  const effects = effectsTable(tableOf(report));
  const paired = 'Runs are paired by seed, corpus and the other factors.';
  return [
    ...tablesOf(report).flatMap((table) => tabular(resultsTable(table), describeProtocol(report))),
    ...(effects ? tabular(effects, paired) : []),
  ];
}

/** A whole document, with each table on a page of its own. The tables need only booktabs. */
export function experimentTex(report: ExperimentReport): string {
  return [
    texOpening('results', ['\\usepackage{booktabs}', '\\newenvironment{results}{}{}']),
    ...(report.plan.isTable
      ? tabular(lectureTable(report), describeTableProtocol(report).join(' '), '21cm')
      : gridTables(report)),
    TEX_CLOSING,
  ].join('\n');
}
