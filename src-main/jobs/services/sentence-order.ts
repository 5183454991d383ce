import type { TreeView } from '../../../src-shared/contract/comparison.ts';
import { isRanked, type Listing, type RankedKind } from '../../../src-shared/contract/listing.ts';
import {
  FULL_CONFIDENCE,
  NO_CONFIDENCE,
  splitId,
  TREE_STATES,
} from '../../../src-shared/treebank/columns.ts';
import { findCorrections, layerPair, remarkedPositions } from '../../store/corrections.ts';
import { viewedSentences } from '../../store/layer-sentences.ts';
import { goldIdOf, positionsWithTree } from '../../store/layers.ts';
import { sampledSentences } from '../../store/samples.ts';
import { listSuspects } from '../../store/suspects.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { ColumnCache } from './column-cache.ts';
import { mostInformative } from './worth-checking.ts';

/** A number for each sentence, by its position; NONE where it has none. */
type Measure = (position: number) => number;
const NONE = -1;

function among(positions: number[]): Measure {
  const set = new Set(positions);
  return (position) => Number(set.has(position));
}

/** Each is prepared only if the listing uses it. */
function measuresOf(workspace: Workspace, cache: ColumnCache, view: TreeView) {
  const { corpusId, layerId } = view;
  const columns = cache.columns(corpusId, layerId);
  const starts = columns('start').ids;
  const mistakes = (
    referenceId: number | undefined,
    of: (wrong: number, words: number) => number,
  ): Measure => {
    const pair = { ...view, referenceId };
    const comparison = cache.brackets(pair) ?? cache.comparison(pair);
    if (!comparison) return () => NONE;
    const [wrong, words] = [comparison.perSentence('wrong'), comparison.perSentence('words')];
    return (position) => (words[position] === 0 ? NONE : of(wrong[position], words[position]));
  };
  const inState = (state: number): Measure => {
    const both = [columns, cache.columns(corpusId, view.referenceId ?? layerId)].map(
      (each) => each('state').ids,
    );
    return (position) => Number(both.some((states) => states[position] === state));
  };
  const correctedPositions = () => {
    const corrections = findCorrections(workspace, corpusId, layerId);
    return {
      id: corrections?.id,
      positions: corrections ? positionsWithTree(workspace, corrections.id) : [],
    };
  };
  return {
    all: (): Measure => () => 1,
    position: (): Measure => (position) => position,
    length: (): Measure => (position) => starts[position + 1] - starts[position],
    errors: () => mistakes(view.referenceId ?? goldIdOf(workspace, corpusId), (wrong) => wrong),
    disagreement: () => mistakes(view.referenceId, (wrong, words) => (100 * wrong) / words),
    differing: () => mistakes(view.referenceId, (wrong) => wrong),
    agreeing: () => mistakes(view.referenceId, (wrong) => Number(wrong === 0)),
    uncertainty(): Measure {
      const confidences = columns('confidence').ids;
      return (position) => {
        let [sum, arcs] = [0, 0];
        for (let at = starts[position]; at < starts[position + 1]; at++) {
          if (confidences[at] === NO_CONFIDENCE) continue;
          sum += FULL_CONFIDENCE - confidences[at];
          arcs++;
        }
        return arcs === 0 ? NONE : (100 * sum) / FULL_CONFIDENCE / arcs;
      };
    },
    flagged: () => among(remarkedPositions(workspace, corpusId, 'flagged')),
    noted: () => among(remarkedPositions(workspace, corpusId, 'noted')),
    corrected: () => among(correctedPositions().positions),
    uncorrected(): Measure {
      const isCorrected = among(correctedPositions().positions);
      return (position) => 1 - isCorrected(position);
    },
    broken: () => inState(TREE_STATES.broken),
    stale: () => inState(TREE_STATES.stale),
    outdated() {
      const { id, positions } = correctedPositions();
      const corrected = [...viewedSentences(workspace, { corpusId, layerId: id }, positions)];
      return among(
        corrected
          .filter(({ outdatedDeps }) => outdatedDeps.length > 0)
          .map(({ position }) => position),
      );
    },
  };
}

/** Those of `positions` that are on the list, in its own order. */
function ranked(
  workspace: Workspace,
  cache: ColumnCache,
  { corpusId, layerId }: TreeView,
  kind: RankedKind,
  positions: number[],
): number[] {
  if (layerId === undefined) return [];
  const { base, corrections } = layerPair(workspace, layerId);
  if (kind === 'informative') {
    const corrected = corrections ? positionsWithTree(workspace, corrections.id) : [];
    return mostInformative(cache.columns(corpusId, base.id), positions, corrected);
  }
  const listed =
    kind === 'sample'
      ? sampledSentences(workspace, base.id)
      : listSuspects(workspace, { layerId: base.id, correctionsId: corrections?.id }).filter(
          ({ verdict }) => verdict === 'open',
        );
  return [...new Set(listed.map(({ position }) => position))].filter(among(positions));
}

/** The sentences that meet the listing's conditions, but for its search and facet, in its order. */
export function sentenceOrder(
  workspace: Workspace,
  cache: ColumnCache,
  view: TreeView,
  listing: Listing,
): number[] {
  const measures = measuresOf(workspace, cache, view);
  const splits = cache.columns(view.corpusId, view.layerId)('split').ids;
  let positions = [...splits.keys()];
  if (view.split) {
    const wanted = splitId(view.split);
    positions = positions.filter((position) => splits[position] === wanted);
  }
  const keep = (name: keyof typeof measures, min?: number, max?: number) => {
    if (min === undefined && max === undefined) return;
    const measure = measures[name]();
    positions = positions.filter((position) => {
      const value = measure(position);
      return value >= (min ?? 0) && value <= (max ?? Infinity);
    });
  };
  const { kind = 'all' } = listing;
  if (!isRanked(kind)) keep(kind, 1);
  keep('length', listing.minLength, listing.maxLength);
  keep('errors', listing.minErrors);
  keep('uncertainty', listing.minUncertainty);
  keep('disagreement', listing.minDisagreement);
  if (isRanked(kind)) {
    positions = ranked(workspace, cache, view, kind, positions);
    if (!listing.sort) return listing.ascending === false ? positions.reverse() : positions;
  }

  const { sort = 'position', ascending = sort === 'position' } = listing;
  const measure = measures[sort]();
  const keys = new Float64Array(splits.length);
  for (const position of positions) {
    const value = measure(position);
    keys[position] = value === NONE ? Number.MAX_VALUE : ascending ? value : -value;
  }
  return positions.sort((first, second) => keys[first] - keys[second]);
}
