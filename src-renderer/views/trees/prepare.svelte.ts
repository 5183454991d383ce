import { call } from '../../client/api.ts';
import { Loaded } from '../../client/loaded.svelte.ts';
import { workspace } from '../../client/workspace.svelte.ts';

/** A smaller corpus is read faster than anyone notices. */
const LARGE_WORDS = 100_000;

/** Reads the newest large corpus and its newest layer while the user is still in another view. */
export function prepareNewestTrees(): void {
  const corpus = $derived(workspace.corpora.findLast(({ words }) => words >= LARGE_WORDS));
  const corpusId = $derived(corpus?.id);
  const layerId = $derived(corpus?.layers.findLast(({ isOfExperiment }) => !isOfExperiment)?.id);
  new Loaded(() => (corpusId ? call('trees.prepare', { corpusId, layerId }) : undefined));
}
