import type { LayerInfo } from '../../src-shared/contract/corpora.ts';
import { describeModel } from '../models/registry.ts';
import { findRun } from '../store/runs.ts';
import type { Workspace } from '../store/workspace.ts';

/** Neither gold nor corrections went into it, even through training or a vote. */
export function isUnsupervised(workspace: Workspace, { kind, runId, voters }: LayerInfo): boolean {
  const run = findRun(workspace, 'id', runId ?? 0);
  const isTaught = run && (run.corrections || describeModel(run.model).supervision !== 'none');
  return (
    kind !== 'gold' &&
    kind !== 'corrections' &&
    !isTaught &&
    voters.every((voter) => voter.isUnsupervised)
  );
}
