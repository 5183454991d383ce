import type { CorpusInfo } from '../../../src-shared/contract/corpora.ts';
import type { ExperimentPlan, OpenedPlan } from '../../../src-shared/contract/experiments.ts';
import { call } from '../../client/api.ts';
import { route } from '../../client/route.svelte.ts';
import { workspace } from '../../client/workspace.svelte.ts';

/** What the form for a new experiment starts from. */
export interface Draft extends Partial<Omit<OpenedPlan, 'plan'>> {
  plan: Partial<ExperimentPlan>;
}

/** Opens that form. */
export type Compose = (plan: Draft['plan'], more?: Omit<Draft, 'plan'>) => void;

export type CorpusPair = ExperimentPlan['corpora'][number];

/** Choices between models are made on the dev split, so that the test split stays unseen. */
export function pairFor(corpusId: number): CorpusPair {
  const { train, dev, test } = workspace.corpus(corpusId)?.splits ?? {};
  return {
    train: { corpusId, split: train ? 'train' : undefined },
    parse: { corpusId, split: dev ? 'dev' : test ? 'test' : undefined },
  };
}

/** The lecture's table reports a result, so it takes the test split, as the command line does. */
export function tablePairFor(corpusId: number): CorpusPair {
  const pair = pairFor(corpusId);
  return workspace.corpus(corpusId)?.splits.test
    ? { ...pair, parse: { corpusId, split: 'test' } }
    : pair;
}

export const latestPair = (): CorpusPair => pairFor(workspace.corpora.at(-1)?.id ?? 0);

export async function startExperiment(plan: ExperimentPlan, name?: string): Promise<void> {
  const { experimentId } = await call('experiments.start', { plan, name });
  route.go('experiments', { id: experimentId });
}

/** Those with gold trees, the bracketed ones first and then the newest. */
export function treebanks() {
  const goldOf = ({ layers }: CorpusInfo) => layers.find(({ kind }) => kind === 'gold');
  const isBracketed = (corpus: CorpusInfo) => Number(goldOf(corpus)?.structure === 'bracket');
  return workspace.corpora
    .filter(goldOf)
    .sort((first, second) => isBracketed(second) - isBracketed(first) || second.id - first.id);
}
