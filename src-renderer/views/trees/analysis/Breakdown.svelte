<script lang="ts">
  import type { Analysis } from '../../../../src-shared/contract/comparison.ts';
  import type { BreakdownRow, Dimension } from '../../../../src-shared/scoring/breakdowns.ts';
  import type { Outcome } from '../../../../src-shared/scoring/comparison.ts';
  import { saveTable } from '../../../client/files.ts';
  import type { TreeSession } from '../session.svelte.ts';
  import BreakdownTable from './BreakdownTable.svelte';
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

  const rows = $derived(
    breakdowns[dimension].toSorted((first, second) => (byCount ? second.words - first.words : 0)),
  );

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

<BreakdownTable {title} {rows} onsave={save}>
  {#snippet head()}
    <th class="number">Words</th>
    <th class="number" colspan="2">UAS</th>
    <th class="number">Wrong</th>
    <th class="number" title="Wrong words whose proper head was made their dependent">
      Reversed
    </th>
  {/snippet}
  {#snippet cells(row)}
    <td class="number">{@render opener(row, 'words', row.words)}</td>
    <td class="bar"><div style:--share="{percent(row.correct, row.words)}%"></div></td>
    <td class="number score">
      {@render opener(row, 'correct', percent(row.correct, row.words))}
    </td>
    <td class="number">{@render opener(row, 'wrong', row.wrong)}</td>
    <td class="number">{@render opener(row, 'reversed', row.reversed)}</td>
  {/snippet}
</BreakdownTable>
