import type { RunInfo } from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
import { loadWithCorrections } from '../models/corrections/corrected-parser.ts';
import { loadModel } from '../models/load.ts';
import type { Parser } from '../models/model.ts';
import { decodeSnapshot } from '../models/snapshot.ts';
import { getCheckpoint } from '../store/runs.ts';
import type { Workspace } from '../store/workspace.ts';

export function trainedSnapshot(workspace: Workspace, run: RunInfo): Uint8Array {
  const checkpoint = run.status === 'done' && getCheckpoint(workspace, run.id);
  if (checkpoint) return checkpoint;
  throw new UserError(`${run.name} has no trained model: its status is "${run.status}".`);
}

/** A finished run's model. It may load TensorFlow, so only workers call this. */
export async function loadParser(workspace: Workspace, run: RunInfo): Promise<Parser> {
  const snapshot = decodeSnapshot(trainedSnapshot(workspace, run));
  const { model } = await loadModel(run.model);
  return loadWithCorrections(snapshot, (base) => model.load(base, run.options));
}
