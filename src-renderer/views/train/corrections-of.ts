import type { CorpusInfo, LayerInfo } from '../../../src-shared/contract/corpora.ts';
import type { RunInfo } from '../../../src-shared/contract/runs.ts';
import { workspace } from '../../client/workspace.svelte.ts';

/** The layer that holds the user's corrections of a run's trees. */
export function correctionsOf({ layers }: RunInfo): LayerInfo | undefined {
  const within = ({ layers: all }: CorpusInfo) =>
    all.filter(({ baseLayerId }) => layers.some(({ id }) => id === baseLayerId));
  return workspace.corpora.flatMap(within).at(-1);
}
