<script lang="ts">
  import type {
    BracketDimension,
    BracketFacet,
    BracketOutcome,
    BracketRow,
  } from '../../../../src-shared/scoring/bracket-comparison.ts';
  import { saveTable } from '../../../client/files.ts';
  import BreakdownTable from '../analysis/BreakdownTable.svelte';
  import { percent } from '../analysis/facets.ts';

  interface Props {
    title: string;
    dimension: BracketDimension;
    rows: BracketRow[];
    /** Unlabelled brackets have no precision by label. */
    hasPrecision?: boolean;
    open(facet: BracketFacet, subject: string): void;
  }

  let { title, dimension, rows, hasPrecision = true, open }: Props = $props();

  const save = () =>
    saveTable(
      title,
      rows.map(({ name, ...counts }) => ({ [title]: name, ...counts })),
    );
</script>

{#snippet opener({ name }: BracketRow, outcome: BracketOutcome, text: string | number)}
  <button class="link" onclick={() => open({ dimension, name, outcome }, `${title} ${name}`)}>
    {text.toLocaleString('en-US')}
  </button>
{/snippet}

<BreakdownTable {title} {rows} onsave={save}>
  {#snippet head()}
    <th class="number">Brackets</th>
    <th class="number" colspan="2">Recall</th>
    <th class="number">Missing</th>
    {#if hasPrecision}
      <th class="number">Predicted</th>
      <th class="number">Precision</th>
      <th class="number">Crossing</th>
    {/if}
  {/snippet}
  {#snippet cells(row)}
    <td class="number">{@render opener(row, 'gold', row.gold)}</td>
    <td class="bar"><div style:--share="{(100 * row.found) / (row.gold || 1)}%"></div></td>
    <td class="number score">{@render opener(row, 'found', percent(row.found, row.gold))}</td>
    <td class="number">{@render opener(row, 'missed', row.gold - row.found)}</td>
    {#if hasPrecision}
      <td class="number">{@render opener(row, 'predicted', row.predicted)}</td>
      <td class="number score">
        {@render opener(row, 'right', percent(row.right, row.predicted))}
      </td>
      <td class="number">{@render opener(row, 'crossing', row.crossing)}</td>
    {/if}
  {/snippet}
</BreakdownTable>
