<script lang="ts">
  import { counted } from '../../../../src-shared/wording.ts';
  import { call } from '../../../client/api.ts';
  import { saveTable } from '../../../client/files.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import { workspace } from '../../../client/workspace.svelte.ts';
  import IconButton from '../../../components/IconButton.svelte';
  import type { Sources } from './sources.svelte.ts';

  let { sources }: { sources: Sources } = $props();

  const FIRST_RULES = 100;
  const loaded = new Loaded(() => (void workspace.revision, call('attachment.rules', sources)));
  const rules = $derived((loaded.value ?? []).map((rule, at) => ({ order: at + 1, ...rule })));
  let count = $state(FIRST_RULES);
</script>

<div class="row tools">
  <p class="help grow">
    {#if loaded.value}
      Brill & Resnik start at the noun, and apply {counted(rules.length, 'rule')} in order.
    {:else}
      {loaded.error ?? 'Learning…'}
    {/if}
  </p>
  <IconButton
    icon="download"
    label="Export the rules as CSV"
    disabled={rules.length === 0}
    onclick={() => saveTable('attachment-rules', rules)}
  />
</div>
<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<div class="rows" tabindex="0">
  <table aria-label="Rules">
    <thead>
      <tr>
        <th class="number">Order</th>
        <th>Rule</th>
        <th class="number" title="Training cases that it put right">Mended</th>
        <th class="number" title="Training cases that it put wrong">Spoiled</th>
      </tr>
    </thead>
    <tbody>
      {#each rules.slice(0, count) as { order, text, mended, spoiled } (order)}
        <tr>
          <td class="number muted">{order}</td>
          <td class="rule">{text}</td>
          <td class="number">{mended}</td>
          <td class="number">{spoiled}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if count < rules.length}
    <button class="link" onclick={() => (count *= 3)}>Show more</button>
  {/if}
</div>

<style>
  .tools {
    grid-area: tools;
  }

  .rows {
    grid-area: rows;
    overflow: auto;
  }

  th,
  td {
    padding: 3px 6px;
  }

  .rule {
    width: 100%;
  }

  .link {
    margin: 8px 4px;
  }
</style>
