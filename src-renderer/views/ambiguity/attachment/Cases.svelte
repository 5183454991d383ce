<script lang="ts">
  import {
    CASES_A_PAGE,
    type AttachmentScore,
    type CaseFilter,
    type ListedCase,
  } from '../../../../src-shared/contract/attachment.ts';
  import { call } from '../../../client/api.ts';
  import { deliver } from '../../../client/files.ts';
  import { route } from '../../../client/route.svelte.ts';
  import IconButton from '../../../components/IconButton.svelte';
  import Decision from './Decision.svelte';
  import type { Sources } from './sources.svelte.ts';

  interface Props {
    sources: Sources;
    scores: AttachmentScore[];
    filter: CaseFilter;
    page: number;
    list?: { total: number; cases: ListedCase[] };
    selected?: number;
    onselect(index: number): void;
  }

  let { sources, scores, filter, page, list, selected, onselect }: Props = $props();

  const MAIN = ['hindle-rooth', 'brill-resnik', 'back-off'];
  const name = $props.id();
  const columns = $derived(scores.filter(({ key }) => [...MAIN, filter.wrongIn].includes(key)));
  const erring = $derived(scores.find(({ key }) => key === filter.wrongIn));
  const total = $derived(list?.total ?? 0);
  const first = $derived(page * CASES_A_PAGE);
  const shown = (count: number) => count.toLocaleString('en-US');
  let rows: HTMLElement;

  function go(change: { page?: number; words?: string; wrong?: undefined }) {
    route.update({ page: undefined, case: undefined, ...change });
    rows.scrollTop = 0;
  }

  const save = async () => deliver(await call('attachment.export', { ...sources, filter }));
</script>

<div class="row tools">
  <input
    type="search"
    aria-label="Find cases by their words"
    placeholder="Find by words"
    maxlength="200"
    value={filter.words ?? ''}
    oninput={({ currentTarget }) => go({ words: currentTarget.value || undefined })}
  />
  {#if erring}
    <button class="clip" title="List all cases" onclick={() => go({ wrong: undefined })}>
      Errors of {erring.title} ×
    </button>
  {/if}
  <span class="help count" role="status">
    {#if total > 0}
      {shown(first + 1)}–{shown(Math.min(total, first + CASES_A_PAGE))} of {shown(total)}
    {/if}
  </span>
  <IconButton
    icon="back"
    label="Previous page"
    disabled={page === 0}
    onclick={() => go({ page: page - 1 })}
  />
  <IconButton
    icon="forward"
    label="Next page"
    disabled={first + CASES_A_PAGE >= total}
    onclick={() => go({ page: page + 1 })}
  />
  <IconButton
    icon="download"
    label="Export these cases as CSV"
    disabled={total === 0}
    onclick={save}
  />
</div>
<div class="rows" bind:this={rows}>
  <table aria-label="Cases">
    <thead>
      <tr>
        <th>Case</th>
        <th>Answer</th>
        {#each columns as { key, title } (key)}<th class="method">{title}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each list?.cases ?? [] as { index, forms, answer, decisions } (index)}
        <tr class="choice">
          <th scope="row" class="clip">
            <label>
              <input
                type="radio"
                class="covering"
                {name}
                checked={index === selected}
                onclick={() => onselect(index)}
              />
              <span dir="auto">{forms[0]} {forms[1]} <i>{forms[2]} {forms[3]}</i></span>
            </label>
          </th>
          <td class="answer"><Decision placement={answer} /></td>
          {#each columns as { key } (key)}
            <td><Decision placement={decisions[key]} {answer} /></td>
          {/each}
        </tr>
      {:else}
        {#if list}
          <tr>
            <td class="muted" colspan={2 + columns.length}>No case fits. Try other words.</td>
          </tr>
        {/if}
      {/each}
    </tbody>
  </table>
</div>

<style>
  .tools {
    grid-area: tools;
    gap: 4px;
  }

  input[type='search'] {
    width: 150px;
    min-width: 90px;
  }

  .tools > button {
    display: block;
  }

  .count {
    margin-inline-start: auto;
    white-space: nowrap;
  }

  .rows {
    grid-area: rows;
    overflow: auto;
    scroll-padding-top: 28px;
  }

  table {
    width: 100%;
  }

  th,
  td {
    padding: 3px 6px;
  }

  thead th {
    position: sticky;
    top: 0;
    z-index: 1;
    vertical-align: bottom;
    background: var(--surface);
  }

  tbody th {
    width: 100%;
    min-width: 150px;
    max-width: 0;
  }

  @media (width > 1200px) {
    .method {
      max-width: 120px;
      overflow: hidden;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
  }

  .answer {
    font-weight: 600;
  }
</style>
