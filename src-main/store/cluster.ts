import { Workspace } from './workspace.ts';

/** How an experiment was last given to Slurm. A resubmission takes the same. */
export interface ClusterSettings {
  /** Each submission makes a folder in it. */
  folder: string;
  sbatchOptions: string[];
  /** The most tasks that run at once. */
  jobs?: number;
  /** What starts Coppice on a node, and the variables that it needs. */
  command: string[];
  env: Record<string, string>;
}

export interface ClusterTask {
  position: number;
  folder: string;
  /** `ID`, or `ID;CLUSTER`. */
  arrayId: string;
  arrayIndex: number;
  state: string;
}

export function getClusterSettings(
  workspace: Workspace,
  experimentId: number,
): ClusterSettings | undefined {
  const sql = 'SELECT cluster FROM experiments WHERE id = ?';
  const row = workspace.get<{ cluster: string | null }>(sql, experimentId);
  return row?.cluster ? JSON.parse(row.cluster) : undefined;
}

/** Without settings, it runs here from now on. */
export function setClusterSettings(
  workspace: Workspace,
  experimentId: number,
  settings?: ClusterSettings,
): void {
  const sql = 'UPDATE experiments SET cluster = ? WHERE id = ?';
  workspace.run(sql, settings ? JSON.stringify(settings) : null, experimentId);
}

export function listClusterTasks(workspace: Workspace, experimentId: number): ClusterTask[] {
  const sql = `SELECT position, folder, array_id AS arrayId, array_index AS arrayIndex, state
    FROM cluster_tasks WHERE experiment_id = ? ORDER BY position`;
  return workspace.all<ClusterTask>(sql, experimentId);
}

export function putClusterTask(
  workspace: Workspace,
  experimentId: number,
  task: ClusterTask,
): void {
  const { position, folder, arrayId, arrayIndex, state } = task;
  const sql = 'INSERT OR REPLACE INTO cluster_tasks VALUES (?, ?, ?, ?, ?, ?)';
  workspace.run(sql, experimentId, position, folder, arrayId, arrayIndex, state);
}

export function deleteClusterTask(workspace: Workspace, experimentId: number, position: number) {
  const sql = 'DELETE FROM cluster_tasks WHERE experiment_id = ? AND position = ?';
  workspace.run(sql, experimentId, position);
}

export function experimentsOnCluster(workspace: Workspace): number[] {
  const sql = 'SELECT DISTINCT experiment_id AS id FROM cluster_tasks';
  return workspace.all<{ id: number }>(sql).map(({ id }) => id);
}

/** A new workspace with only these corpora, their gold, and these layers, under the same ids. */
export function excerptOf(
  source: Workspace,
  path: string,
  { corpusIds, layerIds }: { corpusIds: number[]; layerIds: number[] },
): Workspace {
  const copy = new Workspace(path);
  const corpora = `(${corpusIds.map(Number)})`;
  const tables = {
    corpora: `id IN ${corpora}`,
    files: `corpus_id IN ${corpora}`,
    statistics: `corpus_id IN ${corpora}`,
    sentences: `corpus_id IN ${corpora}`,
    layers: `id IN (${layerIds.map(Number)}) OR (kind = 'gold' AND corpus_id IN ${corpora})`,
    trees: 'layer_id IN (SELECT id FROM main.layers)',
    runs: 'id IN (SELECT run_id FROM main.layers)',
  };
  // The rows point to jobs and experiments that stay behind.
  copy.run('PRAGMA foreign_keys = OFF');
  copy.run('ATTACH ? AS source', source.path);
  // Not `transaction`, which would lock the source against writing too.
  copy.run('BEGIN');
  for (const [table, wanted] of Object.entries(tables)) {
    copy.run(`INSERT INTO main.${table} SELECT * FROM source.${table} WHERE ${wanted}`);
  }
  copy.run('UPDATE main.corpora SET job_id = NULL');
  copy.run('UPDATE main.runs SET job_id = NULL');
  copy.run('UPDATE main.layers SET job_id = NULL, experiment_id = NULL');
  copy.run('COMMIT');
  copy.run('DETACH source');
  return copy;
}
