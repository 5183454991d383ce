import type { Sample } from '../../src-shared/contract/learning.ts';
import type { TreeLayer } from '../../src-shared/contract/trees.ts';
import {
  estimateAccuracy,
  type CheckedSentence,
} from '../../src-shared/scoring/sample-estimate.ts';
import {
  contentHead,
  contentPositions,
  punctuationMask,
} from '../../src-shared/treebank/punctuation.ts';
import { withOverrides } from '../../src-shared/treebank/dependency-tree.ts';
import { getTagMapping } from './corpora.ts';
import { findCorrections } from './corrections.ts';
import { getTree } from './layers.ts';
import { getSentence } from './sentence-lookup.ts';
import type { Workspace } from './workspace.ts';

/** In the order of drawing. A sentence whose words have changed since is no longer in it. */
export function sampledSentences(workspace: Workspace, layerId: number) {
  return workspace.all<{ id: number; position: number; population: number }>(
    `SELECT sentence_id AS id, position, population
     FROM samples JOIN trees USING (layer_id, sentence_id) JOIN sentences ON sentences.id = sentence_id
     WHERE layer_id = ? AND NOT stale ORDER BY samples.id`,
    layerId,
  );
}

export function addToSample(
  workspace: Workspace,
  layer: TreeLayer,
  { positions, population }: Pick<Sample, 'positions' | 'population'>,
): void {
  const sql = `INSERT OR IGNORE INTO samples (layer_id, sentence_id, population)
    SELECT ?, id, ? FROM sentences WHERE corpus_id = ? AND position = ?`;
  workspace.transaction(() => {
    for (const position of positions)
      workspace.run(sql, layer.id, population, layer.corpusId, position);
  });
}

/** The layer's trees, judged by the user's wherever they have fixed the arc of every word. */
export function getSample(workspace: Workspace, layer: TreeLayer): Sample | undefined {
  const drawn = sampledSentences(workspace, layer.id);
  if (drawn.length === 0) return undefined;
  const corrections = findCorrections(workspace, layer.corpusId, layer.id);
  const mapping = getTagMapping(workspace, layer.corpusId);
  const checked: CheckedSentence[] = [];
  for (const { id } of drawn) {
    const [own, truth] = [layer, corrections].map((each) => each && getTree(workspace, each, id));
    if (!own || !truth?.isCorrected || truth.problem) break;
    const { sentence } = getSentence(workspace, layer.corpusId, 'id', id);
    const mask = punctuationMask(withOverrides(sentence, truth.tree), mapping);
    const words = contentPositions(mask);
    if (!words.every((word) => truth.tree.confirmed?.[word - 1])) break;
    const correct = words.filter(
      (word) =>
        contentHead(own.tree.heads, mask, word) === contentHead(truth.tree.heads, mask, word),
    );
    checked.push({ words: words.length, correct: correct.length });
  }
  const { population } = drawn[drawn.length - 1];
  return {
    positions: drawn.map(({ position }) => position),
    checked: checked.length,
    population,
    estimate: estimateAccuracy(
      checked.filter(({ words }) => words > 0),
      population,
    ),
  };
}
