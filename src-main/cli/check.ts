import { MAX_SEED } from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
import { counted, quoted } from '../../src-shared/wording.ts';
import { describeSuspects, startCheck } from '../api/checks.ts';
import { layerNamed, resolveCorpus } from '../api/references.ts';
import { spreadsheetRows } from '../files/spreadsheet.ts';
import { checkTarget, writeText } from '../files/write.ts';
import { readingOf, withReadingFlags } from './reading.ts';
import { wholeNumber, type CommandSet } from './session.ts';

type Suspect = ReturnType<typeof describeSuspects>[number];

interface CheckFlags {
  layer?: string;
  limit: number;
  seed: number;
  output?: string;
}

function describeSuspect(each: Suspect): string {
  const word = (form: string, position: number) =>
    position ? `${quoted(form)} (${position})` : form;
  return (
    `${String(each.rank).padStart(4)}  sentence ${each.sentence}${each.id ? ` (${each.id})` : ''}:` +
    ` ${word(each.form, each.word)} depends on ${word(each.headForm, each.head)};` +
    ` suggested: ${word(each.suggestedForm, each.suggestedHead)}, ${Math.floor(100 * each.confidence)}%`
  );
}

export const checkCommand: CommandSet = (program, session) => {
  withReadingFlags(program.command('check'))
    .description('rank the arcs of a treebank that are likely to be annotation errors')
    .argument('<corpus>')
    .option('--layer <name>', 'the layer to check, with its corrections (default: gold)')
    .option('--limit <number>', 'list only so many suspects', wholeNumber(0, 1_000_000), 100)
    .option('--seed <number>', 'the seed of all randomness', wholeNumber(0, MAX_SEED), 1)
    .option('-o, --output <file>', 'write every suspect here, as CSV')
    .action(async (text: string, flags: CheckFlags) => {
      const { output, limit, seed } = flags;
      if (output) checkTarget(output, [text, session.workspacePath]);
      const backend = session.open();
      const { corpus, part, layer: named } = await resolveCorpus(backend, text, readingOf(flags));
      const layer = flags.layer
        ? layerNamed(corpus, flags.layer)
        : (named ?? corpus.layers.find(({ kind }) => kind === 'gold'));
      if (!layer)
        throw new UserError(`${corpus.name} has no gold trees. Name a layer with --layer.`);

      const result = await (await startCheck(backend, { ...part, layerId: layer.id, seed })).result;
      const all = describeSuspects(backend, layer.id, output ? Infinity : limit);
      if (output) await writeText(output, spreadsheetRows(all));
      const results = all.slice(0, limit);
      const { suspects, sentences, broken } = result;
      const summary =
        `${counted(suspects, 'suspect arc')} in ${counted(sentences, 'tree')}` +
        (results.length < suspects
          ? `; the first ${counted(results.length, 'is', 'are')} listed`
          : '') +
        (broken > 0 ? `; ${counted(broken, 'broken tree')} left out` : '');
      const lines = [
        ...results.map(describeSuspect),
        summary,
        ...(output ? [`Wrote ${output}`] : []),
      ];
      session.print({ ...result, results }, lines.join('\n'));
    });
};
