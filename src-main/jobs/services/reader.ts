import type {
  Analysis,
  BracketAnalysis,
  Rival,
  TreeView,
} from '../../../src-shared/contract/comparison.ts';
import type {
  Listing,
  Search,
  SearchResult,
  SentenceOrder,
} from '../../../src-shared/contract/listing.ts';
import type { Inventory } from '../../../src-shared/contract/trees.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { pairedBootstrap, pairedF1Bootstrap } from '../../../src-shared/scoring/bootstrap.ts';
import { allBreakdowns, facetFinder } from '../../../src-shared/scoring/breakdowns.ts';
import { bracketsIn } from '../../../src-shared/treebank/bracket-columns.ts';
import { bareLabel, spansOf } from '../../../src-shared/treebank/bracket-tree.ts';
import type { Column, Columns } from '../../../src-shared/treebank/columns.ts';
import { UNLABELLED } from '../../../src-shared/treebank/dependency-tree.ts';
import { BLANK } from '../../../src-shared/treebank/sentence.ts';
import { spreadsheetRows } from '../../files/spreadsheet.ts';
import { writeText } from '../../files/write.ts';
import { goldIdOf } from '../../store/layers.ts';
import { sampledSentences } from '../../store/samples.ts';
import type { Workspace } from '../../store/workspace.ts';
import { ColumnCache } from './column-cache.ts';
import { Searcher } from './searcher.ts';
import { sentenceOrder } from './sentence-order.ts';
import { drawSample } from './worth-checking.ts';

const MOST_COMPLETIONS = 1000;
/** The labels that any induced tree has. */
const GIVEN_LABELS = [BLANK, UNLABELLED, 'root', 'punct'];

interface Listed {
  view: TreeView;
  listing: Listing;
}

function commonestFirst({ ids, strings }: Column): string[] {
  const counts = new Int32Array(strings.length);
  for (let at = 0; at < ids.length; at++) counts[ids[at]]++;
  const order = [...strings.keys()]
    .slice(1)
    .sort((first, second) => counts[second] - counts[first]);
  return order.slice(0, MOST_COMPLETIONS).map((id) => strings[id]);
}

/** Enough sentences to show every label that anyone would want completed. */
const LABEL_SAMPLE = 2000;

function phraseLabels(columns: Columns): string[] {
  const { ids } = columns('brackets');
  const trees = bracketsIn(columns);
  const labels = [...ids.keys()]
    .filter((position) => ids[position] > 0)
    .slice(0, LABEL_SAMPLE)
    .flatMap((position) => trees(position) ?? [])
    .flatMap(spansOf)
    .flatMap(({ label }) => [bareLabel(label), label.replace(/([-=]\d+)+$/, '')]);
  const groups = [...Map.groupBy(labels.filter(Boolean), (label) => label)];
  return groups
    .sort(([, first], [, second]) => second.length - first.length)
    .map(([label]) => label);
}

