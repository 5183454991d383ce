import type { CorpusFile } from '../../src-shared/contract/corpora.ts';
import type { Workspace } from './workspace.ts';

export function addFile(workspace: Workspace, corpusId: number, name: string): number {
  return workspace.insert('INSERT INTO files (corpus_id, name) VALUES (?, ?)', corpusId, name);
}

export function describeFile(
  workspace: Workspace,
  fileId: number,
  origin: CorpusFile['origin'],
): void {
  workspace.run('UPDATE files SET origin = ? WHERE id = ?', JSON.stringify(origin), fileId);
}

export function addToFile(workspace: Workspace, fileId: number, sentences: number): void {
  workspace.run('UPDATE files SET sentences = sentences + ? WHERE id = ?', sentences, fileId);
}

/** In the order of their sentences. */
export function listFiles(workspace: Workspace, corpusId: number): CorpusFile[] {
  const sql = 'SELECT id, name, sentences, origin FROM files WHERE corpus_id = ? ORDER BY id';
  return workspace
    .all<Omit<CorpusFile, 'origin'> & { origin: string }>(sql, corpusId)
    .map((row) => ({ ...row, origin: JSON.parse(row.origin) }));
}
