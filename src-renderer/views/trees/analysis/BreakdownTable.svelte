<!-- A cell may be of the class `score`, or a `bar` whose div is filled to its `--share`. -->
<script lang="ts" generics="Row extends { name: string; label?: string }">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    rows: Row[];
    /** How many rows are shown until the user asks for all. */
    firstRows?: number;
    head: Snippet;
    cells: Snippet<[Row]>;
    onsave(): void;
  }

  let { title, rows, firstRows = 22, head, cells, onsave }: Props = $props();

  let showsAll = $state(false);
</script>

<section aria-label={title}>
  <div class="row">
    <h3 class="grow">{title}</h3>
    <button class="link help" aria-label="Export {title} as CSV" onclick={onsave}>CSV</button>
  </div>
  <table>
    <thead>
      <tr>
        <td></td>
        {@render head()}
      </tr>
    </thead>
    <tbody>
      {#each showsAll ? rows : rows.slice(0, firstRows) as row (row.name)}
        <tr>
          <th scope="row" class="clip" title={row.label ?? row.name}>{row.label ?? row.name}</th>
          {@render cells(row)}
        </tr>
      {/each}
    </tbody>
  </table>
  {#if !showsAll && rows.length > firstRows}
    <button class="link help" onclick={() => (showsAll = true)}>
      Show {rows.length - firstRows} more
    </button>
  {/if}
</section>

<style>
  table {
    width: 100%;
    font-size: var(--text-small);
  }

  table :global(:is(th, td)) {
    padding: 3px 0 3px 6px;
  }

  table th[scope='row'] {
    width: 86px;
    max-width: 86px;
    padding-inline-start: 0;
  }

  table :global(td button.link) {
    color: var(--text-muted);
  }

  table :global(.score) {
    width: 36px;
  }

  table :global(td.score button.link) {
    color: var(--text);
    font-weight: 600;
  }

  table :global(.bar) {
    width: 24%;
  }

  table :global(.bar div) {
    height: 6px;
    border-radius: 3px;
    background: linear-gradient(to right, var(--accent) var(--share), var(--line) var(--share));
  }
</style>
