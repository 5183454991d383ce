import { percentage, type InducedCategory, type Tally } from '../../src-shared/contract/insight.ts';
import { counted } from '../../src-shared/wording.ts';
import { surveyorFor } from '../api/insight.ts';
import { resolveRun } from '../api/references.ts';
import { wholeNumber, type CommandSet } from './session.ts';

/** Of each list, where all categories are shown. */
const BRIEFLY = 4;

interface Flags {
  example?: string;
  gold?: string;
  limit: number;
}

function describe(
  { name, kind, count, atTop, rules, examples, gold }: InducedCategory,
  most?: number,
) {
  const line = <Item>(title: string, items: Item[], text: (item: Item) => string) =>
    items.length > 0 ? [`  ${title.padEnd(10)}${items.slice(0, most).map(text).join(' | ')}`] : [];
  const share = ({ text, count: own }: Tally) => `${text} ${percentage(own / count)}`;
  const top = atTop >= 0.005 ? `, tops ${percentage(atTop)} of sentences` : '';
  return [
    `${name}: ${counted(count, kind)}${top}`,
    ...line('Rules', rules, (rule) => `${rule.children.join(' ')} ${percentage(rule.probability)}`),
    ...line('Commonest', examples, (example) => `${example.text} (${example.count})`),
    ...line(kind === 'word' ? 'Tags' : 'In gold', gold, share),
  ].join('\n');
}

export const categoriesCommand: CommandSet = (program, session) => {
  program
    .command('categories')
    .description('show the categories that a PCFG induced, or one of them with its sentences')
    .argument('<run>')
    .argument('[category]', 'such as X3 (of phrases) or T12 (of words)')
    .option('--example <text>', 'list only its sentences with this phrase or word')
    .option('--gold <label>', 'list only its sentences with this gold label or tag')
    .option('--limit <n>', 'list at most this many sentences', wholeNumber(1, 100_000), 20)
    .action(async (text: string, typed: string | undefined, flags: Flags) => {
      const backend = session.open();
      const runId = resolveRun(backend, text).id;
      const surveyor = await surveyorFor(backend, runId);
      const overview = await surveyor.ask('categories', { runId });
      const basis = `Counted in ${counted(overview.sentences, 'sentence')} that the run parsed.`;
      if (typed === undefined) {
        const blocks = overview.categories.map((category) => describe(category, BRIEFLY));
        return session.print(overview, [...blocks, basis].join('\n\n'));
      }
      const name = typed.toUpperCase();
      const query = { ...flags, runId, category: name, example: flags.example?.toLowerCase() };
      const { total, shown } = await surveyor.ask('occurrences', query);
      const category = overview.categories.find((each) => each.name === name) as InducedCategory;
      const lines = shown.map(
        ({ position, before, text, after }) =>
          `${`${position + 1}`.padStart(7)}  ${`${before} [${text}] ${after}`.trim()}`,
      );
      const listed = [
        `${shown.length} of ${counted(total, 'place')}, by sentence number:`,
        ...lines,
      ];
      session.print(
        { ...category, total, occurrences: shown },
        [describe(category), listed.join('\n'), basis].join('\n\n'),
      );
    });
};
