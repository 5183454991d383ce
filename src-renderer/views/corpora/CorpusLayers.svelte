<script lang="ts">
  import { voterNames } from '../../../src-shared/consensus/wording.ts';
  import type { CorpusInfo } from '../../../src-shared/contract/corpora.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { linkTo } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import IconButton from '../../components/IconButton.svelte';
  import ConsensusDialog from './ConsensusDialog.svelte';
  import ListSection from './ListSection.svelte';
  import { removeLayer } from './remove.ts';

  let { corpus, onimport }: { corpus: CorpusInfo; onimport(): void } = $props();

  const layers = $derived(corpus.layers.filter(({ isOfExperiment }) => !isOfExperiment));

  let isVoting = $state(false);

  const KINDS = {
    gold: 'came with the files',
    run: 'made by a run',
    imported: 'from another parser',
    corrections: 'your corrections',
    consensus: 'voted by',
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
        {voterNames(layer.voters)}
      </span>
      {#if workspace.runs.find(({ id }) => id === layer.runId)?.corrections}
        <span class="badge good">semi-supervised</span>
      {/if}
      {#if layer.voters.some(({ isGold }) => isGold)}
        <span class="badge warning">gold voted</span>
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
  {#if corpus.layers.length > 1}
    <li>
      <button type="button" class="link" onclick={() => (isVoting = true)}>
        Make a consensus of several layers…
      </button>
    </li>
  {/if}
</ListSection>

{#if isVoting}<ConsensusDialog {corpus} onclose={() => (isVoting = false)} />{/if}
