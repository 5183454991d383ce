import type { ClassInfo } from '../../src-shared/contract/priors.ts';
import { UserError } from '../../src-shared/errors.ts';
import { describeTraits } from '../../src-shared/priors/rule-wording.ts';
import { appliesTo, formatRule, parseRules } from '../../src-shared/priors/rules.ts';
import { startFindingClasses, startReadingPriors } from '../api/priors.ts';
import { resolveCorpus, resolveRun } from '../api/references.ts';
import { categoriesCommand } from './categories.ts';
import { readingOf, withReadingFlags } from './reading.ts';
import { readSettings } from './runs.ts';
import { repeated, type CommandSet } from './session.ts';

const EXAMPLES = 8;

/** Classes with one tag are one to the model, so they stand together. */
function classTable(classes: ClassInfo[]): string {
  const row = (tag: string, kind: string, words: unknown, uses: unknown, examples: string) =>
    `${tag.padEnd(7)}${kind.padEnd(9)}${`${words}`.padStart(7)}${`${uses}`.padStart(8)}  ${examples}`;
  const merged = Map.groupBy(classes, ({ named, guess }) => named?.tag ?? guess);
  const rows = [...merged].flatMap(([tag, members]) =>
    members.map(({ named, isSpread, isFunction, words, occurrences, examples }) =>
      row(
        named || isSpread ? tag : `${tag}?`,
        isFunction ? 'function' : 'content',
        words,
        occurrences,
        examples.slice(0, EXAMPLES).join(', '),
      ),
    ),
  );
  return [row('Tag', 'Kind', 'Words', 'Uses', 'Commonest words'), ...rows].join('\n');
}

export const priorCommands: CommandSet = (program, session) => {
  withReadingFlags(program.command('classes'))
    .description('show the word classes that training finds where words have no tags')
    .argument('<corpus>', 'a file, or NAME[@SPLIT] in the workspace')
    .option(
      '--set <key=value>',
      'as for induce: classes="the=DET; went=VERB", tags=ignore',
      repeated,
    )
    .action(async (text: string, flags: { set?: string[] }) => {
      const backend = session.open();
      const { corpus, part } = await resolveCorpus(backend, text, readingOf(flags));
      const classes = await startFindingClasses(backend, part, readSettings(flags.set)).result;
      if (classes.length === 0) {
        throw new UserError(
          `${corpus.name} has tags. To find classes all the same, add --set tags=ignore.`,
        );
      }
      const hint = `? marks a guess. Name a class by one of its words, here and for induce: --set classes="WORD=TAG; WORD=TAG"`;
      session.print({ classes }, `${classTable(classes)}\n\n${hint}`);
    });

  program
    .command('priors')
    .description('show the rules and the word classes that a run used')
    .argument('<run>')
    .action(async (text: string) => {
      const backend = session.open();
      const { rules, traits, classes } = await startReadingPriors(
        backend,
        resolveRun(backend, text).id,
      ).result;
      const used = parseRules(rules).filter((rule) => appliesTo(rule, traits) && rule.weight !== 0);
      const lines = [`# ${describeTraits(traits).join(', ')}`, ...used.map(formatRule)];
      if (classes.length > 0) lines.push('', classTable(classes));
      session.print({ traits, rules: used, classes }, lines.join('\n'));
    });

  categoriesCommand(program, session);
};
