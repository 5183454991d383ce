import { Option } from 'commander';
import { PLACEMENT_NAMES } from '../../src-shared/attachment/cases.ts';
import { METHOD_NAMES, type MethodName } from '../../src-shared/attachment/method.ts';
import { Methods } from '../../src-shared/attachment/methods.ts';
import { Report } from '../../src-shared/attachment/report.ts';
import { FOLDS, Study } from '../../src-shared/attachment/study.ts';
import { caseCountText } from '../../src-shared/attachment/wording.ts';
import type { AttachmentReport, Explanation } from '../../src-shared/contract/attachment.ts';
import { UserError } from '../../src-shared/errors.ts';
import { openCases } from '../api/attachment.ts';
import { spreadsheetRows } from '../files/spreadsheet.ts';
import { checkTarget, writeText } from '../files/write.ts';
import { readingOf, withReadingFlags } from './reading.ts';
import { repeated, wholeNumber, type CommandSet } from './session.ts';

interface Flags {
  method?: MethodName;
  explain?: string[];
  rules?: boolean;
  folds: number;
  output?: string;
}

/** The first column is text, and the others are numbers. */
function aligned(rows: string[][], indent = ''): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map(
    (row) =>
      indent + row.map((cell, at) => cell[at === 0 ? 'padEnd' : 'padStart'](widths[at])).join('  '),
  );
}

function describeScores({ train, test, scores }: AttachmentReport): string[] {
  const rows = scores.map(({ key, title, layerId, accuracy, interval, correct, scored }) => [
    layerId ? `layer ${title}` : key,
    accuracy?.toFixed(2) ?? '-',
    interval?.map((bound) => bound.toFixed(1)).join(' to ') ?? '-',
    `${correct}/${scored}`,
  ]);
  return [
    `Trained on ${train.name}: ${caseCountText(train)}`,
    `Tested on ${test.name}: ${caseCountText(test)}`,
    ...aligned([['', 'Accuracy', '95% interval', 'Right'], ...rows]),
  ];
}

function describeCase({ forms, keys, verdicts }: Explanation): string[] {
  return [
    `\n${forms.join(' ')} (counted as: ${keys.join(' ')})`,
    ...verdicts.flatMap(({ method, site, summary, table }) => [
      `  ${method}: ${PLACEMENT_NAMES[site]}. ${summary}`,
      ...(table ? aligned(table, '      ') : []),
    ]),
  ];
}

export const attachCommand: CommandSet = (program, session) => {
  const command = program
    .command('attach')
    .description('decide whether prepositional phrases belong to the verb or the noun')
    .argument('<train>', 'a tagged corpus, or a file of cases in the ppattach format')
    .argument('<test>', 'the same; the layers of a corpus in the workspace are scored too')
    .addOption(new Option('--method <name>', 'one method (default: all)').choices(METHOD_NAMES))
    .option('--explain <case>', 'say why, as for "eat pizza with fork"; repeatable', repeated)
    .option('--rules', 'list the rules that brill-resnik learns')
    .option(
      '--folds <count>',
      'parts in which shared cases are cross-validated; 1 does not hide them',
      wholeNumber(1, 20),
      FOLDS,
    )
    .option('-o, --output <file>', 'write each test case with its decisions, as CSV');
  withReadingFlags(command).action(async (trainName: string, testName: string, flags: Flags) => {
    const { method, output } = flags;
    if (output) checkTarget(output, [trainName, testName, session.workspacePath]);
    const open = () => session.open();
    const train = await openCases(open, trainName, 'train', readingOf(flags));
    const test = await openCases(open, testName, 'test', readingOf(flags));
    const study = new Study(new Methods(train), test, flags.folds);
    const needed = flags.rules ? 'brill-resnik' : method;
    if (needed && !study.names.includes(needed)) {
      throw new UserError(
        `${needed} learns from answers, and ${train.name} has none. Train on a corpus with trees, or use hindle-rooth.`,
      );
    }
    const names = method && [method];
    const explanations = flags.explain?.map((text) => study.explain(text, names));
    const report = new Report(study, test.layers(), names);
    const summary = report.summary();
    const rules = flags.rules ? report.rules() : undefined;
    if (output) await writeText(output, spreadsheetRows(report.rows(report.find({}))));
    for (const note of summary.notes) console.error(note);
    const { accuracy, correct, scored } = summary.scores[0];
    session.print(
      { ...(method && { method, accuracy, correct, scored }), ...summary, explanations, rules },
      [
        ...describeScores(summary),
        ...(explanations ?? []).flatMap(describeCase),
        ...(rules ? ['\nEvery case starts at the noun. Then, in order:'] : []),
        ...(rules ?? []).map(
          ({ text, mended, spoiled }, at) => `${at + 1}. ${text} (+${mended} −${spoiled})`,
        ),
      ].join('\n'),
    );
  });
};
