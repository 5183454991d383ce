import type { TreeLayer } from '../../src-shared/contract/trees.ts';
import { getLayer, HAS_OUTDATED_SCORES } from './layers.ts';
import type { Workspace } from './workspace.ts';

export function layersToRescore(workspace: Workspace): TreeLayer[] {
  const sql = `SELECT id FROM layers WHERE published AND ${HAS_OUTDATED_SCORES} ORDER BY id`;
  return workspace.all<{ id: number }>(sql).map(({ id }) => getLayer(workspace, id));
}

/** `revision` is the corpus's, as it was when scoring began. */
export function putScores(
  workspace: Workspace,
  layerId: number,
  { scores, bracketScores }: Pick<TreeLayer, 'scores' | 'bracketScores'>,
  revision: number,
): void {
  const sql = 'UPDATE layers SET scores = ?, bracket_scores = ?, scored_revision = ? WHERE id = ?';
  workspace.run(sql, JSON.stringify(scores), JSON.stringify(bracketScores), revision, layerId);
}

export function staleSentenceIds(workspace: Workspace, layerId: number): Set<number> {
  const sql = 'SELECT sentence_id AS id FROM trees WHERE layer_id = ? AND stale';
  return new Set(workspace.all<{ id: number }>(sql, layerId).map(({ id }) => id));
}
