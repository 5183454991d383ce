// What a revised corpus takes from the one that it revises.
import type { TreeLayer } from '../../src-shared/contract/trees.ts';
import type { LayerTree } from '../../src-shared/treebank/dependency-tree.ts';
import { listLayers } from './layers.ts';
import type { Workspace } from './workspace.ts';

/** The corrections, and the layers that they correct. */
export function layersToCarry(workspace: Workspace, corpusId: number): TreeLayer[] {
  const layers = listLayers(workspace, corpusId);
  return layers.filter(
    ({ id, kind }) =>
      kind === 'corrections' || layers.some(({ baseLayerId }) => baseLayerId === id),
  );
}

/** The tree that a layer itself holds, published or not. */
export function ownTree(
  workspace: Workspace,
  layerId: number,
  sentenceId: number,
): LayerTree | undefined {
  const sql = 'SELECT tree FROM trees WHERE layer_id = ? AND sentence_id = ?';
  const row = workspace.get<{ tree: string }>(sql, layerId, sentenceId);
  return row && JSON.parse(row.tree);
}

export function setBaseLayer(workspace: Workspace, layerId: number, baseId: number | null): void {
  workspace.run('UPDATE layers SET base_layer_id = ? WHERE id = ?', baseId, layerId);
}

export function hasRemark(workspace: Workspace, sentenceId: number): boolean {
  const sql = `SELECT 1 FROM remarks WHERE sentence_id = ? AND (flagged OR note != '')`;
  return workspace.get(sql, sentenceId) !== undefined;
}

export function copyRemark(
  workspace: Workspace,
  fromSentenceId: number,
  toSentenceId: number,
): void {
  const sql = `INSERT INTO remarks (sentence_id, flagged, note)
    SELECT ?, flagged, note FROM remarks WHERE sentence_id = ?`;
  workspace.run(sql, toSentenceId, fromSentenceId);
}
