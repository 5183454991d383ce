import type { Workspace } from './workspace.ts';

/** The sentences that the user has corrected, in one layer or in all layers of a corpus. */
export function countCorrections(
  workspace: Workspace,
  within: 'corpus' | 'layer',
  id: number,
): number {
  const sql = `SELECT count(DISTINCT sentence_id) AS count FROM trees WHERE layer_id IN
    (SELECT id FROM layers WHERE published AND kind = 'corrections' AND ${within === 'layer' ? 'id' : 'corpus_id'} = ?)`;
  return workspace.get<{ count: number }>(sql, id)?.count ?? 0;
}
