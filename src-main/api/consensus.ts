import type { Consensus, ConsensusRequest, Voter } from '../../src-shared/contract/corpora.ts';
import type { TreeLayer } from '../../src-shared/contract/trees.ts';
import { UserError } from '../../src-shared/errors.ts';
import { quoted } from '../../src-shared/wording.ts';
import type { Job } from '../jobs/queue.ts';
import { isUnsupervised } from '../jobs/supervision.ts';
import { describeModel } from '../models/registry.ts';
import { getCorpus } from '../store/corpora.ts';
import { layerOf } from '../store/corrections.ts';
import { getLayer } from '../store/layers.ts';
import { findRun } from '../store/runs.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Backend } from './backend.ts';

/** Corrections and consensuses pass on what they were made from. */
function voterOf(workspace: Workspace, layer: TreeLayer): Voter {
  const base = getLayer(workspace, layer.baseLayerId ?? layer.id);
  const run = findRun(workspace, 'id', base.runId ?? 0);
  const isSupervised = run && describeModel(run.model).supervision === 'trees';
  return {
    layerId: layer.id,
    name: layer.name,
    isGold: base.kind === 'gold' || base.voters.some(({ isGold }) => isGold),
    isUnsupervised: isUnsupervised(workspace, layer),
    supervisedRuns: isSupervised ? [run.id] : base.voters.flatMap((each) => each.supervisedRuns),
  };
}

/** The categories that a run induces mean nothing outside it. */
function hasSharedLabels(workspace: Workspace, layer: TreeLayer, voter: Voter): boolean {
  const isInduced = getLayer(workspace, layer.baseLayerId ?? layer.id).kind === 'run';
  return layer.hasPhraseLabels && (!isInduced || voter.supervisedRuns.length > 0);
}

export function startConsensus(
  { workspace, jobs }: Backend,
  request: ConsensusRequest,
  partOf?: { experimentId: number; name: string },
): Job<Consensus> {
  const { part, layerIds } = request;
  const corpus = getCorpus(workspace, part.corpusId);
  const layers = layerIds.flatMap((layerId) => layerOf(workspace, corpus.id, layerId) ?? []);
  const twice = layers.find(({ id }, index) => layerIds.indexOf(id) < index);
  if (twice) throw new UserError(`${twice.name} is given twice, and a layer has one vote.`);
  if (layers.length < 2) throw new UserError('A consensus needs at least two layers.');
  const voters = layers.map((layer) => voterOf(workspace, layer));
  const gold = voters.find(({ isGold }) => isGold);
  if (gold && !request.withGold) {
    throw new UserError(
      `The layer ${gold.name} holds gold trees, so the consensus could not be scored.` +
        ' Leave it out, or add --with-gold.',
    );
  }
  const chosen = request.name?.trim();
  if (corpus.layers.some(({ name }) => name === chosen)) {
    throw new UserError(`${corpus.name} already has a layer ${quoted(`${chosen}`)}.`);
  }
  if (chosen?.includes(':')) throw new UserError('A layer’s name cannot hold a colon.');
  const hasBrackets = request.asBrackets || layers.some(({ structure }) => structure === 'bracket');
  return jobs.start({
    task: 'consensus',
    title: `Counting the votes of ${layers.length} layers`,
    isQuiet: true,
    input: () => ({
      part,
      voters,
      name: chosen || partOf?.name || (gold ? 'consensus-with-gold' : 'consensus'),
      structure: hasBrackets ? ('bracket' as const) : ('dependency' as const),
      isLabelled: layers.every((layer, at) => hasSharedLabels(workspace, layer, voters[at])),
      experimentId: partOf?.experimentId,
    }),
  });
}
