<script lang="ts">
  import { PAIR_SEPARATOR, type BreakdownRow } from '../../../../src-shared/scoring/breakdowns.ts';
  import { saveTable } from '../../../client/files.ts';
  import type { TreeSession } from '../session.svelte.ts';
  import BreakdownTable from './BreakdownTable.svelte';
  import { percent } from './facets.ts';

  interface Props {
    session: TreeSession;
    rows: BreakdownRow[];
    /** All words with a wrong head. */
    errors: number;
  }

  let { session, rows, errors }: Props = $props();

  const TITLE = 'Commonest errors';

  const [shown, reference] = $derived([session.layer?.name ?? '', session.reference?.name ?? '']);
  const mistakes = $derived(
    rows.map(({ name, wrong }) => {
      const [tag, relation, wanted, given] = name.split(PAIR_SEPARATOR);
      return { name, label: tag, relation, wanted, given, wrong };
    }),
  );

  const save = () =>
    saveTable(
      TITLE,
      mistakes.map(({ label, relation, wanted, given, wrong }) => ({
        tag: label,
        [`relation in ${reference}`]: relation,
        [`head in ${reference}`]: wanted,
        [`head in ${shown}`]: given,
        words: wrong,
      })),
    );
</script>

<BreakdownTable title={TITLE} rows={mistakes} firstRows={5} onsave={save}>
  {#snippet head()}
    <th>Relation in {reference}</th>
    <th>Head in {reference}</th>
    <th>Head in {shown}</th>
    <th class="number">Words</th>
    <th class="number" colspan="2">Share of all errors</th>
  {/snippet}
  {#snippet cells({ name, label, relation, wanted, given, wrong })}
    <td>{relation}</td>
    <td>{wanted}</td>
    <td>{given}</td>
    <td class="number score">
      <button
        class="link"
        onclick={() =>
          session.showOnly(
            { facet: { dimension: 'mistake', name, outcome: 'wrong' } },
            `${label} (${relation}) under ${given}, not ${wanted}`,
          )}
      >
        {wrong.toLocaleString('en-US')}
      </button>
    </td>
    <td class="bar"><div style:--share="{percent(wrong, errors)}%"></div></td>
    <td class="number score">{percent(wrong, errors)}%</td>
  {/snippet}
</BreakdownTable>
