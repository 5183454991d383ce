<script lang="ts">
  import { PAIR_SEPARATOR, type BreakdownRow } from '../../../../src-shared/scoring/breakdowns.ts';
  import { saveTable } from '../../../client/files.ts';
  import type { TreeSession } from '../session.svelte.ts';
  import { openFacet } from './facets.ts';

  let { session, rows }: { session: TreeSession; rows: BreakdownRow[] } = $props();

  const MOST_TAGS = 30;

  const [shown, reference] = $derived([session.layer?.name ?? '', session.reference?.name ?? '']);
  const cells = $derived(
    rows
      .filter(({ wrong }) => wrong > 0)
      .map(({ name, wrong }) => ({
        name,
        wrong,
        wanted: name.split(PAIR_SEPARATOR)[0],
        given: name.split(PAIR_SEPARATOR)[1],
      })),
  );
  const byName = $derived(new Map(cells.map(({ name, wrong }) => [name, wrong])));
  const largest = $derived(cells.reduce((most, { wrong }) => Math.max(most, wrong), 0));
  const tags = $derived.by(() => {
    const totals = new Map<string, number>();
    for (const { wanted, given, wrong } of cells) {
      for (const tag of [wanted, given]) totals.set(tag, (totals.get(tag) ?? 0) + wrong);
    }
    return [...totals]
      .sort(([, first], [, second]) => second - first)
      .map(([tag]) => tag)
      .slice(0, MOST_TAGS);
  });

  const save = () =>
    saveTable(
      'Confused heads',
      cells.map(({ wanted, given, wrong }) => ({
        [`head in ${reference}`]: wanted,
        [`head in ${shown}`]: given,
        words: wrong,
      })),
    );
</script>

{#if cells.length > 0}
  <section aria-label="Confused heads">
    <div class="row">
      <h3 class="grow">Confused heads</h3>
      <button class="link help" aria-label="Export the confused heads as CSV" onclick={save}>
        CSV
      </button>
    </div>
    <p class="help">
      Words with a wrong head, by the tag of their head in {reference} (rows) and in {shown} (columns).
      On the diagonal, the head is another word with the same tag.
    </p>
    <table>
      <thead>
        <tr>
          <td></td>
          {#each tags as tag (tag)}<th scope="col" class="clip" title={tag}>{tag}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each tags as wanted (wanted)}
          <tr>
            <th scope="row" class="clip">{wanted}</th>
            {#each tags as given (given)}
              {const name = $derived([wanted, given].join(PAIR_SEPARATOR))}
              {const count = $derived(byName.get(name) ?? 0)}
              {const subject = $derived(`Head ${wanted} in ${reference}, ${given} in ${shown}`)}
              <td style:--strength="{50 * Math.sqrt(count / largest)}%">
                {#if count > 0}
                  <button
                    class="link"
                    title={subject}
                    onclick={() =>
                      openFacet(
                        session,
                        { dimension: 'headTags', name, outcome: 'wrong' },
                        subject,
                      )}
                  >
                    {count.toLocaleString('en-US')}
                  </button>
                {/if}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </section>
{/if}

<style>
  table {
    width: 100%;
    margin-top: 8px;
    font-size: 11px;
    table-layout: fixed;
  }

  th,
  td {
    padding: 0;
    border: 1px solid var(--surface);
    font-size: inherit;
    text-align: center;
  }

  th[scope='row'] {
    padding-inline-end: 8px;
    color: var(--text-muted);
    text-align: end;
  }

  tbody td {
    height: 25px;
    background: color-mix(in srgb, #d9731a var(--strength), var(--surface-sunken));
  }

  td button.link {
    width: 100%;
    height: 24px;
    color: var(--text);
  }
</style>
