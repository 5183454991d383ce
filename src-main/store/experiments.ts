import type {
  ExperimentInfo,
  ExperimentPlan,
  PlannedCell,
} from '../../src-shared/contract/experiments.ts';
import type { BackendName, RunRequest } from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
import { hideLayer, listExperimentLayers } from './layers.ts';
import { freeName } from './names.ts';
import { deleteRun } from './runs.ts';
import type { Workspace } from './workspace.ts';

/** What decides a run's result, besides its request. */
export interface Conditions {
  version: string;
  /** Of the models that use tensors. */
  backend: BackendName;
  /** By the corpus's id. */
  revisions: Record<number, number>;
  /** By a cell's index: the id of the layer that it starts from. */
  startingLayers: Record<number, number>;
}

export interface Design {
  plan: ExperimentPlan;
  cells: PlannedCell[];
  conditions: Conditions;
}

export type Experiment = ExperimentInfo & Design;

const INFO = `SELECT e.id, e.name, e.plan, e.created_at AS createdAt, total AS runs,
    count(*) FILTER (WHERE r.status = 'done') AS done, count(r.error) AS failed,
    e.cluster IS NOT NULL AS isOnSlurm, queue,
    CASE WHEN e.job_id IS NOT NULL OR queue IS NOT NULL THEN 'running'
      WHEN count(*) FILTER (WHERE r.status = 'done') + count(r.error) = total THEN 'finished'
      ELSE 'stopped' END AS status
  FROM (SELECT id, name, plan, created_at, job_id, cluster,
      (SELECT group_concat(tasks || ' ' || state, ', ') FROM (
        SELECT state, count(*) AS tasks FROM cluster_tasks WHERE experiment_id = experiments.id
        GROUP BY state ORDER BY state DESC)) AS queue,
      (SELECT sum(coalesce(value ->> 'seeds', plan ->> 'seeds')) FROM json_each(cells)) AS total
    FROM experiments WHERE id = coalesce(?, id)) e
    LEFT JOIN experiment_runs ON experiment_id = e.id LEFT JOIN runs r ON r.id = run_id
  GROUP BY e.id ORDER BY e.id DESC`;

type InfoRow = Omit<ExperimentInfo, 'plan' | 'isOnSlurm' | 'queue'> & {
  plan: string;
  isOnSlurm: number;
  queue: string | null;
};

function selectExperiments(workspace: Workspace, experimentId: number | null): ExperimentInfo[] {
  return workspace.all<InfoRow>(INFO, experimentId).map((row) => ({
    ...row,
    plan: JSON.parse(row.plan),
    isOnSlurm: row.isOnSlurm === 1,
    queue: row.queue ?? undefined,
  }));
}

export const listExperiments = (workspace: Workspace) => selectExperiments(workspace, null);

export function getExperiment(workspace: Workspace, experimentId: number): Experiment {
  const info = selectExperiments(workspace, experimentId).at(0);
  const sql = 'SELECT cells, conditions FROM experiments WHERE id = ?';
  const row = workspace.get<{ cells: string; conditions: string }>(sql, experimentId);
  if (!info || !row) throw new UserError('That experiment has been removed from the workspace.');
  return { ...info, cells: JSON.parse(row.cells), conditions: JSON.parse(row.conditions) };
}

const columnsOf = ({ plan, cells, conditions }: Design) =>
  [plan, cells, conditions].map((value) => JSON.stringify(value));

/** The experiment of this design, made unless it is there. A taken name gets a number. */
export function putExperiment(
  workspace: Workspace,
  design: Design,
  name: { wanted: string; isChosen: boolean },
): number {
  return workspace.transaction(() => {
    const same = workspace
      .all<{ id: number; name: string }>(
        'SELECT id, name FROM experiments WHERE plan = ? AND cells = ? AND conditions = ?',
        ...columnsOf(design),
      )
      .find(
        (found) =>
          !name.isChosen ||
          found.name.replace(/-\d+$/, '') === name.wanted ||
          found.name === name.wanted,
      );
    const isTaken = (text: string) =>
      workspace.get('SELECT 1 FROM experiments WHERE name = ?', text) !== undefined;
    return (
      same?.id ??
      workspace.insert(
        'INSERT INTO experiments (plan, cells, conditions, name, created_at) VALUES (?, ?, ?, ?, ?)',
        ...columnsOf(design),
        freeName(name.wanted, isTaken),
        Date.now(),
      )
    );
  });
}

/** Hands it to a job. False if another job has it. */
export function claimExperiment(workspace: Workspace, experimentId: number, jobId: number) {
  const sql = 'UPDATE experiments SET job_id = ? WHERE id = ? AND job_id IS NULL';
  return workspace.run(sql, jobId, experimentId) > 0;
}

