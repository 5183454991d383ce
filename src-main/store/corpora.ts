import type { CorpusInfo } from '../../src-shared/contract/corpora.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { CorpusStatistics } from '../../src-shared/treebank/statistics.ts';
import type { TagMapping } from '../../src-shared/treebank/tags.ts';
import { listLayers } from './layers.ts';
import { freeName } from './names.ts';
import type { Workspace } from './workspace.ts';

export type CorpusSummary = Pick<CorpusInfo, 'sentences' | 'words' | 'splits' | 'brokenTrees'>;

interface CorpusRow {
  id: number;
  name: string;
  createdAt: number;
  summary: string;
}

const SELECT = 'SELECT id, name, created_at AS createdAt, summary FROM corpora WHERE published';

function toInfo(workspace: Workspace, { summary, ...row }: CorpusRow): CorpusInfo {
  const counts = JSON.parse(summary) as CorpusSummary;
  return { ...row, ...counts, layers: listLayers(workspace, row.id) };
}

export function listCorpora(workspace: Workspace): CorpusInfo[] {
  return workspace.all<CorpusRow>(`${SELECT} ORDER BY id`).map((row) => toInfo(workspace, row));
}

export function findCorpus(
  workspace: Workspace,
  by: 'id' | 'name' | 'fingerprint',
  value: number | string,
): CorpusInfo | undefined {
  const row = workspace.get<CorpusRow>(`${SELECT} AND ${by} = ? ORDER BY id`, value);
  return row && toInfo(workspace, row);
}

export function getCorpus(workspace: Workspace, corpusId: number): CorpusInfo {
  const corpus = findCorpus(workspace, 'id', corpusId);
  if (!corpus) throw new UserError('That corpus has been removed from the workspace.');
  return corpus;
}

export function getTagMapping(workspace: Workspace, corpusId: number): TagMapping {
  const sql = 'SELECT tag_mapping AS mapping FROM corpora WHERE id = ?';
  return JSON.parse(workspace.get<{ mapping: string }>(sql, corpusId)?.mapping ?? '{}');
}

export function setTagMapping(workspace: Workspace, corpusId: number, mapping: TagMapping): void {
  const json = JSON.stringify(mapping);
  const sql =
    'UPDATE corpora SET tag_mapping = ?, revision = revision + 1 WHERE id = ? AND tag_mapping != ?';
  workspace.run(sql, json, corpusId, json);
}

export function getRevision(workspace: Workspace, corpusId: number): number {
  return (
    workspace.get<{ revision: number }>('SELECT revision FROM corpora WHERE id = ?', corpusId)
      ?.revision ?? 0
  );
}

/** Whatever was derived from the old words is outdated, and the files no longer equal the corpus. */
export function recordTextChange(
  workspace: Workspace,
  corpusId: number,
  summary: CorpusSummary,
): void {
  const sql =
    'UPDATE corpora SET summary = ?, revision = revision + 1, fingerprint = NULL WHERE id = ?';
  workspace.run(sql, JSON.stringify(summary), corpusId);
  workspace.run('DELETE FROM statistics WHERE corpus_id = ?', corpusId);
}

/** Undefined once the text has changed, until it is counted again. */
export function getStatistics(
  workspace: Workspace,
  corpusId: number,
): CorpusStatistics | undefined {
  const row = workspace.get<{ json: string }>(
    'SELECT json FROM statistics WHERE corpus_id = ?',
    corpusId,
  );
  return row && JSON.parse(row.json);
}

export function putStatistics(
  workspace: Workspace,
  corpusId: number,
  statistics: CorpusStatistics,
): void {
  workspace.run(
    'INSERT OR REPLACE INTO statistics VALUES (?, ?)',
    corpusId,
    JSON.stringify(statistics),
  );
}

export function createHiddenCorpus(workspace: Workspace, jobId: number): number {
  const sql = `INSERT INTO corpora (name, created_at, job_id) VALUES ('', ?, ?)`;
  return workspace.insert(sql, Date.now(), jobId);
}

/** Call it in a transaction. A taken name gets a number: an import never replaces a corpus. */
export function publishCorpus(
  workspace: Workspace,
  corpusId: number,
  corpus: { name: string; fingerprint: string | null; summary: CorpusSummary; mapping: TagMapping },
): void {
  workspace.run(
    'UPDATE corpora SET name = ?, fingerprint = ?, summary = ?, tag_mapping = ?, published = 1 WHERE id = ?',
    freeName(corpus.name, (name) => findCorpus(workspace, 'name', name) !== undefined),
    corpus.fingerprint,
    JSON.stringify(corpus.summary),
    JSON.stringify(corpus.mapping),
    corpusId,
  );
}

/** Hides it at once; the sweep deletes its rows. Models trained on it stay usable. */
export function hideCorpus(workspace: Workspace, corpusId: number): void {
  workspace.transaction(() => {
    workspace.run('UPDATE corpora SET published = 0, job_id = NULL WHERE id = ?', corpusId);
    workspace.run('UPDATE layers SET published = 0, job_id = NULL WHERE corpus_id = ?', corpusId);
  });
}
