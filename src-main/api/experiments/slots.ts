import { createHash } from 'node:crypto';
import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import type { RunRequest } from '../../../src-shared/contract/runs.ts';
import {
  findFinishedRun,
  linkedRuns,
  linkRun,
  type Design,
  type Experiment,
} from '../../store/experiments.ts';
import { findRun } from '../../store/runs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { backendOf } from './design.ts';

/** One run of an experiment. Seeds come outermost, so the first results already cover every cell. */
export interface Slot {
  position: number;
  cell: number;
  request: RunRequest;
  /** Runs of equal identity give equal results. */
  identity: string;
}

export function slotsOf(design: Design): Slot[] {
  const { plan, cells, conditions } = design;
  const described = ({ corpusId, split }: CorpusPart) => [
    corpusId,
    split,
    conditions.revisions[corpusId],
  ];
  return Array.from({ length: plan.seeds * cells.length }, (_, position) => {
    const cell = position % cells.length;
    const seed = 1 + Math.floor(position / cells.length);
    const { model, options, corpus } = cells[cell];
    const { train, parse } = plan.corpora[corpus];
    const causes = [
      model,
      options,
      seed,
      described(train),
      described(parse),
      conditions.startingLayers[cell],
    ];
    const identity = createHash('sha256')
      .update(JSON.stringify([...causes, conditions.version, backendOf(design, model)]))
      .digest('hex');
    return { position, cell, identity, request: { model, options, seed, train, parse } };
  }).filter(({ cell, request }) => request.seed <= (cells[cell].seeds ?? plan.seeds));
}

/** Gives the slot a finished run of any experiment, if there is one. */
export function reuseRun(workspace: Workspace, experimentId: number, slot: Slot): boolean {
  const runId = findFinishedRun(workspace, slot.identity);
  if (runId !== undefined) linkRun(workspace, experimentId, slot, runId);
  return runId !== undefined;
}

/** Those that still need a run once finished ones are reused. Call it in a transaction. */
export function openSlots(
  workspace: Workspace,
  experiment: Experiment,
  { retriesFailed, skipped }: { retriesFailed: boolean; skipped?: Set<number> },
): Slot[] {
  const links = linkedRuns(workspace, experiment.id);
  return slotsOf(experiment).filter((slot) => {
    const status = findRun(workspace, 'id', links.get(slot.position) ?? 0)?.status;
    const isSettled = status === 'done' || (status === 'failed' && !retriesFailed);
    return !isSettled && !skipped?.has(slot.position) && !reuseRun(workspace, experiment.id, slot);
  });
}
