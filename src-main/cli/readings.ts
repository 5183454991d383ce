import { LineError, UserError } from '../../src-shared/errors.ts';
import { UnknownWord } from '../../src-shared/semantics/additions.ts';
import { parseTerm } from '../../src-shared/semantics/parse.ts';
import { Semantics } from '../../src-shared/semantics/readings.ts';
import { reduce } from '../../src-shared/semantics/reduction.ts';
import { MOST_READINGS } from '../../src-shared/semantics/storage.ts';
import { readingsTex, readingsText, reductionText } from '../../src-shared/semantics/writing.ts';
import { counted } from '../../src-shared/wording.ts';
import { readGrammarFile } from '../api/grammars.ts';
import { englishGrammar } from '../api/readings.ts';
import { explainFileError } from '../files/file-error.ts';
import { checkTarget, writeText } from '../files/write.ts';
import { wholeNumber, type CommandSet } from './session.ts';

interface Flags {
  grammar?: string;
  encoding?: string;
  derivations?: boolean;
  reading?: number;
  output?: string;
  printGrammar?: boolean;
}

/** Those of four quantifiers. */
const MOST_DERIVED = 24;

async function grammarOf({ grammar, encoding }: Flags) {
  if (!grammar) return englishGrammar();
  return readGrammarFile({ path: grammar, name: grammar, answers: encoding ? { encoding } : {} });
}

function interpret(text: string, sentence: string, path?: string) {
  let semantics: Semantics | undefined;
  try {
    semantics = new Semantics(text);
    return semantics.interpret(sentence);
  } catch (error) {
    if (path && (!semantics || error instanceof LineError)) throw explainFileError(path, error);
    if (path || !(error instanceof UnknownWord)) throw error;
    throw new UserError(
      `${error.message} (--print-grammar gives a file to edit, and --grammar uses it.)`,
    );
  }
}

function derivedAmong(count: number, { reading, derivations, output }: Flags): number[] {
  if (reading && reading > count) {
    throw new UserError(`The sentence has only ${counted(count, 'reading')}.`);
  }
  if (reading) return [reading - 1];
  if (!derivations && !output) return [];
  if (count > MOST_DERIVED) {
    console.error(
      `Only the first ${MOST_DERIVED} readings are derived. --reading chooses another.`,
    );
  }
  return [...Array(Math.min(count, MOST_DERIVED)).keys()];
}

export const readingCommands: CommandSet = (program, session) => {
  program
    .command('readings')
    .description('list the logical forms of a sentence, with every scope of its quantifiers')
    .argument('[sentence...]', 'such as "Every student takes a course."')
    .option('--grammar <file>', 'a grammar with meanings (default: the English one that ships)')
    .option('--encoding <name>', 'its encoding (default: utf-8)')
    .option('--print-grammar', 'print the grammar, to save and edit')
    .option('--derivations', 'show the logical form and the store at each node')
    .option('--reading <number>', 'derive only this reading', wholeNumber(1, MOST_READINGS))
    .option('-o, --output <file>', 'write readings and derivations: LaTeX for .tex, else text')
    .action(async (sentence: string[], flags: Flags) => {
      const { grammar, output } = flags;
      if (output) checkTarget(output, [session.workspacePath, ...(grammar ? [grammar] : [])]);
      const { text } = await grammarOf(flags);
      if (flags.printGrammar) return session.print({ grammar: text }, text.trimEnd());
      const found = interpret(text, sentence.join(' '), grammar);
      const derived = derivedAmong(found.readings.length, flags);
      if (output) {
        const isTex = /\.tex$/i.test(output);
        await writeText(output, [
          isTex ? readingsTex(found, derived) : `${readingsText(found, derived)}\n`,
        ]);
      }
      const shown = output ? [] : derived;
      const readings = found.readings.map((reading, at) => ({
        ...reading,
        derivation: shown.includes(at) ? found.derivation(at).shown : undefined,
      }));
      session.print(
        { words: found.words, parses: found.parses, readings },
        readingsText(found, shown),
      );
    });

  program
    .command('reduce')
    .description('beta-reduce a lambda term, step by step')
    .argument('<term...>', 'in ASCII or Unicode, such as "(\\x.scream(x))(Frank)"')
    .action((term: string[]) => {
      const reduction = reduce(parseTerm(term.join(' ')));
      if (reduction.problem) throw new UserError(reduction.problem);
      session.print(reduction, reductionText(reduction));
    });
};
