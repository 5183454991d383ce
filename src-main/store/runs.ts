import type { RunCost } from '../../src-shared/contract/experiments.ts';
import type {
  BackendName,
  CurvePoint,
  RunInfo,
  RunRequest,
} from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
import { hideLayer, listRunLayers } from './layers.ts';
import type { Workspace } from './workspace.ts';

type RunRow = Omit<RunInfo, keyof RunRequest | 'layers' | 'notes' | 'corrections'> & {
  corrections: string | null;
  request: string;
  notes: string;
};

const SELECT = `SELECT id, name, request, status, error, job_id AS jobId, backend, threads, version,
  created_at AS createdAt, seconds, notes, corrections FROM runs`;

function toInfo(workspace: Workspace, { request, notes, corrections, ...row }: RunRow): RunInfo {
  const layers = listRunLayers(workspace, row.id);
  return {
    ...row,
    ...(JSON.parse(request) as RunRequest),
    notes: JSON.parse(notes),
    corrections: JSON.parse(corrections ?? 'null'),
    layers,
  };
}

/** An experiment lists its own runs. */
export function listRuns(workspace: Workspace): RunInfo[] {
  const sql = `${SELECT} WHERE id NOT IN (SELECT run_id FROM experiment_runs) ORDER BY id DESC`;
  return workspace.all<RunRow>(sql).map((row) => toInfo(workspace, row));
}

export function findRun(workspace: Workspace, by: 'id' | 'name', value: number | string) {
  const row = workspace.get<RunRow>(`${SELECT} WHERE ${by} = ?`, value);
  return row && toInfo(workspace, row);
}

export function getRun(workspace: Workspace, runId: number): RunInfo {
  const run = findRun(workspace, 'id', runId);
  if (!run) throw new UserError('That run has been removed from the workspace.');
  return run;
}

/** Those whose unsupervised model learned from the corpus as it was at this revision, newest first. */
export function finishedRunsOn(workspace: Workspace, corpusId: number, revision: number) {
  const sql = `${SELECT} WHERE status = 'done' AND corpus_id = ? AND corpus_revision = ? ORDER BY id DESC`;
  return workspace.all<RunRow>(sql, corpusId, revision).map((row) => toInfo(workspace, row));
}

/** Its training corpus's revision now or, where it takes over another run's model, as that had it. */
export function recordCorpusRevision(workspace: Workspace, runId: number, baseRunId?: number) {
  const revision = baseRunId
    ? 'SELECT iif(version = runs.version, corpus_revision, NULL) FROM runs base WHERE id = ?'
    : 'SELECT revision FROM corpora WHERE id = runs.corpus_id';
  const sql = `UPDATE runs SET corpus_revision = (${revision}) WHERE id = ?`;
  workspace.run(sql, ...(baseRunId ? [baseRunId] : []), runId);
}

/** A run is named after its model and its id, as in `dmv-3`. */
export function createRun(
  workspace: Workspace,
  jobId: number,
  request: RunRequest,
  version: string,
): number {
  return workspace.transaction(() => {
    const runId = workspace.insert(
      `INSERT INTO runs (name, corpus_id, request, version, created_at, job_id)
       VALUES ('', (SELECT id FROM corpora WHERE id = ?), ?, ?, ?, ?)`,
      request.train.corpusId,
      JSON.stringify(request),
      version,
      Date.now(),
      jobId,
    );
    workspace.run('UPDATE runs SET name = ? WHERE id = ?', `${request.model}-${runId}`, runId);
    return runId;
  });
}

export function markRunning(
  workspace: Workspace,
  runId: number,
  backend: BackendName,
  threads: number,
): void {
  const sql = `UPDATE runs SET status = 'running', backend = ?, threads = ? WHERE id = ?`;
  workspace.run(sql, backend, threads, runId);
}

export function markDone(workspace: Workspace, runId: number, seconds: number): void {
  workspace.run(`UPDATE runs SET status = 'done', seconds = ? WHERE id = ?`, seconds, runId);
}

export function recordCost(workspace: Workspace, runId: number, cost: RunCost): void {
  workspace.run('UPDATE runs SET cost = ? WHERE id = ?', JSON.stringify(cost), runId);
}

export function getCost(workspace: Workspace, runId: number): RunCost | undefined {
  const row = workspace.get<{ cost: string | null }>('SELECT cost FROM runs WHERE id = ?', runId);
  return row?.cost ? JSON.parse(row.cost) : undefined;
}

export function markStopped(
  workspace: Workspace,
  runId: number,
  status: 'failed' | 'cancelled' | 'interrupted',
  error: string | null,
): void {
  const sql = `UPDATE runs SET status = ?, error = ? WHERE id = ? AND status != 'done'`;
  workspace.run(sql, status, error, runId);
}

/** Hands a stopped run to a new job. False if it has finished, or another job has it. */
export function reopenRun(workspace: Workspace, runId: number, jobId: number): boolean {
  const sql = `UPDATE runs SET status = 'queued', error = NULL, job_id = ?
    WHERE id = ? AND job_id IS NULL AND status != 'done'`;
  return workspace.run(sql, jobId, runId) > 0;
}

/** A resumed run takes the same decisions again, and each is noted once. */
export function addNote(workspace: Workspace, runId: number, note: string): void {
  const sql = `UPDATE runs SET notes = json_insert(notes, '$[#]', ?)
    WHERE id = ? AND ? NOT IN (SELECT value FROM json_each(notes))`;
  workspace.run(sql, note, runId, note);
}

export function addCurvePoint(workspace: Workspace, runId: number, point: CurvePoint): void {
  const sql = 'INSERT INTO curve_points (run_id, point) VALUES (?, ?)';
  workspace.run(sql, runId, JSON.stringify(point));
}

export function countCurvePoints(workspace: Workspace, runId: number): number {
  const sql = 'SELECT count(*) AS count FROM curve_points WHERE run_id = ?';
  return workspace.get<{ count: number }>(sql, runId)?.count ?? 0;
}

/** Keeps a run's first points. */
export function trimCurve(workspace: Workspace, runId: number, kept: number): void {
  const later = 'SELECT id FROM curve_points WHERE run_id = ? ORDER BY id LIMIT -1 OFFSET ?';
  workspace.run(`DELETE FROM curve_points WHERE id IN (${later})`, runId, kept);
}

export function getCurve(workspace: Workspace, runId: number): CurvePoint[] {
  return workspace
    .all<{ point: string }>('SELECT point FROM curve_points WHERE run_id = ? ORDER BY id', runId)
    .map((row) => JSON.parse(row.point));
}

export function putCheckpoint(workspace: Workspace, runId: number, data: Uint8Array): void {
  workspace.run('INSERT OR REPLACE INTO checkpoints (run_id, data) VALUES (?, ?)', runId, data);
}

export function getCheckpoint(workspace: Workspace, runId: number): Uint8Array | undefined {
  const sql = 'SELECT data FROM checkpoints WHERE run_id = ?';
  return workspace.get<{ data: Uint8Array }>(sql, runId)?.data;
}

export function deleteRun(workspace: Workspace, runId: number): void {
  workspace.transaction(() => {
    for (const layer of listRunLayers(workspace, runId)) hideLayer(workspace, layer.id);
    workspace.run('DELETE FROM runs WHERE id = ?', runId);
  });
}
