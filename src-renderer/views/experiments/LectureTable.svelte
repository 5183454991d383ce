<!-- The models of brackets side by side. A row opens into its runs. -->
<script lang="ts">
  import type { ExperimentReport } from '../../../src-shared/contract/experiments.ts';
  import {
    describeTableProtocol,
    figuresOf,
    modelRows,
    SHORT_HEAD,
    shortfallOf,
    type ModelRow,
  } from '../../../src-shared/experiments/lecture-table.ts';
  import { ABSENT, scoredPart } from '../../../src-shared/experiments/tables.ts';
  import { linkTo, route } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import Icon from '../../components/Icon.svelte';
  import DenseTable from './DenseTable.svelte';
  import { treesLink } from './trees-link.ts';

  let { report }: { report: ExperimentReport } = $props();

  const rows = $derived(modelRows(report));
  const [corpus] = $derived(report.corpora);
  const opened = $derived(route.text('cell'));

  function isHighest(row: ModelRow, key: 'short' | 'all'): boolean {
    const means = rows.flatMap((each) => (each.kind === 'bound' ? [] : (each[key]?.mean ?? [])));
    return row.kind !== 'bound' && row[key]?.mean === Math.max(...means);
  }
</script>

<section class="stack" aria-label="Table">
  <h2>Unlabelled F1 on {scoredPart(corpus)}</h2>
  <DenseTable label="Models">
    <thead>
      <tr>
        <td></td>
        <th colspan="2" class="focus">{SHORT_HEAD}</th>
        <th colspan="2" class="focus">All lengths</th>
        <td colspan="2"></td>
        <th colspan="2" class="lecture over">Lecture: full treebank, not comparable</th>
      </tr>
      <tr>
        <th>Model</th>
        {#each ['Mean', 'Best', 'Mean', 'Best', 'Training', 'Memory'] as head, at (at)}
          <th class="number">{head}</th>
        {/each}
        <th class="number lecture">WSJ10</th>
        <th class="number lecture">All (best)</th>
      </tr>
    </thead>
    <tbody>
      {#each rows as row, index (row.name)}
        {const figures = $derived(figuresOf(row))}
        {const isOpen = $derived(opened === row.name)}
        {const shortfall = $derived(shortfallOf(row))}
        <tr class={{ isInner: rows[index - 1]?.kind === row.kind }}>
          <th scope="row">
            <span class="row">
              {#if row.runs.length > 0}
                <button
                  class="quiet opener"
                  aria-expanded={isOpen}
                  onclick={() => route.update({ cell: isOpen ? undefined : row.name })}
                >
                  <Icon name={isOpen ? 'up' : 'down'} size={13} />{row.title}
                </button>
              {:else}
                <span class="plain">{row.title}</span>
              {/if}
              {#if shortfall}
                <span class={['badge', { danger: row.runs.some(({ error }) => error) }]}>
                  {shortfall}
                </span>
              {/if}
            </span>
          </th>
          <td class={['number', { highest: isHighest(row, 'short') }]}>{figures.short}</td>
          <td class="number muted">{figures.shortBest}</td>
          <td class={['number', { highest: isHighest(row, 'all') }]}>{figures.all}</td>
          <td class="number muted">{figures.allBest}</td>
          <td class="number">{figures.training}</td>
          <td class="number">{figures.memory}</td>
          <td class="number lecture">{figures.lectureShort}</td>
          <td class="number lecture">{figures.lectureAll}</td>
        </tr>
        {#each isOpen ? row.runs : [] as run (run.seed)}
          {const job = $derived(workspace.job(run.jobId))}
          <tr class="isInner run">
            <th scope="row">
              Seed {run.seed}
              {#if run.id}
                <a href={linkTo('experiments', { id: report.id, cell: row.name, run: run.id })}>
                  {run.name}
                </a>
              {/if}
            </th>
            {#if run.layerId}
              <td class="number">{run.shortF1?.toFixed(1) ?? ABSENT}</td>
              <td></td>
              <td class="number">{run.f1?.toFixed(1) ?? ABSENT}</td>
              <td colspan="3" class="number">
                <a href={treesLink(corpus, run.layerId)}>See the trees</a>
              </td>
            {:else}
              <td colspan="6" class={['remark', run.error ? 'error' : 'muted']}>
                {job
                  ? `${job.stage}, ${Math.round(100 * job.fraction)}%`
                  : (run.error ?? run.queued ?? run.status)}
              </td>
            {/if}
            <td colspan="2" class="lecture"></td>
          </tr>
        {/each}
      {/each}
    </tbody>
  </DenseTable>
  {#each describeTableProtocol(report) as paragraph (paragraph)}<p class="help">
      {paragraph}
    </p>{/each}
</section>

<style>
  section {
    gap: 8px;
    max-width: 1080px;
  }

  .opener {
    min-height: 24px;
    padding: 0 6px 0 2px;
    gap: 6px;
    color: inherit;
  }

  .plain {
    padding-inline-start: 26px;
    line-height: 24px;
  }

  section thead td {
    border-top: 0;
  }

  .highest {
    font-weight: 700;
  }

  .lecture {
    background: var(--surface-sunken);
    color: var(--text-muted);
  }

  .over {
    text-align: center;
  }

  .run {
    font-size: var(--text-small);
  }

  section .run th {
    padding-inline-start: 34px;
    color: var(--text-muted);
    font-weight: normal;
  }

  .run a {
    margin-inline-start: 8px;
    text-decoration: none;
  }

  section .run .remark {
    white-space: normal;
  }

  .error {
    color: var(--danger);
  }
</style>
