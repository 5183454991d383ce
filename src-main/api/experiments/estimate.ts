import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import { contenders } from '../../../src-shared/experiments/lecture.ts';
import { secondsOf, wallSeconds } from '../../../src-shared/experiments/time-estimate.ts';
import { partSize } from '../../../src-shared/treebank/splits.ts';
import { MODELS } from '../../models/registry.ts';
import { findCorpus } from '../../store/corpora.ts';
import { timedRuns, type Design } from '../../store/experiments.ts';
import type { Workspace } from '../../store/workspace.ts';
import { backendOf } from './design.ts';

/** A run that is still to finish: its cell, and the share of it that is left. */
export interface Pending {
  cell: number;
  share: number;
}

export function estimateSeconds(
  workspace: Workspace,
  design: Design,
  pending: Pending[],
  cores: number,
): number {
  if (pending.length === 0) return 0;
  const sizes = new Map<string, number>();
  const wordsOf = ({ corpusId, split }: CorpusPart) => {
    const key = `${corpusId}@${split}`;
    const corpus = sizes.has(key) ? undefined : findCorpus(workspace, 'id', corpusId);
    if (corpus) sizes.set(key, (corpus.words * partSize(corpus, split)) / corpus.sentences);
    return sizes.get(key) ?? 0;
  };
  const history = timedRuns(workspace, design.conditions.backend)
    .map((run) => ({ ...run, words: wordsOf(run.train) }))
    .filter(({ words }) => words > 0);
  const seconds = design.cells.map((cell) => {
    const words = wordsOf(design.plan.corpora[cell.corpus].train);
    return secondsOf({ ...cell, words }, history, backendOf(design, cell.model));
  });
  return wallSeconds(
    pending.map(({ cell, share }) => share * seconds[cell]),
    cores,
  );
}

export function hasUntimedBrackets(workspace: Workspace, design: Design, pending: Pending[]) {
  const timed = timedRuns(workspace, design.conditions.backend).map(({ model }) => model);
  const untimed = contenders(MODELS).filter(({ name }) => !timed.includes(name));
  return pending.some(({ cell }) => untimed.some(({ name }) => name === design.cells[cell].model));
}
