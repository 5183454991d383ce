// The last check of a layer. What the user decides about a suspect is an ordinary correction.
import type { SuspectArc, ViewedSuspect } from '../../src-shared/contract/learning.ts';
import type { Workspace } from './workspace.ts';

type Placed = { sentenceId: number; position: number };

/** Its parameters are a corrections layer, or null, and the checked layer. */
const JUDGED = `SELECT suspects.sentence_id AS sentenceId, rank, word, head, suggested_head AS suggestedHead,
    confidence, given_confidence AS givenConfidence,
    CASE WHEN tree -> 'heads' ->> (word - 1) != head THEN 'changed'
         WHEN tree -> 'confirmed' ->> (word - 1) THEN 'kept' ELSE 'open' END AS verdict
  FROM suspects LEFT JOIN trees ON trees.layer_id = ? AND trees.sentence_id = suspects.sentence_id
  WHERE suspects.layer_id = ?`;

export interface CheckedLayer {
  layerId: number;
  correctionsId?: number;
}

export function replaceSuspects(
  workspace: Workspace,
  layerId: number,
  suspects: (SuspectArc & { sentenceId: number })[],
): void {
  workspace.run('DELETE FROM suspects WHERE layer_id = ?', layerId);
  for (const each of suspects) {
    workspace.run(
      'INSERT INTO suspects VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
      ...[layerId, each.sentenceId, each.word, each.rank, each.head, each.suggestedHead],
      ...[each.confidence, each.givenConfidence],
    );
  }
}

export function suspectsOf(
  workspace: Workspace,
  { layerId, correctionsId }: CheckedLayer,
  sentenceId: number,
): ViewedSuspect[] {
  const sql = `${JUDGED} AND suspects.sentence_id = ? ORDER BY rank`;
  return workspace.all(sql, correctionsId ?? null, layerId, sentenceId);
}

/** The likeliest error first. */
export function listSuspects(workspace: Workspace, { layerId, correctionsId }: CheckedLayer) {
  const sql = `SELECT judged.*, position FROM (${JUDGED}) judged JOIN sentences ON id = sentenceId ORDER BY rank`;
  return workspace.all<ViewedSuspect & Placed>(sql, correctionsId ?? null, layerId);
}

export function countSuspects(workspace: Workspace, { layerId, correctionsId }: CheckedLayer) {
  const sql = `SELECT count(*) AS "all", count(*) FILTER (WHERE verdict = 'open') AS open FROM (${JUDGED})`;
  return workspace.all<{ open: number; all: number }>(sql, correctionsId ?? null, layerId)[0];
}
