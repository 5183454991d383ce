import type { Workspace } from './workspace.ts';

const RUBBISH = 'NOT published AND job_id IS NULL';
const ROWS_AT_ONCE = 2000;

export function hasRubbish(workspace: Workspace): boolean {
  const sql = `SELECT 1 FROM corpora WHERE ${RUBBISH} UNION ALL SELECT 1 FROM layers WHERE ${RUBBISH}`;
  return workspace.get(sql) !== undefined;
}

/**
 * Deletes one small batch of what was removed or never published, so that the write lock is held
 * briefly. Returns false once nothing is left.
 */
export function sweepOnce(workspace: Workspace): boolean {
  const corpora = `SELECT id FROM corpora WHERE ${RUBBISH}`;
  const layers = `SELECT id FROM layers WHERE (${RUBBISH}) OR corpus_id IN (${corpora})`;
  const batchOf = (table: string, owner: string, owners: string) =>
    `DELETE FROM ${table} WHERE rowid IN
       (SELECT rowid FROM ${table} WHERE ${owner} IN (${owners}) LIMIT ${ROWS_AT_ONCE})`;
  return [
    batchOf('trees', 'layer_id', layers),
    batchOf('sentences', 'corpus_id', corpora),
    batchOf('layers', 'id', layers),
    batchOf('corpora', 'id', corpora),
  ].some((sql) => workspace.run(sql) > 0);
}
