<!-- Chooses a corpus, or one split of it. -->
<script lang="ts">
  import type { HTMLSelectAttributes } from 'svelte/elements';
  import type { CorpusPart } from '../../src-shared/contract/call.ts';
  import { partSize, SPLITS } from '../../src-shared/treebank/splits.ts';
  import { counted } from '../../src-shared/wording.ts';
  import { workspace } from '../client/workspace.svelte.ts';

  interface Props extends Omit<HTMLSelectAttributes, 'part'> {
    part: CorpusPart;
    /** Training never takes the whole of a corpus that has a train split. */
    forTraining?: boolean;
  }

  let { part = $bindable(), forTraining = false, ...attributes }: Props = $props();

  const choices = $derived(
    workspace.corpora.flatMap((corpus) =>
      [undefined, ...SPLITS]
        .filter((split) => (split ? corpus.splits[split] : !(forTraining && corpus.splits.train)))
        .map((split) => ({
          part: { corpusId: corpus.id, split },
          label: `${corpus.name}${split ? `, ${split}` : ''} (${counted(partSize(corpus, split), 'sentence')})`,
        })),
    ),
  );
  const chosen = $derived(
    choices.findIndex(
      ({ part: { corpusId, split } }) => corpusId === part.corpusId && split === part.split,
    ),
  );
</script>

<select {...attributes} bind:value={() => chosen, (index) => (part = choices[index].part)}>
  {#each choices as { label }, index (label)}<option value={index}>{label}</option>{/each}
</select>
