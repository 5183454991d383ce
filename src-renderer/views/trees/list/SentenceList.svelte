<!-- Only the rows in sight exist, and only their sentences are fetched. -->
<script lang="ts">
  import { call } from '../../../client/api.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import { workspace } from '../../../client/workspace.svelte.ts';
  import type { TreeSession } from '../session.svelte.ts';
  import { loadHighlights } from './highlights.ts';
  import SentenceRow from './SentenceRow.svelte';

  let { session }: { session: TreeSession } = $props();

  const ROW_HEIGHT = 47;
  /** Rows are fetched in steps of so many, so that scrolling a little fetches nothing. */
  const STEP = 10;

  const { order, positions, index } = $derived(session);
  let list: HTMLElement;
  let scrolled = $state(0);
  let height = $state(0);

  const first = $derived(Math.max(0, Math.floor(scrolled / ROW_HEIGHT / STEP - 0.5) * STEP));
  const inSight = $derived(
    positions.slice(first, first + Math.ceil(height / ROW_HEIGHT) + 2 * STEP),
  );
  const sentences = new Loaded(() => {
    void workspace.revision;
    if (height === 0) return undefined;
    return call('trees.sentences', { view: session.view, positions: inSight });
  });
  const highlights = new Loaded(() => loadHighlights(session, inSight));
  const byPosition = $derived(new Map(sentences.value?.map((viewed) => [viewed.position, viewed])));

  $effect(() => {
    const top = Math.max(index, 0) * ROW_HEIGHT;
    void positions;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
  });
</script>

{#if order.error || (order.value && positions.length === 0)}
  <div class="stack nothing" role="alert">
    <p class={order.error && order.error !== 'Cancelled.' ? 'callout danger' : 'muted'}>
      {order.error === 'Cancelled.'
        ? 'The search was stopped.'
        : (order.error ?? 'No sentence meets these conditions.')}
    </p>
    <button onclick={() => session.clearListing()}>Show all sentences</button>
  </div>
{/if}
<div
  class={['list', { waiting: order.isLoading }]}
  role="listbox"
  aria-label="Sentences"
  aria-activedescendant={inSight.includes(session.position)
    ? `sentence-${session.position}`
    : undefined}
  tabindex="0"
  hidden={positions.length === 0}
  bind:this={list}
  bind:clientHeight={height}
  onscroll={({ currentTarget }) => (scrolled = currentTarget.scrollTop)}
>
  <div style:height="{positions.length * ROW_HEIGHT}px" style:padding-top="{first * ROW_HEIGHT}px">
    {#each inSight as position, offset (position)}
      {const viewed = $derived(byPosition.get(position))}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
      <div
        id="sentence-{position}"
        role="option"
        aria-selected={position === session.position}
        aria-posinset={first + offset + 1}
        aria-setsize={positions.length}
        style:height="{ROW_HEIGHT}px"
        onclick={() => session.open(position)}
      >
        {#if viewed}
          <SentenceRow
            {viewed}
            protocol={session.bracketProtocol}
            highlighted={highlights.value?.[position]}
          />
        {:else}<span class="help">{position + 1}</span>{/if}
      </div>
    {/each}
  </div>
</div>

<style>
  .list {
    flex: 1;
    overflow: hidden auto;
    overflow-anchor: none;
    outline-offset: -2px;
  }

  .waiting {
    opacity: 0.5;
    transition: opacity 0.15s 0.2s;
  }

  [role='option'] {
    padding: 5px 10px 0 12px;
    border-bottom: 1px solid var(--line);
    cursor: default;
  }

  [role='option']:hover {
    background: var(--surface-sunken);
  }

  [role='option'][aria-selected='true'] {
    background: var(--accent-soft);
    box-shadow: inset 3px 0 var(--accent);
  }

  .nothing {
    padding: 16px 12px;
  }
</style>
