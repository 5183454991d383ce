import type { Column } from '../../src-shared/treebank/columns.ts';
import type { Workspace } from './workspace.ts';

/** Whose columns they are, and of which state. Layer 0 stands for the text. */
export interface ColumnOwner {
  corpusId: number;
  layerId: number;
  revision: string;
}

const ARRAYS = [Int8Array, Int16Array, Int32Array];

export function getCorpusRevision(workspace: Workspace, corpusId: number): number {
  const sql = 'SELECT revision FROM corpora WHERE id = ?';
  return workspace.get<{ revision: number }>(sql, corpusId)?.revision ?? 0;
}

export function getCachedColumn(
  workspace: Workspace,
  owner: ColumnOwner,
  name: string,
): Column | undefined {
  const row = workspace.get<{ width: number; ids: Uint8Array; strings: string }>(
    `SELECT width, ids, strings FROM cached_columns
     WHERE corpus_id = ? AND ifnull(layer_id, 0) = ? AND name = ? AND revision = ?`,
    owner.corpusId,
    owner.layerId,
    name,
    owner.revision,
  );
  const Narrow = ARRAYS.find((array) => array.BYTES_PER_ELEMENT === row?.width);
  if (!row || !Narrow) return undefined;
  // The copy gives the bytes a buffer of their own, aligned for any width.
  return {
    ids: new Int32Array(new Narrow(new Uint8Array(row.ids).buffer)),
    strings: JSON.parse(row.strings),
  };
}

export function putCachedColumn(
  workspace: Workspace,
  owner: ColumnOwner,
  name: string,
  column: Column,
): void {
  let largest = 0;
  for (let index = 0; index < column.ids.length; index++) largest |= Math.abs(column.ids[index]);
  const ids = new ARRAYS[Number(largest > 0x7f) + Number(largest > 0x7fff)](column.ids);
  workspace.run(
    `INSERT OR REPLACE INTO cached_columns (corpus_id, layer_id, name, revision, width, ids, strings)
     VALUES (?, ?, ?, ?, ?, ?, ?)`,
    owner.corpusId,
    owner.layerId || null,
    name,
    owner.revision,
    ids.BYTES_PER_ELEMENT,
    new Uint8Array(ids.buffer),
    JSON.stringify(column.strings),
  );
}
