import { existsSync } from 'node:fs';
import {
  MOST_PARSES,
  type ChartParse,
  type ChartResult,
} from '../../src-shared/contract/grammars.ts';
import { probabilityText, shareText } from '../../src-shared/grammar/probability-text.ts';
import { GrammarWorkbench } from '../../src-shared/grammar/workbench.ts';
import { counted } from '../../src-shared/wording.ts';
import { learnedGrammar, readGrammarFile } from '../api/grammars.ts';
import { lookUpRun } from '../api/references.ts';
import { explainFileError } from '../files/file-error.ts';
import { wholeNumber, type CommandSet, type Session } from './session.ts';

interface Flags {
  best: number;
  rules?: boolean;
  cells?: boolean;
  encoding?: string;
}

function stepsOf({ rules = [], derivations = [] }: ChartParse): string[] {
  return [
    ...rules.map(({ rule, probability }) => `${rule} [${probability}]`),
    ...derivations.map(
      ({ logProbability, fragments }) =>
        `${probabilityText(logProbability)}  ${fragments.map(({ tree }) => tree).join(' ∘ ')}`,
    ),
  ];
}

function describeCells({ cells, words }: ChartResult): string[] {
  return (cells ?? []).map(({ start, end, entries, others }) => {
    const symbols = entries.map(({ symbol, logSum }) => `${symbol} ${probabilityText(logSum, 4)}`);
    const more = others > 0 ? `, and ${others} more` : '';
    return `[${start}:${end}] ${words.slice(start, end).join(' ')}: ${symbols.join(', ')}${more}`;
  });
}

function describe(result: ChartResult, flags: Flags): string {
  const { parses, total, noParse, hasMoreParses } = result;
  const listed = hasMoreParses
    ? `more than ${counted(parses.length, 'parse')} (--best lists others)`
    : counted(parses.length, 'parse');
  return [
    ...parses.flatMap((parse, index) => [
      `${index + 1}. ${probabilityText(parse.logProbability)} (${shareText(parse.share)})  ${parse.tree}`,
      ...(flags.rules ? stepsOf(parse).map((step) => `     ${step}`) : []),
    ]),
    total
      ? `Total ${probabilityText(total.logProbability)} over ${listed}`
      : `No parse. ${noParse}`,
    ...(flags.cells ? describeCells(result) : []),
  ].join('\n');
}

/** A file wins over a run's name. */
async function openGrammar(session: Session, name: string, { encoding }: Flags) {
  const mayBeRun = !existsSync(name) && existsSync(session.workspacePath);
  const run = mayBeRun && lookUpRun(session.open(), name);
  const { text } = await (run
    ? learnedGrammar(session.open(), run.id)
    : readGrammarFile({ path: name, name, answers: encoding ? { encoding } : {} }));
  try {
    return new GrammarWorkbench(text);
  } catch (error) {
    throw explainFileError(name, error);
  }
}

export const chartCommand: CommandSet = (program, session) => {
  program
    .command('chart')
    .description('parse a sentence with a probabilistic grammar, and rank its parses')
    .argument('<grammar>', 'a PCFG in NLTK’s notation, a small DOP corpus, or a run of pcfg')
    .argument('<sentence...>', 'words, with spaces between them')
    .option('--best <count>', 'how many parses to list', wholeNumber(1, MOST_PARSES), 20)
    .option('--rules', 'show each parse’s rules or, under DOP, its derivations')
    .option('--cells', 'show the filled chart')
    .option('--encoding <name>', 'the file’s encoding (default: utf-8)')
    .action(async (grammar: string, sentence: string[], flags: Flags) => {
      const workbench = await openGrammar(session, grammar, flags);
      const result = workbench.parse(sentence.join(' '), flags.best);
      for (const note of result.notes) console.error(note);
      session.print(result, describe(result, flags));
    });
};
