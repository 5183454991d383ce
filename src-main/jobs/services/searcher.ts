import type { TreeView } from '../../../src-shared/contract/comparison.ts';
import type { Search, SearchGroup, SearchResult } from '../../../src-shared/contract/listing.ts';
import { bracketMatcher, isTreePattern } from '../../../src-shared/query/match-brackets.ts';
import { compileQuery, type Matcher } from '../../../src-shared/query/matcher.ts';
import { isRequest } from '../../../src-shared/query/parse.ts';
import { BLANK, metadata, ROOT } from '../../../src-shared/treebank/sentence.ts';
import { spacedForms } from '../../../src-shared/treebank/surface.ts';
import { listLayers } from '../../store/layers.ts';
import { getSentence } from '../../store/sentence-lookup.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { ColumnCache } from './column-cache.ts';

/** The name `run` stands for the searched layer if a run made it, and else for the newest run. */
function matcherFor(
  workspace: Workspace,
  cache: ColumnCache,
  { corpusId, layerId }: TreeView,
  query: string,
) {
  const layers = listLayers(workspace, corpusId);
  const revision = cache.revisionOf(corpusId, ...layers.map(({ id }) => id));
  return cache.remember(['query', corpusId, layerId, query], revision, () => {
    const named = new Map(layers.map(({ id, name }) => [name, () => cache.columns(corpusId, id)]));
    const runs = layers.filter(({ kind }) => kind === 'run');
    const searched = layers.find(({ id }) => id === layerId);
    if (searched?.structure === 'bracket' && isTreePattern(query)) {
      return bracketMatcher(query, cache.columns(corpusId, layerId));
    }
    const run = runs.some(({ id }) => id === (searched?.baseLayerId ?? layerId))
      ? searched
      : runs.findLast(({ isOfExperiment }) => !isOfExperiment);
    if (run && !named.has('run')) named.set('run', () => cache.columns(corpusId, run.id));
    return compileQuery(query, cache.columns(corpusId, layerId), named);
  });
}

/** One search of one corpus. No match is stored, so a query with millions takes no memory. */
export class Searcher {
  readonly #workspace: Workspace;
  readonly #corpusId: number;
  readonly #search: Search;
  readonly #matcher: Matcher;
  readonly #readKey?: () => string | undefined;

  constructor(workspace: Workspace, cache: ColumnCache, view: TreeView, search: Search) {
    this.#workspace = workspace;
    this.#corpusId = view.corpusId;
    this.#search = search;
    this.#matcher = matcherFor(workspace, cache, view, search.query);
    this.#readKey = search.groupBy ? this.#matcher.keyReader(search.groupBy) : undefined;
  }

  /** The sentences that hold a wanted match, and how many there are. */
  count(among: number[]): { positions: number[]; matches: number; groups?: SearchGroup[] } {
    const sizes = new Map<string, number>();
    let matches = 0;
    const visit = () => {
      const group = this.#group();
      if (group !== undefined) sizes.set(group, (sizes.get(group) ?? 0) + 1);
      if (this.#isWanted(group)) matches++;
    };
    const positions = among.filter((position) => {
      const before = matches;
      this.#matcher.each(position, visit);
      return matches > before;
    });
    const groups = [...sizes]
      .map(([value, size]) => ({ value, matches: size }))
      .sort((a, b) => b.matches - a.matches);
    return { positions, matches, groups: this.#readKey && groups };
  }

  wordsIn(position: number): number[] {
    const words = new Set<number>();
    this.#matcher.each(position, (positions) => {
      if (!this.#isWanted(this.#group())) return;
      for (let index = 0; index < positions.length; index++) words.add(positions[index]);
    });
    words.delete(ROOT);
    return [...words];
  }

  *results(among: number[]): Generator<SearchResult> {
    const names = isRequest(this.#search.query) ? this.#matcher.nodes : undefined;
    for (const position of among) {
      const found: { words: number[]; group?: string }[] = [];
      this.#matcher.each(position, (positions) => {
        const group = this.#group();
        if (this.#isWanted(group)) found.push({ words: Array.from(positions), group });
      });
      if (found.length === 0) continue;
      const { sentence } = getSentence(this.#workspace, this.#corpusId, 'position', position);
      const forms = spacedForms(sentence);
      const text = (from: number, to?: number) => forms.slice(from, to).join('').trim();
      const id = metadata(sentence, 'sent_id') ?? null;
      for (const { words, group } of found.sort(
        (a, b) => Math.min(...a.words) - Math.min(...b.words),
      )) {
        const real = words.filter((word) => word !== ROOT);
        const [from, to] =
          real.length > 0 ? [Math.min(...real) - 1, Math.max(...real)] : [0, forms.length];
        const nodes = words.map((word, index) => ({
          name: names?.[index] ?? `word${index + 1}`,
          position: word,
          form: sentence.words[word - 1]?.form ?? '',
        }));
        yield {
          sentence: position + 1,
          id,
          left: text(0, from),
          match: text(from, to),
          right: text(to),
          nodes,
          group,
        };
      }
    }
  }

  /** One row for each match, with two columns for each node of a request. */
  *concordance(among: number[]): Generator<Record<string, string | number | null>> {
    const { query, groupBy } = this.#search;
    const hasNodes = isRequest(query) && this.#matcher.nodes.length > 0;
    for (const { nodes, group, ...line } of this.results(among)) {
      const row: Record<string, string | number | null> = line;
      for (const { name, form, position } of hasNodes ? nodes : []) {
        row[`${name} form`] = form;
        row[`${name} position`] = position;
      }
      if (groupBy) row[`group: ${groupBy}`] = group ?? null;
      yield row;
    }
  }

  #group(): string | undefined {
    return this.#readKey && (this.#readKey() ?? BLANK);
  }

  #isWanted(group?: string): boolean {
    return this.#search.group === undefined || this.#search.group === group;
  }
}
