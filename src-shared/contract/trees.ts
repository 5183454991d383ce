import { z } from 'zod';
import type { LayerTree } from '../treebank/dependency-tree.ts';
import type { Sentence } from '../treebank/sentence.ts';
import type { Split } from '../treebank/splits.ts';
import { call, id } from './call.ts';
import { comparisonCalls, treeView } from './comparison.ts';
import type { LayerInfo } from './corpora.ts';
import { correctionCalls, type Remark } from './corrections.ts';
import { insightCalls } from './insight.ts';
import type { ViewedSuspect } from './learning.ts';
import { listingCalls, positions } from './listing.ts';

export interface TreeLayer extends LayerInfo {
  /** Rises with every change to its trees. */
  revision: number;
}

export interface TreeOverview {
  corpusId: number;
  /** Rises when the corpus's words or tag mapping change. */
  revision: number;
  layers: TreeLayer[];
  /** What undo and redo would do now. */
  undo?: string;
  redo?: string;
}

export interface StoredTree {
  tree: LayerTree;
  /** Why it is no tree. */
  problem: string | null;
  /** The words changed after it was made. */
  isStale: boolean;
  /** The user's correction, as opposed to a tree that shows through from the base layer. */
  isCorrected: boolean;
}

export interface ViewedSentence {
  id: number;
  position: number;
  split: Split | null;
  sentence: Sentence;
  /** The words that the protocol does not score. */
  mask: boolean[];
  shown?: StoredTree;
  reference?: StoredTree;
  /** The shown layer has been corrected here, in its corrections layer. */
  hasHiddenCorrection: boolean;
  /** Words whose DEPS a correction of gold has outdated. */
  outdatedDeps: number[];
  remark: Remark;
  /** From the shown layer's last check, the likeliest error first. */
  suspects: ViewedSuspect[];
}

/** Completions, the commonest first. */
export type Inventory = Record<'deprel' | 'upos' | 'xpos' | 'feats' | 'phrase', string[]>;

export const treeCalls = {
  'trees.overview': call<TreeOverview>()({ corpusId: id }),
  /** Positions that the corpus does not have are left out. */
  'trees.sentences': call<ViewedSentence[]>()({
    view: treeView,
    positions: positions.check(z.maxLength(500)),
  }),
  /** Has the reader load a corpus's gold and one more layer, ahead of their use. */
  'trees.prepare': call<null>()({ corpusId: id, layerId: id.optional() }),
  'trees.inventory': call<Inventory>()({ view: treeView }),
  ...comparisonCalls,
  ...correctionCalls,
  ...insightCalls,
  ...listingCalls,
};
