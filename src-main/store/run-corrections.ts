// What a semi-supervised run learns from. It is copied at the start, so later edits never change it.
import type { CorrectionSummary } from '../../src-shared/contract/runs.ts';
import { formatSentence, parseSentence } from '../../src-shared/formats/conllu.ts';
import type { Sentence } from '../../src-shared/treebank/sentence.ts';
import type { Workspace } from './workspace.ts';

export interface Correction {
  /** Its HEAD and DEPREL cells hold only what the user gave. */
  sentence: Sentence;
  /** Where it came from; null for a file. */
  corpusId: number | null;
  sentenceId: number | null;
  /** It lives on in the corrections of the run's own layer, where the user may change or drop it. */
  isCarried: boolean;
}

export interface Lesson {
  summary: CorrectionSummary;
  corrections: Correction[];
}

/** Call it in the transaction that creates the run. */
export function putLesson(workspace: Workspace, runId: number, lesson: Lesson): void {
  const sql = `UPDATE runs SET corrections = ?, name = (request ->> 'model') || '-semi-' || id WHERE id = ?`;
  workspace.run(sql, JSON.stringify(lesson.summary), runId);
  for (const { sentence, corpusId, sentenceId, isCarried } of lesson.corrections) {
    workspace.run(
      `INSERT INTO run_corrections (run_id, corpus_id, sentence_id, carried, conllu)
       VALUES (?, ?, ?, ?, ?)`,
      ...[runId, corpusId, sentenceId, Number(isCarried)],
      formatSentence({ ...sentence, comments: [], sideLines: [] }),
    );
  }
}

export function getRunCorrections(workspace: Workspace, runId: number): Correction[] {
  return workspace
    .all<Pick<Correction, 'corpusId' | 'sentenceId'> & { carried: number; conllu: string }>(
      `SELECT corpus_id AS corpusId, sentence_id AS sentenceId, carried, conllu
       FROM run_corrections WHERE run_id = ? ORDER BY id`,
      runId,
    )
    .map(({ carried, conllu, ...origin }) => ({
      ...origin,
      isCarried: carried === 1,
      sentence: parseSentence(conllu),
    }));
}
