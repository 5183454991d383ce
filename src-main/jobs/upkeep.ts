// What follows from a corpus and its layers, and is worked out before anyone asks.
import type { LayerInfo } from '../../src-shared/contract/corpora.ts';
import { LARGE_CORPUS_WORDS } from '../../src-shared/limits.ts';
import { getCorpus, getRevision, getTagMapping } from '../store/corpora.ts';
import { getTree, goldIdOf } from '../store/layers.ts';
import { findRun } from '../store/runs.ts';
import { layersToRescore, putScores, staleSentenceIds } from '../store/scores.ts';
import { sentencePages } from '../store/sentences.ts';
import type { Workspace } from '../store/workspace.ts';
import { trainingSentences } from './bracket-runs.ts';
import { ColumnCache } from './services/column-cache.ts';
import { SplitBracketScores } from './split-bracket-scores.ts';
import { SplitScores } from './split-scores.ts';
import type { TaskContext } from './task.ts';

/** Caches a large corpus's columns, so that the first analysis of a layer need not build them. */
export function indexLayer({ workspace, progress }: TaskContext, layer: LayerInfo): void {
  const { corpusId } = layer;
  if (layer.isOfExperiment || getCorpus(workspace, corpusId).words < LARGE_CORPUS_WORDS) return;
  progress('Indexing', 1);
  const cache = new ColumnCache(workspace);
  for (const id of [goldIdOf(workspace, corpusId), layer.id]) cache.columns(corpusId, id)('head');
}

/** The words of the sentences whose gold trees the runs behind a layer have seen. */
export function sentencesLearned(
  workspace: Workspace,
  { runId, voters }: Pick<LayerInfo, 'runId' | 'voters'>,
): Set<string> {
  const runs = [runId ?? 0, ...voters.flatMap(({ supervisedRuns }) => supervisedRuns)].flatMap(
    (id) => findRun(workspace, 'id', id) ?? [],
  );
  return new Set(runs.flatMap((run) => [...trainingSentences(workspace, run)]));
}

/** Scores runs and consensuses again after their corpus's words or tag mapping have changed. */
export function rescore(context: TaskContext): void {
  const { workspace, progress } = context;
  for (const [corpusId, layers] of Map.groupBy(
    layersToRescore(workspace),
    (each) => each.corpusId,
  )) {
    const revision = getRevision(workspace, corpusId);
    const mapping = getTagMapping(workspace, corpusId);
    const goldId = goldIdOf(workspace, corpusId);
    const scores = layers.map((layer) => ({
      arcs: new SplitScores(mapping),
      brackets: new SplitBracketScores(mapping, sentencesLearned(workspace, layer)),
    }));
    const staleGold = staleSentenceIds(workspace, goldId ?? 0);
    for (const page of goldId ? sentencePages(workspace, { corpusId }) : []) {
      progress('Scoring again', 0);
      for (const sentence of page) {
        layers.forEach((layer, index) => {
          const stored = getTree(workspace, layer, sentence.id);
          const isStale = stored?.isStale === true || staleGold.has(sentence.id);
          const tree = isStale ? undefined : stored?.tree;
          if (!tree?.brackets) scores[index].arcs.add(sentence, tree);
          scores[index].brackets.add(sentence, tree);
        });
      }
    }
    scores.forEach(({ arcs, brackets }, index) => {
      const result = { scores: arcs.result(), bracketScores: brackets.result() };
      putScores(workspace, layers[index].id, result, revision);
    });
    indexLayer(context, layers[layers.length - 1]);
  }
}
