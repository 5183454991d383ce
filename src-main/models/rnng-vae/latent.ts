import type { Circuit } from '../../../src-shared/charts/circuit.ts';
import { eisner, headsOf, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import { legalActions } from './transitions.ts';

/** The kind of tree that a VAE leaves latent. Its chart's leaves fill an ArcMatrix. */
export interface LatentTrees {
  chart(length: number): Circuit;
  /** The dependency tree by which the decoder derives the tree with these leaves. */
  headsOf(leaves: readonly number[], length: number): number[];
  /** Values of the leaves, with 0 for those that are no arcs of that tree. */
  arcsAmong(leaves: ArcMatrix, length: number): ArcMatrix;
  /** Exactly the actions that lead to such trees. */
  legalActions: typeof legalActions;
}

export const DEPENDENCY_TREES: LatentTrees = {
  chart: eisner,
  headsOf,
  arcsAmong: (leaves) => leaves,
  legalActions,
};
