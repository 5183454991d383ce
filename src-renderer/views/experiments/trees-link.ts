import type { ExperimentCorpus } from '../../../src-shared/contract/experiments.ts';
import { linkTo } from '../../client/route.svelte.ts';

/** To a layer's trees or, given a second layer, to the sentences on which the two differ. */
export function treesLink({ scored }: ExperimentCorpus, layer: number, reference?: number): string {
  const differing = reference ? { reference, show: 'differing', sort: 'disagreement' } : {};
  return linkTo('trees', { corpus: scored.corpusId, split: scored.split, layer, ...differing });
}
