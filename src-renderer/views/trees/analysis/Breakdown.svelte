<script lang="ts">
  import type { Analysis } from '../../../../src-shared/contract/comparison.ts';
  import type { BreakdownRow, Dimension } from '../../../../src-shared/scoring/breakdowns.ts';
  import type { Outcome } from '../../../../src-shared/scoring/comparison.ts';
  import { saveTable } from '../../../client/files.ts';
  import type { TreeSession } from '../session.svelte.ts';
  import { openFacet, percent } from './facets.ts';

  interface Props {
    session: TreeSession;
    breakdowns: Analysis['breakdowns'];
    dimension: Dimension;
    title: string;
    /** Puts the commonest first, for classes that have no order of their own. */
    byCount?: boolean;
  }

  let { session, breakdowns, dimension, title, byCount = false }: Props = $props();

  const FIRST_ROWS = 22;

  const rows = $derived(
    breakdowns[dimension].toSorted((first, second) => (byCount ? second.words - first.words : 0)),
  );
  let showsAll = $state(false);

  const save = () =>
    saveTable(
      title,
      rows.map(({ name, words, correct, wrong, reversed }) => ({
        [title]: name,
        words,
        correct,
        wrong,
        reversed,
      })),
    );
</script>

{#snippet opener({ name }: BreakdownRow, outcome: Outcome, text: string | number)}
  <button
    class="link"
    onclick={() => openFacet(session, { dimension, name, outcome }, `${title} ${name}`)}
  >
    {text.toLocaleString('en-US')}
  </button>
{/snippet}

<section aria-label={title}>
  <div class="row">
    <h3 class="grow">{title}</h3>
    <button class="link help" aria-label="Export {title} as CSV" onclick={save}>CSV</button>
  </div>
  <table>
    <thead>
      <tr>
        <td></td>
        <th class="number">Words</th>
        <th class="number" colspan="2">UAS</th>
        <th class="number">Wrong</th>
        <th class="number" title="Wrong arcs that join the right two words the other way round">
          Reversed
        </th>
      </tr>
    </thead>
    <tbody>
      {#each showsAll ? rows : rows.slice(0, FIRST_ROWS) as row (row.name)}
        <tr>
          <th scope="row" class="clip" title={row.name}>{row.name}</th>
          <td class="number">{@render opener(row, 'words', row.words)}</td>
          <td class="bar"><div style:--share="{percent(row.correct, row.words)}%"></div></td>
          <td class="number score">
            {@render opener(row, 'correct', percent(row.correct, row.words))}
          </td>
          <td class="number">{@render opener(row, 'wrong', row.wrong)}</td>
          <td class="number">{@render opener(row, 'reversed', row.reversed)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if !showsAll && rows.length > FIRST_ROWS}
    <button class="link" onclick={() => (showsAll = true)}>Show all {rows.length}</button>
  {/if}
</section>

<style>
  table {
    width: 100%;
    font-size: var(--text-small);
  }

  th,
  td {
    padding: 3px 0 3px 6px;
  }

  th[scope='row'] {
    width: 86px;
    max-width: 86px;
    padding-inline-start: 0;
  }

  td button.link {
    color: var(--text-muted);
  }

  .score {
    width: 36px;
  }

  td.score button.link {
    color: var(--text);
    font-weight: 600;
  }

  .bar {
    width: 24%;
  }

  .bar div {
    height: 6px;
    border-radius: 3px;
    background: linear-gradient(to right, var(--accent) var(--share), var(--line) var(--share));
  }
</style>
