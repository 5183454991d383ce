<!-- The way from two ticked cells to the sentences on which their runs of one seed differ. -->
<script lang="ts">
  import type { ExperimentReport } from '../../../src-shared/contract/experiments.ts';
  import { describeLevels, type Row } from '../../../src-shared/experiments/rows.ts';
  import { route } from '../../client/route.svelte.ts';
  import Icon from '../../components/Icon.svelte';
  import IconButton from '../../components/IconButton.svelte';
  import { treesLink } from './trees-link.ts';

  let { report, chosen }: { report: ExperimentReport; chosen: Row[] } = $props();

  const [first, second] = $derived(chosen);
  const pairs = $derived(
    first.cells.flatMap((cell, at) =>
      cell.runs.flatMap(({ seed, layerId }, index) => {
        const other = second?.cells[at].runs[index].layerId;
        const corpus = report.corpora[cell.corpus];
        const label = first.cells.length > 1 ? `${corpus.name}, seed ${seed}` : `Seed ${seed}`;
        return layerId && other ? { label, link: treesLink(corpus, layerId, other) } : [];
      }),
    ),
  );
  let wanted = $state<string>();
  const pair = $derived(pairs.find(({ label }) => label === wanted) ?? pairs.at(0));
</script>

<section class="row" aria-label="Comparison">
  <p class="clip">
    <strong>{describeLevels(report.factors, first.levels)}</strong>
    {#if second}
      <span class="muted">against</span>
      <strong>{describeLevels(report.factors, second.levels)}</strong>
    {/if}
  </p>
  {#if pair}
    {#if pairs.length > 1}
      <select aria-label="Runs to compare" bind:value={() => pair.label, (to) => (wanted = to)}>
        {#each pairs as { label } (label)}<option>{label}</option>{/each}
      </select>
    {/if}
    <a class="button primary" href={pair.link}>
      Sentences on which they differ<Icon name="forward" />
    </a>
  {:else}
    <p class="muted">{second ? 'No seed has trees from both yet.' : 'Tick a second cell.'}</p>
  {/if}
  <span class="grow"></span>
  <IconButton
    icon="close"
    label="Untick the cells"
    onclick={() => route.update({ compare: undefined })}
  />
</section>

<style>
  section {
    padding: 10px 20px 10px 28px;
    border-top: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  .clip {
    margin-inline-end: 8px;
  }

  strong {
    font-weight: 600;
  }
</style>
