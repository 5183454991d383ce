// How the processes of one job divide numbered pieces of work, and hand over the results.
import type { Workspace } from './workspace.ts';

/** True for the one process that asks first. */
export function claimShare(workspace: Workspace, jobId: number, piece: number): boolean {
  const sql = 'INSERT OR IGNORE INTO job_shares (job_id, piece) VALUES (?, ?)';
  return workspace.run(sql, jobId, piece) > 0;
}

/** Null frees the room, and keeps the claim. */
export function putShare(
  workspace: Workspace,
  jobId: number,
  piece: number,
  data: Uint8Array | null,
): void {
  workspace.run('INSERT OR REPLACE INTO job_shares VALUES (?, ?, ?)', jobId, piece, data);
}

export function getShare(
  workspace: Workspace,
  jobId: number,
  piece: number,
): Uint8Array | undefined {
  const sql = 'SELECT data FROM job_shares WHERE job_id = ? AND piece = ?';
  return workspace.get<{ data: Uint8Array | null }>(sql, jobId, piece)?.data ?? undefined;
}
