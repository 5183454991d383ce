import { resolve } from 'node:path';
import type { SearchResult } from '../../src-shared/contract/listing.ts';
import { UserError } from '../../src-shared/errors.ts';
import { isTreePattern } from '../../src-shared/query/match-brackets.ts';
import { isRequest, parseRequest } from '../../src-shared/query/parse.ts';
import { counted } from '../../src-shared/wording.ts';
import { layerNamed, resolveCorpus } from '../api/references.ts';
import { resident } from '../api/residents.ts';
import { checkTarget } from '../files/write.ts';
import { readingOf, withReadingFlags } from './reading.ts';
import { wholeNumber, type CommandSet } from './session.ts';

/** More than anyone reads. A concordance file has no limit. */
const MOST_RESULTS = 100_000;
const CONTEXT_CHARACTERS = 36;

interface SearchFlags {
  layer?: string;
  groupBy?: string;
  limit?: number;
  output?: string;
}

function describeResult({ sentence, left, match, right }: SearchResult): string {
  const before = left.slice(-CONTEXT_CHARACTERS).padStart(CONTEXT_CHARACTERS);
  return `${String(sentence).padStart(6)}  ${before} [${match}] ${right.slice(0, CONTEXT_CHARACTERS)}`;
}

export const searchCommand: CommandSet = (program, session) => {
  withReadingFlags(program.command('search'))
    .description('find plain words, a request in Grew’s syntax, or phrases by label and dominance')
    .argument('<corpus>')
    .argument(
      '<query>',
      'such as: pattern { V -[obj]-> O; O [upos=PRON] }, or in brackets: VP < (NP << PP)',
    )
    .option('--layer <name>', 'the layer to search (default: gold, else the newest)')
    .option('--group-by <key>', 'count the matches by a feature, such as V.lemma')
    .option(
      '--limit <number>',
      'list only so many matches; all are counted',
      wholeNumber(0, MOST_RESULTS),
    )
    .option('-o, --output <file>', 'write every match to a concordance, as CSV')
    .action(async (text: string, query: string, flags: SearchFlags) => {
      if (query.trim() === '') throw new UserError('The query is empty. Give words or a pattern.');
      // Before the corpus is imported, which may take long.
      if (isRequest(query) && !isTreePattern(query)) parseRequest(query);
      const { output, groupBy } = flags;
      if (output) checkTarget(output, [text, session.workspacePath]);

      const { corpus, part, layer } = await resolveCorpus(session.open(), text, readingOf(flags));
      const usual =
        layer ??
        corpus.layers.find(({ kind }) => kind === 'gold') ??
        corpus.layers.findLast(({ isOfExperiment }) => !isOfExperiment);
      const view = {
        ...part,
        layerId: (flags.layer ? layerNamed(corpus, flags.layer) : usual)?.id,
      };
      const search = { query, groupBy };
      const reader = resident(session.open(), 'reader');
      const limit = flags.limit ?? (output || (groupBy && !program.opts().json) ? 0 : MOST_RESULTS);
      const found = await reader.ask('search', { view, search, limit });
      if (output)
        await reader.ask('writeConcordance', { view, listing: { search }, path: resolve(output) });

      const { matches, sentences, results, groups = [] } = found;
      const listed =
        limit > 0 && results.length < matches
          ? `; the first ${counted(results.length, 'is', 'are')} listed`
          : '';
      const lines = [
        ...results.map(describeResult),
        ...groups.map((group) => `${String(group.matches).padStart(8)}  ${group.value}`),
        `${counted(matches, 'match', 'matches')} in ${counted(sentences, 'sentence')}${listed}`,
        ...(output ? [`Wrote ${output}`] : []),
      ];
      session.print(found, lines.join('\n'));
    });
};
