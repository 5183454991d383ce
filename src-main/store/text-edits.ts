import type { EditableText, TextChange } from '../../src-shared/contract/text.ts';
import { UserError } from '../../src-shared/errors.ts';
import { formatSentence, parseSentence } from '../../src-shared/formats/conllu.ts';
import { treeOf, treeProblem, type LayerTree } from '../../src-shared/treebank/dependency-tree.ts';
import {
  concatenateTrees,
  lostConfirmedArcs,
  regroupTree,
} from '../../src-shared/treebank/regrouping.ts';
import { NO_HEAD, type Sentence } from '../../src-shared/treebank/sentence.ts';
import type { Split } from '../../src-shared/treebank/splits.ts';
import { applyTextEdit, type EditedSentence } from '../../src-shared/treebank/text-edits.ts';
import { getCorpus, getRevision, recordTextChange } from './corpora.ts';
import { addToFile } from './files.ts';
import { getTree, listLayers, putTree } from './layers.ts';
import { addSentence } from './sentences.ts';
import type { Workspace } from './workspace.ts';

interface Row {
  id: number;
  fileId: number;
  split: Split | null;
  sentence: Sentence;
}

/** The sentence at a position and, if its file goes on, the next. */
function rowsAt(workspace: Workspace, corpusId: number, position: number): Row[] {
  const rows = workspace.all<Omit<Row, 'sentence'> & { conllu: string }>(
    `SELECT id, file_id AS fileId, split, conllu FROM sentences
     WHERE corpus_id = ? AND position >= ? ORDER BY position LIMIT 2`,
    getCorpus(workspace, corpusId).id,
    position,
  );
  if (rows.length === 0) throw new UserError('The corpus has no such sentence.');
  return rows
    .filter(({ fileId }) => fileId === rows[0].fileId)
    .map(({ conllu, ...row }) => ({ ...row, sentence: parseSentence(conllu) }));
}

export function editableText(
  workspace: Workspace,
  corpusId: number,
  position: number,
): EditableText {
  const revision = getRevision(workspace, corpusId);
  const [sentence, next] = rowsAt(workspace, corpusId, position).map((row) => row.sentence);
  return { sentence, next, revision };
}

/** Each layer's arcs over the old sentences together. Corrections fill up from their base. */
function oldTrees(workspace: Workspace, corpusId: number, rows: Row[]) {
  const lengths = rows.map(({ sentence }) => sentence.words.length);
  return listLayers(workspace, corpusId).flatMap((layer) => {
    const stored = rows.map((row) => getTree(workspace, layer, row.id));
    if (!stored.some((each) => each && (each.isCorrected || layer.kind !== 'corrections')))
      return [];
    return [
      {
        ...layer,
        tree: concatenateTrees(
          stored.map((each) => each?.tree),
          lengths,
        ),
      },
    ];
  });
}

/** Writes the new sentences over the old rows, adding or deleting one. Returns their ids. */
function replaceRows(
  workspace: Workspace,
  { corpusId, position }: TextChange,
  rows: Row[],
  edited: EditedSentence[],
) {
  const [{ id, fileId, split }] = rows;
  const [first, second] = edited.map(({ sentence }) => sentence);
  const added = edited.length - rows.length;
  if (added < 0) workspace.run('DELETE FROM sentences WHERE id = ?', rows[1].id);
  if (added !== 0) {
    workspace.run(
      'UPDATE sentences SET position = position + ? WHERE corpus_id = ? AND position > ?',
      added,
      corpusId,
      position,
    );
    addToFile(workspace, fileId, added);
  }
  workspace.run(
    'UPDATE sentences SET conllu = ?, word_count = ? WHERE id = ?',
    formatSentence(first),
    first.words.length,
    id,
  );
  return second
    ? [id, addSentence(workspace, { corpusId, fileId, split, position: position + 1 }, second)]
    : [id];
}

function describeArc(sentences: Sentence[], { heads, labels }: LayerTree, word: number): string {
  const forms = sentences.flatMap(({ words }) => words.map(({ form }) => `“${form}”`));
  return `${forms[word - 1]} was ${labels?.[word - 1] ?? 'a dependent'} of ${forms[heads[word - 1] - 1] ?? 'the sentence'}`;
}

