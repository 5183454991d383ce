import type { RunInfo } from '../../../src-shared/contract/runs.ts';
import { linkedRuns, type Experiment } from '../../store/experiments.ts';
import { findRun } from '../../store/runs.ts';
import type { Workspace } from '../../store/workspace.ts';

/** For each cell, the run of each seed. */
export function runsByCell(workspace: Workspace, { id, plan, cells }: Experiment) {
  const links = linkedRuns(workspace, id);
  return cells.map(({ seeds = plan.seeds }, cell) =>
    Array.from({ length: seeds }, (_, seed) =>
      findRun(workspace, 'id', links.get(seed * cells.length + cell) ?? 0),
    ),
  );
}

/** The layer that training made. */
export const layerOfRun = (run: RunInfo | undefined) =>
  run?.layers.find(({ corpusId }) => corpusId === run.parse.corpusId);
