// The consensus row of the lecture's table. No score has a say in who votes.
import { BASELINE_MODELS } from '../../../src-shared/experiments/lecture.ts';
import type { Job } from '../../jobs/queue.ts';
import type { Experiment } from '../../store/experiments.ts';
import { hideLayer, listExperimentLayers } from '../../store/layers.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Backend } from '../backend.ts';
import { startConsensus } from '../consensus.ts';
import { layerOfRun, runsByCell } from './cell-runs.ts';
import { whatChanged } from './design.ts';

/** For each seed whose runs have all ended: the layers that vote, and their consensus once it is made. */
export function pollsOf(workspace: Workspace, experiment: Experiment) {
  if (!experiment.plan.isTable) return [];
  const models = runsByCell(workspace, experiment).filter(
    (_, cell) => !BASELINE_MODELS.includes(experiment.cells[cell].model),
  );
  const made = listExperimentLayers(workspace, experiment.id);
  const seeds = Math.max(0, ...models.map(({ length }) => length));
  return Array.from({ length: seeds }, (_, index) => {
    // A model that runs once votes with every seed.
    const runs = models.map((own) => own[Math.min(index, own.length - 1)]);
    const layerIds = runs.flatMap((run) => layerOfRun(run)?.id ?? []);
    return {
      seed: index + 1,
      layerIds,
      isReady: runs.every((run) => run?.status === 'done' || run?.error),
      layer: made.find(({ voters }) => `${voters.map(({ layerId }) => layerId)}` === `${layerIds}`),
    };
  }).filter(({ isReady, layerIds }) => !isReady || layerIds.length > 1);
}

/** Starts the votes that are due, one each time it is asked, and drops those that a retry outdated. */
export function* dueVotes(backend: Backend, experiment: Experiment): Generator<Job<unknown>> {
  const { workspace } = backend;
  if (!experiment.plan.isTable || whatChanged(workspace, experiment)) return;
  const current = pollsOf(workspace, experiment).map(({ layer }) => layer?.id);
  for (const { id } of listExperimentLayers(workspace, experiment.id)) {
    if (!current.includes(id)) hideLayer(workspace, id);
  }
  for (;;) {
    const due = pollsOf(workspace, experiment).find(({ isReady, layer }) => isReady && !layer);
    if (!due) return;
    const request = { part: experiment.plan.corpora[0].parse, layerIds: due.layerIds };
    const name = `consensus-${experiment.id}-seed-${due.seed}`;
    yield startConsensus(backend, request, { experimentId: experiment.id, name });
  }
}
