import type { Workspace } from './workspace.ts';

/** The sentences that the user has corrected in one layer, or corrected or remarked on in a corpus. */
export function countCorrections(
  workspace: Workspace,
  within: 'corpus' | 'layer',
  id: number,
): number {
  const corrected = `SELECT sentence_id FROM trees WHERE layer_id IN (SELECT id FROM layers
    WHERE published AND kind = 'corrections' AND ${within === 'layer' ? 'id' : 'corpus_id'} = ?)`;
  const remarked = `SELECT sentence_id FROM remarks CROSS JOIN sentences ON id = sentence_id
    WHERE corpus_id = ? AND (flagged OR note != '')`;
  const sql = `SELECT count(*) AS count FROM (${corrected} UNION ${remarked})`;
  return workspace.get<{ count: number }>(sql, id, within === 'corpus' ? id : null)?.count ?? 0;
}
