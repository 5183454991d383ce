import type { CorpusPart } from '../../src-shared/contract/call.ts';
import { formatSentence, parseSentence } from '../../src-shared/formats/conllu.ts';
import type { Sentence } from '../../src-shared/treebank/sentence.ts';
import type { Split } from '../../src-shared/treebank/splits.ts';
import type { Workspace } from './workspace.ts';

export interface StoredSentence {
  id: number;
  position: number;
  split: Split | null;
  sentence: Sentence;
}

const PAGE_SENTENCES = 1000;

export function addSentence(
  workspace: Workspace,
  place: { corpusId: number; fileId: number; position: number; split: Split | null },
  sentence: Sentence,
): number {
  return workspace.insert(
    `INSERT INTO sentences (corpus_id, position, file_id, split, word_count, conllu)
     VALUES (?, ?, ?, ?, ?, ?)`,
    place.corpusId,
    place.position,
    place.fileId,
    place.split,
    sentence.words.length,
    formatSentence(sentence),
  );
}

export function setSplit(
  workspace: Workspace,
  corpusId: number,
  position: number,
  split: Split,
): void {
  workspace.run(
    'UPDATE sentences SET split = ? WHERE corpus_id = ? AND position = ?',
    split,
    corpusId,
    position,
  );
}

/** The sentences in order, a page at a time. No statement stays open, so the caller may write. */
export function* sentencePages(
  workspace: Workspace,
  { corpusId, split }: CorpusPart,
): Generator<StoredSentence[]> {
  for (let after = -1; ;) {
    const rows = workspace.all<Omit<StoredSentence, 'sentence'> & { conllu: string }>(
      `SELECT id, position, split, conllu FROM sentences
       WHERE corpus_id = ? AND position > ? AND split IS coalesce(?, split)
       ORDER BY position LIMIT ${PAGE_SENTENCES}`,
      corpusId,
      after,
      split ?? null,
    );
    if (rows.length === 0) return;
    yield rows.map(({ conllu, ...row }) => ({ ...row, sentence: parseSentence(conllu) }));
    after = rows[rows.length - 1].position;
  }
}