/** Everything that reads a whole corpus: sorting, comparison and search. */
export function reader(workspace: Workspace) {
  const cache = new ColumnCache(workspace);
  const searcherFor = (view: TreeView, search: Search) =>
    new Searcher(workspace, cache, view, search);

  function comparisonOf(view: TreeView) {
    const comparison = cache.comparison(view);
    if (!comparison) throw new UserError('Choose two layers to compare.');
    return comparison;
  }

  function bracketsOf(view: TreeView) {
    const comparison = cache.brackets(view);
    if (!comparison) throw new UserError('Choose two layers to compare, one of them of brackets.');
    return comparison;
  }

  function bracketDifference(view: TreeView, rival: Rival) {
    if (typeof rival !== 'number') throw new UserError('That baseline makes no brackets.');
    const other = cache.brackets({ ...view, layerId: rival, protocol: bracketsOf(view).protocol });
    // A rival without labels is met without them.
    const own = bracketsOf({ ...view, protocol: other?.protocol });
    const pairs = own.sentences.flatMap((ours, position) => {
      const theirs = other?.sentences[position];
      return ours && theirs ? [[ours.tally, theirs.tally] as const] : [];
    });
    return pairs.length > 0 ? pairedF1Bootstrap(pairs) : null;
  }

  /** All conditions but the search. */
  function narrowed({ view, listing }: Listed): SentenceOrder {
    const positions = sentenceOrder(workspace, cache, view, listing);
    const { facet, bracketFacet } = listing;
    const brackets = bracketFacet && cache.brackets(view);
    const find = brackets
      ? (position: number) => brackets.find(bracketFacet, position)
      : facet && facetFinder(comparisonOf(view), facet);
    if (!find) return { positions };
    const counts = positions.map((position) => find(position).length);
    return {
      positions: positions.filter((_, index) => counts[index] > 0),
      matches: counts.reduce((sum, count) => sum + count, 0),
    };
  }

  return {
    prepare({ corpusId, layerId }: TreeView): null {
      for (const id of [goldIdOf(workspace, corpusId), layerId])
        cache.columns(corpusId, id)('head');
      return null;
    },

    order({ view, listing }: Listed): SentenceOrder {
      const searcher = listing.search && searcherFor(view, listing.search);
      const order = narrowed({ view, listing });
      return searcher?.count(order.positions) ?? order;
    },

    drawSample({ corpusId, layerId }: { corpusId: number; layerId: number }) {
      const drawn = sampledSentences(workspace, layerId).map(({ position }) => position);
      return drawSample(cache.columns(corpusId, layerId), drawn);
    },

    highlights({ view, listing, positions }: Listed & { positions: number[] }) {
      const { search, facet, bracketFacet } = listing;
      const brackets = bracketFacet && cache.brackets(view);
      const searcher = search && searcherFor(view, search);
      const wordsIn = brackets
        ? (position: number) => brackets.wordsIn(bracketFacet, position)
        : facet && facetFinder(comparisonOf(view), facet);
      return positions.map((position) => searcher?.wordsIn(position) ?? wordsIn?.(position) ?? []);
    },

    /** The count of all matches, and the first `limit` of them. */
    search({ view, search, limit }: { view: TreeView; search: Search; limit: number }) {
      const searcher = searcherFor(view, search);
      const { positions, ...counts } = searcher.count(narrowed({ view, listing: {} }).positions);
      const results: SearchResult[] = [];
      for (const result of limit > 0 ? searcher.results(positions) : []) {
        if (results.push(result) === limit) break;
      }
      return { ...counts, sentences: positions.length, results };
    },

    async writeConcordance({ view, listing, path }: Listed & { path: string }) {
      if (!listing.search) throw new UserError('A concordance needs a search.');
      const rows = searcherFor(view, listing.search).concordance(
        narrowed({ view, listing }).positions,
      );
      await writeText(path, spreadsheetRows(rows));
    },

    analysis({ view }: { view: TreeView }): Analysis {
      const comparison = comparisonOf(view);
      const isLabelled = [comparison.layer, comparison.reference].every((columns) =>
        columns('deprel').strings.some((label) => !GIVEN_LABELS.includes(label)),
      );
      return {
        breakdowns: allBreakdowns(comparison),
        leftOut: comparison.leftOut,
        isLabelled,
      };
    },

    brackets({ view }: { view: TreeView }): BracketAnalysis {
      const comparison = bracketsOf(view);
      return {
        score: comparison.score,
        breakdowns: {
          label: comparison.breakdown('label'),
          width: comparison.breakdown('width'),
          sentenceLength: comparison.breakdown('sentenceLength'),
        },
      };
    },

    difference({ view, rival }: { view: TreeView; rival: Rival }) {
      if (cache.brackets(view)) return bracketDifference(view, rival);
      const own = comparisonOf(view);
      const other = typeof rival === 'number' ? comparisonOf({ ...view, layerId: rival }) : own;
      const theirs = other.perSentence(typeof rival === 'number' ? 'correct' : rival);
      const ours = own.perSentence('correct');
      const [words, theirWords] = [own.perSentence('words'), other.perSentence('words')];
      const shared = [...words.keys()].filter(
        (position) => words[position] > 0 && theirWords[position] > 0,
      );
      if (shared.length === 0) return null;
      return pairedBootstrap(
        shared.map((position) => ours[position] - theirs[position]),
        shared.map((position) => words[position]),
      );
    },

    inventory({ view: { corpusId, layerId, referenceId } }: { view: TreeView }): Inventory {
      const goldId = goldIdOf(workspace, corpusId);
      const [gold, reference, shown] = [goldId, referenceId, layerId].map((id) =>
        cache.columns(corpusId, id ?? layerId),
      );
      return {
        deprel: [
          ...new Set(
            [gold, reference, shown].flatMap((columns) => commonestFirst(columns('deprel'))),
          ),
        ],
        upos: commonestFirst(shown('upos')),
        xpos: commonestFirst(shown('xpos')),
        feats: commonestFirst(shown('feats')),
        phrase: [...new Set([...new Set([gold, reference, shown])].flatMap(phraseLabels))],
      };
    },
  };
}
