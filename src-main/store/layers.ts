import type { LayerInfo, Voter } from '../../src-shared/contract/corpora.ts';
import type { StoredTree, TreeLayer } from '../../src-shared/contract/trees.ts';
import { UserError } from '../../src-shared/errors.ts';
import { treeProblem, type LayerTree } from '../../src-shared/treebank/dependency-tree.ts';
import { freeName } from './names.ts';
import type { Workspace } from './workspace.ts';

const IS_OF_EXPERIMENT = `(experiment_id IS NOT NULL
  OR ifnull(run_id, 0) IN (SELECT run_id FROM experiment_runs))`;

/** An experiment's scores stay, as a record of the conditions that it ran under. */
export const HAS_OUTDATED_SCORES = `(kind IN ('run', 'consensus')
  AND scored_revision != (SELECT revision FROM corpora WHERE id = corpus_id)
  AND NOT ${IS_OF_EXPERIMENT})`;

type Decoded =
  'voters' | 'scores' | 'bracketScores' | 'isOfExperiment' | 'hasPhraseLabels' | 'isBeingScored';

function selectLayers(
  workspace: Workspace,
  by: 'id' | 'corpus_id' | 'run_id' | 'experiment_id',
  id: number,
) {
  return workspace
    .all<Omit<TreeLayer, Decoded> & Record<Decoded, string | number>>(
      `SELECT id, corpus_id AS corpusId, name, kind, run_id AS runId, scores, revision, voters,
         structure, labelled AS hasPhraseLabels, bracket_scores AS bracketScores,
         ${HAS_OUTDATED_SCORES} AS isBeingScored,
         (SELECT id FROM layers base WHERE id = layers.base_layer_id AND published) AS baseLayerId,
         ${IS_OF_EXPERIMENT} AS isOfExperiment
       FROM layers WHERE published AND ${by} = ? ORDER BY id`,
      id,
    )
    .map((row): TreeLayer => ({
      ...row,
      voters: JSON.parse(`${row.voters}`),
      scores: row.isBeingScored ? [] : JSON.parse(`${row.scores}`),
      bracketScores: row.isBeingScored ? [] : JSON.parse(`${row.bracketScores}`),
      hasPhraseLabels: row.hasPhraseLabels === 1,
      isBeingScored: row.isBeingScored === 1,
      isOfExperiment: row.isOfExperiment === 1,
    }));
}

export function listLayers(workspace: Workspace, corpusId: number): TreeLayer[] {
  return selectLayers(workspace, 'corpus_id', corpusId);
}

export function goldIdOf(workspace: Workspace, corpusId: number): number | undefined {
  return listLayers(workspace, corpusId).find(({ kind }) => kind === 'gold')?.id;
}

export function listRunLayers(workspace: Workspace, runId: number): TreeLayer[] {
  return selectLayers(workspace, 'run_id', runId);
}

export function getLayer(workspace: Workspace, layerId: number): TreeLayer {
  const layer = selectLayers(workspace, 'id', layerId).at(0);
  if (!layer) throw new UserError('That layer has been removed from the workspace.');
  return layer;
}

export function createHiddenLayer(
  workspace: Workspace,
  jobId: number,
  layer: Pick<LayerInfo, 'corpusId' | 'kind' | 'runId'>,
): number {
  const sql = `INSERT INTO layers (corpus_id, name, kind, run_id, job_id, scored_revision)
    VALUES (?, '', ?, ?, ?, (SELECT revision FROM corpora WHERE id = ?))`;
  return workspace.insert(sql, layer.corpusId, layer.kind, layer.runId, jobId, layer.corpusId);
}

/** Call it in a transaction. A taken name gets a number. */
export function publishLayer(
  workspace: Workspace,
  layerId: number,
  layer: Pick<LayerInfo, 'corpusId' | 'name'> &
    Partial<Pick<LayerInfo, 'scores' | 'bracketScores' | 'structure' | 'hasPhraseLabels'>>,
): void {
  const taken = listLayers(workspace, layer.corpusId).map(({ name }) => name);
  workspace.run(
    `UPDATE layers SET name = ?, scores = ?, bracket_scores = ?, structure = ?, labelled = ?,
       published = 1 WHERE id = ?`,
    freeName(layer.name, (name) => taken.includes(name)),
    JSON.stringify(layer.scores ?? []),
    JSON.stringify(layer.bracketScores ?? []),
    layer.structure ?? 'dependency',
    Number(layer.hasPhraseLabels ?? false),
    layerId,
  );
}

export function setRunOf(workspace: Workspace, layerId: number, runId: number): void {
  workspace.run('UPDATE layers SET run_id = ? WHERE id = ?', runId, layerId);
}

export function setVoters(
  workspace: Workspace,
  layerId: number,
  voters: Voter[],
  experimentId?: number,
): void {
  const sql = 'UPDATE layers SET voters = ?, experiment_id = ? WHERE id = ?';
  workspace.run(sql, JSON.stringify(voters), experimentId ?? null, layerId);
}

/** The consensus layers of an experiment. */
export function listExperimentLayers(workspace: Workspace, experimentId: number): TreeLayer[] {
  return selectLayers(workspace, 'experiment_id', experimentId);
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
  tree: LayerTree,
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

export function deleteTree(workspace: Workspace, layerId: number, sentenceId: number): void {
  workspace.run('DELETE FROM trees WHERE layer_id = ? AND sentence_id = ?', layerId, sentenceId);
}

interface TreeRow {
  tree: string;
  problem: string | null;
  stale: number;
}

const toStored = ({ tree, problem, stale }: TreeRow, { kind }: LayerInfo): StoredTree => ({
  tree: JSON.parse(tree),
  problem,
  isStale: stale === 1,
  isCorrected: kind === 'corrections',
});

/** Where corrections hold no tree, that of their base layer. */
export function getTree(
  workspace: Workspace,
  layer: TreeLayer,
  sentenceId: number,
): StoredTree | undefined {
  const sql = 'SELECT tree, problem, stale FROM trees WHERE layer_id = ? AND sentence_id = ?';
  const own = workspace.get<TreeRow>(sql, layer.id, sentenceId);
  if (own) return toStored(own, layer);
  const inherited =
    layer.baseLayerId === null
      ? undefined
      : workspace.get<TreeRow>(sql, layer.baseLayerId, sentenceId);
  return inherited && { ...toStored(inherited, layer), isCorrected: false };
}

const PAGE_TREES = 5000;

/** The trees that the layer itself holds, in no stated order. */
export function* ownTrees(
  workspace: Workspace,
  layer: LayerInfo,
): Generator<StoredTree & { position: number }> {
  for (let after = -1; ;) {
    const rows = workspace.all<TreeRow & { id: number; position: number }>(
      `SELECT sentence_id AS id, position, tree, problem, stale
       FROM trees JOIN sentences ON sentences.id = sentence_id
       WHERE layer_id = ? AND sentence_id > ? ORDER BY sentence_id LIMIT ${PAGE_TREES}`,
      layer.id,
      after,
    );
    if (rows.length === 0) return;
    for (const row of rows) yield Object.assign(toStored(row, layer), { position: row.position });
    after = rows[rows.length - 1].id;
  }
}

/** The sentences for which the layer itself holds a tree. */
export function positionsWithTree(workspace: Workspace, layerId: number): number[] {
  const sql =
    'SELECT position FROM trees JOIN sentences ON sentences.id = sentence_id WHERE layer_id = ?';
  return workspace.all<{ position: number }>(sql, layerId).map(({ position }) => position);
}
