<script lang="ts">
  import Icon from '../../../components/Icon.svelte';
  import type { TreeSession } from '../session.svelte.ts';
  import { drawSample } from './sample.ts';

  let { session }: { session: TreeSession } = $props();

  const sample = $derived(session.learning?.sample);
  const isOpen = $derived(session.listing.kind === 'sample');

  function toggle() {
    if (!sample) return drawSample(session);
    session.toggleKind('sample', sample.positions[sample.checked]);
  }
</script>

<button
  class="quiet"
  aria-pressed={isOpen}
  title="Check a random sample of sentences, to learn how accurate this layer is without gold"
  onclick={toggle}
>
  <Icon name="sample" size={14} />Estimate accuracy
  {#if sample}
    <span class="grow"></span>
    <span class="help clip">
      {#if sample.estimate}
        {sample.estimate.interval.map((bound) => bound.toFixed(0)).join('–')}%
      {:else}{sample.checked} of {sample.positions.length}{/if}
    </span>
  {/if}
</button>
