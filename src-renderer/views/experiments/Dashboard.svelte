<script lang="ts">
  import { measureOf } from '../../../src-shared/experiments/measures.ts';
  import { tableOf } from '../../../src-shared/experiments/rows.ts';
  import { describeProtocol } from '../../../src-shared/experiments/tables.ts';
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { linkTo, route } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import EmptyState from '../../components/EmptyState.svelte';
  import Charts from './Charts.svelte';
  import Comparison from './Comparison.svelte';
  import DashboardHeader from './DashboardHeader.svelte';
  import type { Compose } from './draft.ts';
  import EffectsTable from './EffectsTable.svelte';
  import LectureTable from './LectureTable.svelte';
  import ResultsTable from './ResultsTable.svelte';

  let { experimentId, compose }: { experimentId: number; compose: Compose } = $props();

  /** Curves grow, and the time left shrinks, between the changes that the workspace announces. */
  const REFRESH_MS = 3000;
  let ticks = $state(0);
  const loaded = new Loaded(
    () => (void workspace.revision, void ticks, call('experiments.report', { experimentId })),
  );
  const isRunning = $derived(loaded.value?.status === 'running');
  $effect(() => {
    const timer = isRunning ? setInterval(() => ticks++, REFRESH_MS) : undefined;
    return () => clearInterval(timer);
  });

  let width = $state(0);
  const chosenCorpus = $derived(route.number('corpus'));
  const chosenMeasure = $derived(route.text('measure'));
  const compared = $derived(route.text('compare'));
</script>

<div class="dashboard">
  {#if loaded.value?.plan.isTable}
    <div class="stack page">
      <DashboardHeader report={loaded.value} {compose} />
      <LectureTable report={loaded.value} />
    </div>
  {:else if loaded.value}
    {const report = $derived(loaded.value)}
    {const corpus = $derived(report.corpora[chosenCorpus ?? -1] ? chosenCorpus : undefined)}
    {const table = $derived(tableOf(report, corpus))}
    {const measure = $derived(
      table.measures.find((key) => key === chosenMeasure) ?? table.measures.at(0),
    )}
    {const chosen = $derived(compared?.split(',').flatMap((at) => table.rows[+at] ?? []) ?? [])}
    <div class="stack page">
      <DashboardHeader {report} {compose} />
      <section class="stack" aria-label="Cells" bind:clientWidth={width}>
        <div class="row">
          <h2 class="grow">Cells</h2>
          {#if report.corpora.length > 1}
            <select
              aria-label="Corpus"
              bind:value={
                () => corpus ?? -1, (at) => route.update({ corpus: at < 0 ? undefined : at })
              }
            >
              <option value={-1}>{tableOf(report).title}</option>
              {#each report.corpora as { name }, at (at)}<option value={at}>{name}</option>{/each}
            </select>
          {/if}
          {#if measure}
            <select
              aria-label="Measure"
              bind:value={() => measure, (key) => route.update({ measure: key })}
            >
              {#each table.measures as key (key)}
                <option value={key}>{measureOf(key).label}</option>
              {/each}
            </select>
          {/if}
        </div>
        <ResultsTable {width} {report} {table} {measure} {chosen} />
        <p class="help">
          {#if measure}{measureOf(measure).help}{/if}
          {describeProtocol(report)}
          {#if measure && report.corpora.every(({ gold }) => !gold)}
            There are no gold trees here, so none of these figures is accuracy.
          {/if}
          Tick two cells to see the sentences on which they differ.
        </p>
      </section>
      {#if measure}<EffectsTable {width} {table} {measure} />{/if}
      <Charts {report} {table} {measure} {chosen} />
    </div>
    {#if chosen.length > 0}<Comparison {report} {chosen} />{/if}
  {:else if loaded.error}
    <EmptyState icon="experiments" title="No experiment to show" text={loaded.error}>
      <a class="button" href={linkTo('experiments')}>All experiments</a>
    </EmptyState>
  {/if}
</div>

<style>
  .dashboard {
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    height: 100%;
  }

  .page {
    position: relative;
    gap: 26px;
    padding: 22px max(28px, 50% - 680px) 40px;
    overflow: auto;
  }

  section {
    gap: 8px;
  }

  select {
    max-width: 240px;
  }
</style>
