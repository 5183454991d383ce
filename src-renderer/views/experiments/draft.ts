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

export const latestPair = (): CorpusPair => pairFor(workspace.corpora.at(-1)?.id ?? 0);

export async function startExperiment(plan: ExperimentPlan, name?: string): Promise<void> {
  const { experimentId } = await call('experiments.start', { plan, name });
  route.go('experiments', { id: experimentId });
}
