import { LARGE_CORPUS_WORDS } from '../../../src-shared/limits.ts';
import { call } from '../../client/api.ts';
import { Loaded } from '../../client/loaded.svelte.ts';
import { workspace } from '../../client/workspace.svelte.ts';

/** Reads the newest large corpus and its newest layer while the user is still in another view. */
export function prepareNewestTrees(): void {
  const corpus = $derived(workspace.corpora.findLast(({ words }) => words >= LARGE_CORPUS_WORDS));
  const corpusId = $derived(corpus?.id);
  const layerId = $derived(corpus?.layers.findLast(({ isOfExperiment }) => !isOfExperiment)?.id);
  new Loaded(() => (corpusId ? call('trees.prepare', { corpusId, layerId }) : undefined));
}
