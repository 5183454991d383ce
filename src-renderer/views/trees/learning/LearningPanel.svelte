<!-- Under the sentence list: what to correct next, and what corrections are good for. -->
<script lang="ts">
  import Icon from '../../../components/Icon.svelte';
  import type { TreeSession } from '../session.svelte.ts';
  import CheckTreebank from './CheckTreebank.svelte';
  import EstimateAccuracy from './EstimateAccuracy.svelte';
  import Retrain from './Retrain.svelte';

  let { session }: { session: TreeSession } = $props();

  const kind = $derived(session.base?.kind);
</script>

<div role="group" aria-label="Learning from corrections">
  {#if session.suggests}
    <button
      class="quiet"
      aria-pressed={session.listing.kind === 'informative'}
      title="List the sentences that the model would learn most from"
      onclick={() => session.toggleKind('informative')}
    >
      <Icon name="suggest" size={14} />Suggest what to correct
    </button>
  {/if}
  {#if kind === 'run' || kind === 'imported' || kind === 'consensus'}<EstimateAccuracy
      {session}
    />{/if}
  {#if kind !== 'run'}<CheckTreebank {session} />{/if}
  {#if kind === 'run' || session.corrections}<Retrain {session} />{/if}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
    margin-top: auto;
    padding: 6px 8px;
    border-top: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  div :global(button.quiet) {
    justify-content: start;

    &:not([aria-pressed='true']) {
      color: var(--text);
    }
  }
</style>
