<script lang="ts">
  import { MOST_PARSES, type ChartResult } from '../../../src-shared/contract/grammars.ts';
  import { probabilityText } from '../../../src-shared/grammar/probability-text.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import FilledChart from './FilledChart.svelte';
  import Parses from './Parses.svelte';
  import Steps from './Steps.svelte';

  let { result, onmore }: { result: ChartResult; onmore(): void } = $props();

  const { parses, total, hasMoreParses } = $derived(result);
  let chosen = $state(0);
  const rank = $derived(chosen < parses.length ? chosen : 0);
</script>

{#each result.notes as note (note)}<p class="callout warning">{note}</p>{/each}
{#if total}
  <div class="row summary" role="status">
    <h2>{hasMoreParses ? 'The best ' : ''}{counted(parses.length, 'parse')}</h2>
    {#if hasMoreParses && parses.length < MOST_PARSES}
      <button class="link" onclick={onmore}>Show more</button>
    {/if}
    <p class="help grow">{parses.length > 1 ? 'Heavier lines show where they differ.' : ''}</p>
    <p title="The probability of the sentence: the sum over all its parses">
      <span class="muted">Sentence total</span>
      <strong>{probabilityText(total.logProbability)}</strong>
    </p>
  </div>
  <Parses {parses} bind:chosen={() => rank, (value) => (chosen = value)} />
{:else}
  <p class="callout warning" role="status"><b>No parse.</b> {result.noParse}</p>
{/if}
<div class="details">
  {#if total}<Steps parse={parses[rank]} {rank} />{/if}
  <FilledChart {result} {rank} />
</div>

<style>
  .summary {
    align-items: baseline;
  }

  .details {
    display: flex;
    flex-wrap: wrap;
    gap: 20px 28px;
    margin-top: 8px;
  }
</style>
