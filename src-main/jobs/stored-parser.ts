import type { RunInfo } from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
import { loadWithCorrections } from '../models/corrections/corrected-parser.ts';
import { loadModel } from '../models/load.ts';
import type { Parser } from '../models/model.ts';
import { describeModel } from '../models/registry.ts';
import { decodeSnapshot } from '../models/snapshot.ts';
import { getCheckpoint } from '../store/runs.ts';
import type { Workspace } from '../store/workspace.ts';
import { loadBracketer, type SentenceBracketer } from './bracket-runs.ts';

export function trainedSnapshot(workspace: Workspace, run: RunInfo): Uint8Array {
  const checkpoint = run.status === 'done' && getCheckpoint(workspace, run.id);
  if (checkpoint) return checkpoint;
  throw new UserError(`${run.name} has no trained model: its status is "${run.status}".`);
}

export type AnyParser = Parser | SentenceBracketer;

async function dependencyParser(snapshot: Uint8Array, run: RunInfo): Promise<Parser> {
  const { model } = await loadModel(run.model);
  return loadWithCorrections(decodeSnapshot(snapshot), (base) => model.load(base, run.options));
}

/** A run's model, whichever trees it makes. It may load TensorFlow, so only workers call this. */
export function parserFrom(snapshot: Uint8Array, run: RunInfo): Promise<AnyParser> {
  return describeModel(run.model).trees === 'bracket'
    ? loadBracketer(run, decodeSnapshot(snapshot))
    : dependencyParser(snapshot, run);
}

/** A finished run's model of dependencies. */
export const loadParser = async (workspace: Workspace, run: RunInfo): Promise<Parser> =>
  dependencyParser(trainedSnapshot(workspace, run), run);
