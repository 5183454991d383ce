<!-- Where something puts the phrase. A cross shows that the answer is another. -->
<script lang="ts">
  import {
    isSite,
    PLACEMENT_NAMES,
    type Placement,
  } from '../../../../src-shared/attachment/cases.ts';

  let { placement, answer }: { placement: Placement | null; answer?: Placement | null } = $props();
  const isWrong = $derived(isSite(answer) && placement !== answer);
</script>

{#if placement}
  <span class={{ wrong: isWrong }}>
    {isWrong ? '× ' : ''}{PLACEMENT_NAMES[placement]}
  </span>
{:else}
  <span class="muted">–</span>
{/if}

<style>
  span {
    white-space: nowrap;
  }

  .wrong {
    color: var(--danger);
  }
</style>
