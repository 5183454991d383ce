import type { EditPlace, EditTarget, Remark } from '../../src-shared/contract/corrections.ts';
import type { TreeLayer } from '../../src-shared/contract/trees.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { LayerTree } from '../../src-shared/treebank/dependency-tree.ts';
import { overParse, userWorkKey } from '../../src-shared/treebank/user-work.ts';
import { ownTree } from './carry-over.ts';
import { deleteTree, getLayer, getTree, listLayers, publishLayer, putTree } from './layers.ts';
import { getSentence } from './sentence-lookup.ts';
import type { Workspace } from './workspace.ts';

/** A layer of this corpus, or undefined for no id. */
export function layerOf(
  workspace: Workspace,
  corpusId: number,
  layerId?: number,
): TreeLayer | undefined {
  const layer = layerId === undefined ? undefined : getLayer(workspace, layerId);
  if (layer && layer.corpusId !== corpusId)
    throw new UserError(`${layer.name} belongs to another corpus.`);
  return layer;
}

/** The layer that holds this layer's corrections, which may be itself. */
export function findCorrections(workspace: Workspace, corpusId: number, layerId?: number) {
  return listLayers(workspace, corpusId).find(
    ({ id, kind, baseLayerId }) =>
      kind === 'corrections' && (id === layerId || baseLayerId === (layerId ?? null)),
  );
}

/** From either of a layer and its corrections, both. Corrections without a base are their own. */
export function layerPair(workspace: Workspace, layerId: number) {
  const layer = getLayer(workspace, layerId);
  const base = layer.baseLayerId === null ? layer : getLayer(workspace, layer.baseLayerId);
  return { base, corrections: findCorrections(workspace, layer.corpusId, layerId) };
}

/** Whether its trees are the ones in the sentences' own cells, perhaps with corrections. */
export function isGoldBased(workspace: Workspace, layer: TreeLayer): boolean {
  return getLayer(workspace, layer.baseLayerId ?? layer.id).kind === 'gold';
}

function createCorrections(workspace: Workspace, corpusId: number, base?: TreeLayer): number {
  const layerId = workspace.insert(
    `INSERT INTO layers (corpus_id, name, kind, base_layer_id) VALUES (?, '', 'corrections', ?)`,
    corpusId,
    base?.id ?? null,
  );
  publishLayer(workspace, layerId, {
    corpusId,
    structure: base?.structure,
    hasPhraseLabels: base?.hasPhraseLabels,
    name: base ? `${base.name}-corrected` : 'corrections',
  });
  return layerId;
}

/** Starts the next round: the corrections as they are now, over a retrained layer. */
export function continueCorrections(workspace: Workspace, earlierId: number, baseId: number): void {
  const base = getLayer(workspace, baseId);
  const layerId = createCorrections(workspace, base.corpusId, base);
  workspace.run('UPDATE layers SET earlier_layer_id = ? WHERE id = ?', earlierId, layerId);
  const sql = 'SELECT sentence_id AS id, tree FROM trees WHERE layer_id = ?';
  for (const { id, tree } of workspace.all<{ id: number; tree: string }>(sql, earlierId)) {
    putTree(workspace, layerId, id, overParse(JSON.parse(tree), ownTree(workspace, baseId, id)));
  }
}

/** The sentence, and the tree that an edit of it starts from. */
export function editedTree(workspace: Workspace, { corpusId, layerId, sentenceId }: EditTarget) {
  const base = layerOf(workspace, corpusId, layerId);
  const corrections = findCorrections(workspace, corpusId, layerId);
  const layer = corrections ?? base;
  const stored = layer && getTree(workspace, layer, sentenceId);
  return { ...getSentence(workspace, corpusId, 'id', sentenceId), base, corrections, stored };
}

export function getRemark(workspace: Workspace, sentenceId: number): Remark {
  const sql = 'SELECT flagged, note FROM remarks WHERE sentence_id = ?';
  const row = workspace.get<{ flagged: number; note: string }>(sql, sentenceId);
  return { flagged: row?.flagged === 1, note: row?.note ?? '' };
}

export function remarkedPositions(
  workspace: Workspace,
  corpusId: number,
  kind: 'flagged' | 'noted',
): number[] {
  const sql = `SELECT position FROM remarks CROSS JOIN sentences ON sentences.id = sentence_id
    WHERE corpus_id = ? AND ${kind === 'flagged' ? 'flagged' : `note != ''`}`;
  return workspace.all<{ position: number }>(sql, corpusId).map(({ position }) => position);
}

/** A row of `edits`. Its states are JSON: trees or, without a layer, remarks. */
interface Change {
  layerId: number | null;
  sentenceId: number;
  description: string;
  before: string | null;
  after: string | null;
}