/** Puts the remarks of the old sentences, and the user's arcs that have no place, on the first. */
function gatherRemarks(workspace: Workspace, rows: Row[], lostArcs: string[]): void {
  const sql = 'SELECT flagged, note FROM remarks WHERE sentence_id = ?';
  const remarks = rows.flatMap(
    ({ id }) => workspace.get<{ flagged: number; note: string }>(sql, id) ?? [],
  );
  if (lostArcs.length > 0)
    remarks.push({ flagged: 1, note: `Before the text changed, ${lostArcs.join('; ')}.` });
  if (remarks.length === 0) return;
  workspace.run(
    'INSERT OR REPLACE INTO remarks (sentence_id, flagged, note) VALUES (?, ?, ?)',
    rows[0].id,
    Math.max(...remarks.map(({ flagged }) => flagged)),
    remarks
      .map(({ note }) => note)
      .filter(Boolean)
      .join('\n'),
  );
}

function newSummary(workspace: Workspace, corpusId: number, rows: Row[], edited: EditedSentence[]) {
  const { sentences, words, splits, brokenTrees } = getCorpus(workspace, corpusId);
  const summary = { sentences, words, splits, brokenTrees };
  const count = (sentence: Sentence, split: Split | null, sign: number) => {
    summary.sentences += sign;
    summary.words += sign * sentence.words.length;
    if (split) splits[split] = (splits[split] ?? 0) + sign;
    if (treeProblem(treeOf(sentence)?.heads ?? [])) summary.brokenTrees += sign;
  };
  for (const { sentence, split } of rows) count(sentence, split, -1);
  for (const { sentence } of edited) count(sentence, rows[0].split, 1);
  return summary;
}

/** Splits or joins words or sentences, and carries every layer's tree over, in one transaction. */
export function editText(workspace: Workspace, change: TextChange): { arcsNoted: number } {
  const { corpusId, position, edit } = change;
  return workspace.transaction(() => {
    if (getRevision(workspace, corpusId) !== change.revision) {
      throw new UserError('The corpus has changed meanwhile. Open this sentence again.');
    }
    if (
      workspace.get(
        'SELECT 1 FROM layers WHERE corpus_id = ? AND NOT published AND job_id NOT NULL',
        corpusId,
      )
    ) {
      throw new UserError('Trees are being added to this corpus. Wait until that has ended.');
    }
    const needed = edit.kind === 'joinSentences' ? 2 : 1;
    const rows = rowsAt(workspace, corpusId, position).slice(0, needed);
    if (rows.length < needed) throw new UserError('This is the last sentence of its file.');
    const sentences = rows.map(({ sentence }) => sentence);
    const hasBrackets = listLayers(workspace, corpusId).some(
      (layer) =>
        layer.structure === 'bracket' && rows.some(({ id }) => getTree(workspace, layer, id)),
    );
    if (hasBrackets) {
      throw new UserError(
        'This sentence has a bracket tree, which would be lost. Change its words in the file, and import that as a revision.',
      );
    }
    const edited = applyTextEdit(sentences, edit);
    const layers = oldTrees(workspace, corpusId, rows);
    const lostArcs = layers.flatMap(({ tree }) =>
      lostConfirmedArcs(
        tree,
        edited.map(({ sources }) => sources),
      ).map((word) => describeArc(sentences, tree, word)),
    );
    gatherRemarks(workspace, rows, lostArcs);
    // Undo would bring back a tree over the old words.
    workspace.run('DELETE FROM edits WHERE sentence_id = ?', rows[0].id);
    workspace.run('DELETE FROM suspects WHERE sentence_id = ?', rows[0].id);
    workspace.run('DELETE FROM trees WHERE sentence_id = ?', rows[0].id);
    replaceRows(workspace, change, rows, edited).forEach((sentenceId, index) => {
      for (const { id, kind, tree } of layers) {
        const regrouped = regroupTree(tree, edited[index].sources);
        if (kind !== 'corrections' && regrouped.heads.every((head) => head === NO_HEAD)) continue;
        putTree(workspace, id, sentenceId, regrouped);
        const stale = Number(kind !== 'corrections');
        workspace.run(
          'UPDATE trees SET stale = ? WHERE layer_id = ? AND sentence_id = ?',
          stale,
          id,
          sentenceId,
        );
      }
    });
    recordTextChange(workspace, corpusId, newSummary(workspace, corpusId, rows, edited));
    return { arcsNoted: lostArcs.length };
  });
}
