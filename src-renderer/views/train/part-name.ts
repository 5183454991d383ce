import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import { workspace } from '../../client/workspace.svelte.ts';

export function partName({ corpusId, split }: CorpusPart): string {
  const name = workspace.corpus(corpusId)?.name ?? 'a corpus that is not here';
  return split ? `${name}, ${split}` : name;
}