/** The change reaches later rounds too, unless the sentence has been corrected anew there. */
function writeTree(workspace: Workspace, layerId: number, sentenceId: number, tree?: LayerTree) {
  const workIn = (id: number) => userWorkKey(ownTree(workspace, id, sentenceId));
  const sql = 'SELECT id FROM layers WHERE earlier_layer_id = ? AND published';
  for (const { id } of workspace.all<{ id: number }>(sql, layerId)) {
    if (workIn(id) === workIn(layerId)) writeTree(workspace, id, sentenceId, tree);
  }
  if (tree) putTree(workspace, layerId, sentenceId, tree);
  else deleteTree(workspace, layerId, sentenceId);
}

function write(workspace: Workspace, { layerId, sentenceId }: Change, state: string | null): void {
  if (layerId === null) {
    const { flagged, note } = JSON.parse(state ?? '{}') as Remark;
    const sql = 'INSERT OR REPLACE INTO remarks (sentence_id, flagged, note) VALUES (?, ?, ?)';
    workspace.run(sql, sentenceId, Number(flagged), note);
  } else writeTree(workspace, layerId, sentenceId, state === null ? undefined : JSON.parse(state));
}

function placeOf(
  workspace: Workspace,
  corpusId: number,
  { layerId, sentenceId, description }: Change,
): EditPlace {
  return {
    layerId,
    description,
    position: getSentence(workspace, corpusId, 'id', sentenceId).position,
  };
}

function commit(workspace: Workspace, corpusId: number, change: Change): EditPlace {
  if (change.before !== change.after) {
    write(workspace, change, change.after);
    workspace.run('DELETE FROM edits WHERE corpus_id = ? AND undone = 1', corpusId);
    workspace.run(
      `INSERT INTO edits (corpus_id, layer_id, sentence_id, description, before, after, created_at)
       VALUES (?, ?, ?, ?, ?, ?, ?)`,
      ...[corpusId, change.layerId, change.sentenceId, change.description],
      ...[change.before, change.after, Date.now()],
    );
  }
  return placeOf(workspace, corpusId, change);
}

/** Commits a sentence's new tree with its undo record. No tree means back to the base layer's. */
export function correctTree(
  workspace: Workspace,
  target: EditTarget,
  correct: (present: ReturnType<typeof editedTree>) => { tree?: LayerTree; description: string },
): EditPlace {
  return workspace.transaction(() => {
    const present = editedTree(workspace, target);
    const { tree, description } = correct(present);
    return commit(workspace, target.corpusId, {
      layerId:
        present.corrections?.id ?? createCorrections(workspace, target.corpusId, present.base),
      sentenceId: target.sentenceId,
      description,
      before: present.stored?.isCorrected ? JSON.stringify(present.stored.tree) : null,
      after: tree ? JSON.stringify(tree) : null,
    });
  });
}

export function changeRemark(
  workspace: Workspace,
  { corpusId, sentenceId }: EditTarget,
  change: Partial<Remark>,
) {
  return workspace.transaction(() => {
    getSentence(workspace, corpusId, 'id', sentenceId);
    const before = getRemark(workspace, sentenceId);
    const after = { flagged: change.flagged ?? before.flagged, note: change.note ?? before.note };
    const flagging = after.flagged ? 'flag the sentence' : 'remove the flag';
    return commit(workspace, corpusId, {
      layerId: null,
      sentenceId,
      description: change.note === undefined ? flagging : 'change the note',
      before: JSON.stringify(before),
      after: JSON.stringify(after),
    });
  });
}

export type Direction = 'undo' | 'redo';

/** The edit that undo or redo would take. Those of a removed layer wait for the sweep. */
export function nextEdit(workspace: Workspace, corpusId: number, direction: Direction) {
  return workspace.get<Change & { id: number }>(
    `SELECT id, layer_id AS layerId, sentence_id AS sentenceId, description, before, after FROM edits
     WHERE corpus_id = ? AND undone = ?
       AND (layer_id IS NULL OR (SELECT published FROM layers WHERE id = layer_id))
     ORDER BY id ${direction === 'undo' ? 'DESC' : 'ASC'} LIMIT 1`,
    corpusId,
    Number(direction === 'redo'),
  );
}

export function stepHistory(
  workspace: Workspace,
  corpusId: number,
  direction: Direction,
): EditPlace | null {
  return workspace.transaction(() => {
    const edit = nextEdit(workspace, corpusId, direction);
    if (!edit) return null;
    write(workspace, edit, direction === 'undo' ? edit.before : edit.after);
    workspace.run(
      'UPDATE edits SET undone = ? WHERE id = ?',
      Number(direction === 'undo'),
      edit.id,
    );
    return placeOf(workspace, corpusId, edit);
  });
}
