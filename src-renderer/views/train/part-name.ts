import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import { workspace } from '../../client/workspace.svelte.ts';

export function partName({ corpusId, split }: CorpusPart): string {
  const name = workspace.corpus(corpusId)?.name ?? 'a corpus outside this workspace';
  return split ? `${name}, ${split}` : name;
}