export function setResumes(workspace: Workspace, experimentId: number, resumes: boolean): void {
  workspace.run('UPDATE experiments SET resumes = ? WHERE id = ?', Number(resumes), experimentId);
}

/** Those that a window was running when it closed. */
export function cutOffExperiments(workspace: Workspace): number[] {
  return workspace
    .all<{ id: number }>('SELECT id FROM experiments WHERE resumes AND job_id IS NULL')
    .map(({ id }) => id);
}

/** The id of the run at each position that has one. */
export function linkedRuns(workspace: Workspace, experimentId: number): Map<number, number> {
  const sql = 'SELECT position, run_id AS runId FROM experiment_runs WHERE experiment_id = ?';
  const rows = workspace.all<{ position: number; runId: number }>(sql, experimentId);
  return new Map(rows.map(({ position, runId }) => [position, runId]));
}

/** Deletes those of these runs that no experiment holds any more. */
function deleteUnlinked(workspace: Workspace, runIds: Iterable<number>): void {
  for (const runId of runIds) {
    const isHeld = workspace.get('SELECT 1 FROM experiment_runs WHERE run_id = ?', runId);
    if (!isHeld) deleteRun(workspace, runId);
  }
}

export function linkRun(
  workspace: Workspace,
  experimentId: number,
  { position, identity }: { position: number; identity: string },
  runId: number,
): void {
  const replaced = workspace.all<{ id: number }>(
    'SELECT run_id AS id FROM experiment_runs WHERE experiment_id = ? AND position = ?',
    experimentId,
    position,
  );
  const sql = 'INSERT OR REPLACE INTO experiment_runs VALUES (?, ?, ?, ?)';
  workspace.run(sql, experimentId, position, runId, identity);
  deleteUnlinked(
    workspace,
    replaced.map(({ id }) => id),
  );
}

export function unlinkRun(workspace: Workspace, experimentId: number, position: number): void {
  const sql = `DELETE FROM experiment_runs WHERE experiment_id = ? AND position = ?
    RETURNING run_id AS id`;
  deleteUnlinked(
    workspace,
    workspace.all<{ id: number }>(sql, experimentId, position).map(({ id }) => id),
  );
}

/** A finished run of any experiment, if its trees are still there. */
export function findFinishedRun(workspace: Workspace, identity: string): number | undefined {
  return workspace.get<{ id: number }>(
    `SELECT r.id FROM experiment_runs e JOIN runs r ON r.id = e.run_id
     WHERE identity = ? AND status = 'done'
       AND EXISTS (SELECT 1 FROM layers WHERE layers.run_id = r.id AND published)`,
    identity,
  )?.id;
}

/** The heads of a layer's first sentences, end to end. */
export function firstHeads(workspace: Workspace, layerId: number, sentences: number): Int16Array {
  const sql = `SELECT json_group_array(tree -> 'heads') AS heads
    FROM (SELECT tree FROM trees WHERE layer_id = ? ORDER BY sentence_id LIMIT ?)`;
  const { heads = '[]' } = workspace.get<{ heads: string }>(sql, layerId, sentences) ?? {};
  return Int16Array.from((JSON.parse(heads) as number[][]).flat());
}

const TIMED_RUNS = 200;

/** The latest finished runs that this backend could have made. */
export function timedRuns(workspace: Workspace, backend: BackendName) {
  return workspace
    .all<{ request: string; seconds: number }>(
      `SELECT request, seconds FROM runs WHERE status = 'done' AND seconds > 0
         AND backend IN (?, 'none') ORDER BY id DESC LIMIT ${TIMED_RUNS}`,
      backend,
    )
    .map(({ request, seconds }) => ({ ...(JSON.parse(request) as RunRequest), seconds }));
}

export function getFingerprint(workspace: Workspace, corpusId: number): string | null {
  const sql = 'SELECT fingerprint FROM corpora WHERE id = ?';
  return workspace.get<{ fingerprint: string | null }>(sql, corpusId)?.fingerprint ?? null;
}

/** Runs that another experiment shares stay. */
export function deleteExperiment(workspace: Workspace, experimentId: number): void {
  workspace.transaction(() => {
    const runIds = linkedRuns(workspace, experimentId).values();
    for (const { id } of listExperimentLayers(workspace, experimentId)) hideLayer(workspace, id);
    workspace.run('DELETE FROM experiments WHERE id = ?', experimentId);
    deleteUnlinked(workspace, runIds);
  });
}
