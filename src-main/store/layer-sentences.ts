import type { CorpusPart } from '../../src-shared/contract/call.ts';
import type { TreeView } from '../../src-shared/contract/comparison.ts';
import type { StoredTree, TreeLayer, ViewedSentence } from '../../src-shared/contract/trees.ts';
import { outdatedDeps } from '../../src-shared/treebank/corrections.ts';
import {
  withCorrection,
  withOverrides,
  withTree,
} from '../../src-shared/treebank/dependency-tree.ts';
import { withRemark, withTaughtMark } from '../../src-shared/treebank/export-comments.ts';
import { punctuationMask } from '../../src-shared/treebank/punctuation.ts';
import type { Sentence } from '../../src-shared/treebank/sentence.ts';
import { ownTree } from './carry-over.ts';
import { getTagMapping } from './corpora.ts';
import { findCorrections, getRemark, isGoldBased, layerOf } from './corrections.ts';
import { getTree, goldIdOf } from './layers.ts';
import { findSentence } from './sentence-lookup.ts';
import { sentencePages, type StoredSentence } from './sentences.ts';
import { suspectsOf } from './suspects.ts';
import type { Workspace } from './workspace.ts';

/** These positions, in this order, or else the whole part. */
function* chosenSentences(
  workspace: Workspace,
  part: CorpusPart,
  positions?: number[],
): Generator<StoredSentence> {
  if (!positions) for (const page of sentencePages(workspace, part)) yield* page;
  for (const position of positions ?? []) {
    const found = findSentence(workspace, part.corpusId, 'position', position);
    if (found) yield found;
  }
}

/** What to export for a layer, or for the corpus's own trees: its corrections, if it has any. */
export function correctedLayerId(
  workspace: Workspace,
  corpusId: number,
  layerId?: number,
): number | undefined {
  const baseId = layerId ?? goldIdOf(workspace, corpusId);
  return baseId && (findCorrections(workspace, corpusId, baseId)?.id ?? baseId);
}

/** Whether the run behind a layer, or behind the layer that it corrects, was taught the sentence. */
function isTaught(workspace: Workspace, layer: TreeLayer, id: number, stored?: StoredTree) {
  const base = stored?.isCorrected && layer.baseLayerId;
  return (base ? ownTree(workspace, base, id) : stored?.tree)?.isTaught === true;
}

interface Wanted {
  positions?: number[];
  forScoring?: boolean;
  /** Adds the user's flags and notes as comments. */
  remarks?: boolean;
}

/**
 * A part of a corpus with one layer's trees in it or, without a layer, as it was imported. For
 * scoring, a tree whose words have changed counts as none.
 */
export function* layerSentences(
  workspace: Workspace,
  part: CorpusPart,
  layerId?: number,
  { positions, forScoring = false, remarks = false }: Wanted = {},
): Generator<Sentence> {
  const layer = layerOf(workspace, part.corpusId, layerId);
  const isOwn = !layer || isGoldBased(workspace, layer);
  const needsTrees = layer && (layer.kind !== 'gold' || forScoring);
  function inLayer({ id, sentence }: StoredSentence): Sentence {
    const stored = needsTrees ? getTree(workspace, layer, id) : undefined;
    if (forScoring && stored?.isStale) return withTree(sentence, undefined);
    if (isOwn) return stored?.isCorrected ? withCorrection(sentence, stored.tree) : sentence;
    const parsed = withTree(sentence, stored?.tree);
    if (!isTaught(workspace, layer, id, stored)) return parsed;
    return { ...withTaughtMark(parsed, true), isTaught: true };
  }
  for (const found of chosenSentences(workspace, part, positions)) {
    const remark = remarks && getRemark(workspace, found.id);
    yield remark ? withRemark(inLayer(found), remark.flagged, remark.note) : inLayer(found);
  }
}

/** Sentences with all that the Trees view, or a figure, shows of them. */
export function* viewedSentences(
  workspace: Workspace,
  view: TreeView,
  positions?: number[],
): Generator<ViewedSentence> {
  const { corpusId } = view;
  const layer = layerOf(workspace, corpusId, view.layerId);
  const referenceLayer = layerOf(workspace, corpusId, view.referenceId);
  const corrections = layer && findCorrections(workspace, corpusId, layer.id);
  const isOwn = layer && isGoldBased(workspace, layer);
  const mapping = getTagMapping(workspace, corpusId);
  for (const found of chosenSentences(workspace, view, positions)) {
    const { id, sentence } = found;
    const [shown, reference] = [layer, referenceLayer].map(
      (each) => each && getTree(workspace, each, id),
    );
    const marks = punctuationMask(withOverrides(sentence, (reference ?? shown)?.tree), mapping);
    yield {
      ...found,
      shown,
      reference,
      mask: view.punctuation ? marks.fill(false) : marks,
      hasHiddenCorrection:
        corrections !== undefined &&
        !shown?.isCorrected &&
        getTree(workspace, corrections, id)?.isCorrected === true,
      outdatedDeps: isOwn && shown?.isCorrected ? outdatedDeps(sentence, shown.tree) : [],
      remark: getRemark(workspace, id),
      suspects: layer
        ? suspectsOf(
            workspace,
            { layerId: layer.baseLayerId ?? layer.id, correctionsId: corrections?.id },
            id,
          )
        : [],
    };
  }
}
