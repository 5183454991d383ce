<script lang="ts">
  import type { CorpusInfo } from '../../../src-shared/contract/corpora.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { linkTo } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import IconButton from '../../components/IconButton.svelte';
  import ListSection from './ListSection.svelte';
  import { removeLayer } from './remove.ts';

  let { corpus, onimport }: { corpus: CorpusInfo; onimport(): void } = $props();

  const layers = $derived(corpus.layers.filter(({ isOfExperiment }) => !isOfExperiment));

  const KINDS = {
    gold: 'came with the files',
    run: 'made by a run',
    imported: 'from another parser',
    corrections: 'your corrections',
  };
</script>

<ListSection title="Layers of trees" action="Add another parser’s trees…" onclick={onimport}>
  {#each layers as layer (layer.id)}
    <li>
      <a class="clip" href={linkTo('trees', { corpus: corpus.id, layer: layer.id })}>
        {layer.name}
      </a>
      <span class="grow help clip">
        {layer.structure === 'bracket' ? 'brackets, ' : ''}{KINDS[layer.kind]}
      </span>
      {#if workspace.runs.find(({ id }) => id === layer.runId)?.corrections}
        <span class="badge good">semi-supervised</span>
      {/if}
      {#if layer.kind !== 'gold'}
        <IconButton
          icon="remove"
          label="Remove the layer {layer.name}"
          onclick={() => removeLayer(layer)}
        />
      {/if}
    </li>
  {/each}
  {#if corpus.layers.length === 0}
    <li class="muted">None yet. Induce trees, or draw them yourself.</li>
  {:else if corpus.layers.length > layers.length}
    <li class="muted">{counted(corpus.layers.length - layers.length, 'layer')} of experiments</li>
  {/if}
</ListSection>
