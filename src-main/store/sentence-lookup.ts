import { UserError } from '../../src-shared/errors.ts';
import { parseSentence } from '../../src-shared/formats/conllu.ts';
import type { StoredSentence } from './sentences.ts';
import type { Workspace } from './workspace.ts';

export function findSentence(
  workspace: Workspace,
  corpusId: number,
  by: 'id' | 'position',
  value: number,
): StoredSentence | undefined {
  const row = workspace.get<Omit<StoredSentence, 'sentence'> & { conllu: string }>(
    `SELECT id, position, split, conllu FROM sentences WHERE corpus_id = ? AND ${by} = ?`,
    corpusId,
    value,
  );
  return (
    row && {
      id: row.id,
      position: row.position,
      split: row.split,
      sentence: parseSentence(row.conllu),
    }
  );
}

export function getSentence(...where: Parameters<typeof findSentence>): StoredSentence {
  const found = findSentence(...where);
  if (!found) throw new UserError('That sentence is no longer in the corpus.');
  return found;
}
