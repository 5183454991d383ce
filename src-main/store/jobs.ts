import { uptime } from 'node:os';
import { UserError } from '../../src-shared/errors.ts';
import type { Workspace } from './workspace.ts';

/** The boot time is derived from two clocks, which drift apart. */
const BOOT_TIME_SLACK_MS = 60_000;

export function createJob(workspace: Workspace): number {
  const sql = 'INSERT INTO jobs (owner_pid, created_at) VALUES (?, ?)';
  return workspace.insert(sql, process.pid, Date.now());
}

/** Whatever the job left hidden is rubbish from here on, and a run it left open was cut off. */
export function endJob(workspace: Workspace, jobId: number): void {
  workspace.transaction(() => {
    workspace.run(
      `UPDATE runs SET status = 'interrupted' WHERE job_id = ? AND status IN ('queued', 'running')`,
      jobId,
    );
    workspace.run('DELETE FROM jobs WHERE id = ?', jobId);
  });
}

export function endAllJobs(workspace: Workspace): void {
  for (const { id } of workspace.all<{ id: number }>('SELECT id FROM jobs')) endJob(workspace, id);
}

/** A worker may outlive its owner for a moment, while its hidden rows are already being swept. */
export function assertJobIsOpen(workspace: Workspace, jobId: number): void {
  if (!workspace.get('SELECT 1 FROM jobs WHERE id = ?', jobId))
    throw new UserError('The job was ended.');
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Ends the jobs of processes that are gone, and says whether there were any. */
export function endAbandonedJobs(workspace: Workspace): boolean {
  const bootTime = Date.now() - uptime() * 1000 - BOOT_TIME_SLACK_MS;
  const abandoned = workspace
    .all<{ id: number; pid: number; createdAt: number }>(
      'SELECT id, owner_pid AS pid, created_at AS createdAt FROM jobs',
    )
    // After a restart of the machine, the same pid is another process.
    .filter((job) => job.createdAt < bootTime || !isAlive(job.pid));
  for (const job of abandoned) endJob(workspace, job.id);
  return abandoned.length > 0;
}
