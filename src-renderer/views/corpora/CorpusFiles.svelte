<!-- The files that a corpus came from. Each can be had back with a layer's trees in it. -->
<script lang="ts">
  import type { CorpusFile, CorpusInfo } from '../../../src-shared/contract/corpora.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { call } from '../../client/api.ts';
  import { deliverWhenDone } from '../../client/files.ts';
  import IconButton from '../../components/IconButton.svelte';
  import ListSection from './ListSection.svelte';

  let { corpus, files, onimport }: { corpus: CorpusInfo; files: CorpusFile[]; onimport(): void } =
    $props();

  let chosen = $state<number>();
  /** A layer is exported with its corrections, so only corrections without a base are listed. */
  const layers = $derived(
    corpus.layers.filter(
      (layer) => !layer.isOfExperiment && !('baseLayerId' in layer && layer.baseLayerId),
    ),
  );
  const layerId = $derived(layers.find(({ id }) => id === chosen)?.id ?? layers.at(0)?.id);

  async function save(fileId: number) {
    await deliverWhenDone(
      await call('corpora.exportFile', { corpusId: corpus.id, fileId, layerId }),
    );
  }
</script>

<div class="stack">
  <ListSection title="Files" action="Import a revised version…" onclick={onimport}>
    {#each files as file (file.id)}
      <li>
        <span class="clip">{file.name}</span>
        <span class="grow help clip">{counted(file.sentences, 'sentence')}</span>
        <IconButton icon="download" label="Export {file.name}" onclick={() => save(file.id)} />
      </li>
    {/each}
  </ListSection>
  {#if layers.length > 0}
    <label class="row help">
      Export with the trees of
      <select bind:value={() => layerId, (value) => (chosen = value)}>
        {#each layers as layer (layer.id)}<option value={layer.id}>{layer.name}</option>{/each}
      </select>
      and your corrections to them
    </label>
  {/if}
</div>

<style>
  .stack {
    gap: 8px;
  }
</style>
