import type { LayerInfo, SplitScore } from '../../src-shared/contract/corpora.ts';
import { UserError } from '../../src-shared/errors.ts';
import { treeProblem, type DependencyTree } from '../../src-shared/treebank/dependency-tree.ts';
import { freeName } from './names.ts';
import type { Workspace } from './workspace.ts';

function selectLayers(workspace: Workspace, by: 'id' | 'corpus_id' | 'run_id', id: number) {
  return workspace
    .all<Omit<LayerInfo, 'scores'> & { scores: string }>(
      `SELECT id, corpus_id AS corpusId, name, kind, run_id AS runId, scores
       FROM layers WHERE published AND ${by} = ? ORDER BY id`,
      id,
    )
    .map((row): LayerInfo => ({ ...row, scores: JSON.parse(row.scores) }));
}

export function listLayers(workspace: Workspace, corpusId: number): LayerInfo[] {
  return selectLayers(workspace, 'corpus_id', corpusId);
}

export function listRunLayers(workspace: Workspace, runId: number): LayerInfo[] {
  return selectLayers(workspace, 'run_id', runId);
}

export function getLayer(workspace: Workspace, layerId: number): LayerInfo {
  const layer = selectLayers(workspace, 'id', layerId).at(0);
  if (!layer) throw new UserError('That layer has been removed from the workspace.');
  return layer;
}

export function createHiddenLayer(
  workspace: Workspace,
  jobId: number,
  layer: Pick<LayerInfo, 'corpusId' | 'kind' | 'runId'>,
): number {
  const sql = `INSERT INTO layers (corpus_id, name, kind, run_id, job_id) VALUES (?, '', ?, ?, ?)`;
  return workspace.insert(sql, layer.corpusId, layer.kind, layer.runId, jobId);
}

/** Call it in a transaction. A taken name gets a number. */
export function publishLayer(
  workspace: Workspace,
  layerId: number,
  layer: { corpusId: number; name: string; scores?: SplitScore[] },
): void {
  const taken = listLayers(workspace, layer.corpusId).map(({ name }) => name);
  workspace.run(
    'UPDATE layers SET name = ?, scores = ?, published = 1 WHERE id = ?',
    freeName(layer.name, (name) => taken.includes(name)),
    JSON.stringify(layer.scores ?? []),
    layerId,
  );
}

/** Hides it at once; the sweep deletes its rows. */
export function hideLayer(workspace: Workspace, layerId: number): void {
  workspace.run('UPDATE layers SET published = 0, job_id = NULL WHERE id = ?', layerId);
}

/** Stores a tree, broken or not, and returns what is wrong with it. */
export function putTree(
  workspace: Workspace,
  layerId: number,
  sentenceId: number,
  tree: DependencyTree,
): string | undefined {
  const problem = treeProblem(tree.heads);
  workspace.run(
    'INSERT OR REPLACE INTO trees (layer_id, sentence_id, tree, problem) VALUES (?, ?, ?, ?)',
    layerId,
    sentenceId,
    JSON.stringify(tree),
    problem ?? null,
  );
  return problem;
}

export function getTree(workspace: Workspace, layerId: number, sentenceId: number) {
  const sql = 'SELECT tree FROM trees WHERE layer_id = ? AND sentence_id = ?';
  const row = workspace.get<{ tree: string }>(sql, layerId, sentenceId);
  return row && (JSON.parse(row.tree) as DependencyTree);
}
