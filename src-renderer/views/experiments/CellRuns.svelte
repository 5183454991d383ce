<!-- The runs behind one row of the table, each with a way to its curves and to its trees. -->
<script lang="ts">
  import type { ExperimentReport } from '../../../src-shared/contract/experiments.ts';
  import {
    formatValue,
    measureOf,
    type MeasureKey,
  } from '../../../src-shared/experiments/measures.ts';
  import type { Row } from '../../../src-shared/experiments/rows.ts';
  import { ABSENT } from '../../../src-shared/experiments/tables.ts';
  import { linkTo, route } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import { treesLink } from './trees-link.ts';

  let { report, row, measures }: { report: ExperimentReport; row: Row; measures: MeasureKey[] } =
    $props();

  const hasCorpora = $derived(row.cells.length > 1);
  const place = $derived(
    Object.fromEntries(['id', 'corpus', 'measure', 'cell'].map((key) => [key, route.text(key)])),
  );
</script>

<table aria-label="Runs">
  <thead>
    <tr>
      {#if hasCorpora}<th>Corpus</th>{/if}
      <th class="number">Seed</th>
      <th>Run</th>
      {#each measures as key (key)}<th class="number">{measureOf(key).short}</th>{/each}
      <th colspan="2"><span class="unseen">Outcome</span></th>
    </tr>
  </thead>
  <tbody>
    {#each row.cells as cell (cell.corpus)}
      {const corpus = $derived(report.corpora[cell.corpus])}
      {#each cell.runs as run (run.seed)}
        {const job = $derived(workspace.job(run.jobId))}
        <tr>
          {#if hasCorpora}<td>{corpus.name}</td>{/if}
          <td class="number">{run.seed}</td>
          <td>
            {#if run.id}
              <a href={linkTo('experiments', { ...place, run: run.id })}>{run.name}</a>
            {/if}
          </td>
          {#if run.status === 'done'}
            {#each measures as key (key)}
              {const value = $derived(run[key])}
              <td class="number">{value === undefined ? ABSENT : formatValue(key, value)}</td>
            {/each}
            <td>
              {#if run.layerId}<a href={treesLink(corpus, run.layerId)}>See the trees</a>{/if}
            </td>
            <td class="remark collapse">{run.collapse}</td>
          {:else}
            <td class={['remark', run.error ? 'error' : 'muted']} colspan={measures.length + 2}>
              {#if job}{job.stage}, {Math.round(100 * job.fraction)}%
              {:else}{run.error ?? run.queued ?? run.status}{/if}
            </td>
          {/if}
        </tr>
      {/each}
    {/each}
  </tbody>
</table>

<style>
  table {
    font-size: var(--text-small);
  }

  th,
  td {
    padding: 2px 10px;
    border: 0;
    white-space: nowrap;
  }

  a {
    text-decoration: none;
  }

  .remark {
    min-width: 240px;
    white-space: normal;
  }

  .collapse {
    color: var(--warning);
  }

  .error {
    color: var(--danger);
  }
</style>
