<script lang="ts">
  import {
    BRACKET_KEYS,
    isTreePattern,
    parseTreePattern,
  } from '../../../../src-shared/query/match-brackets.ts';
  import { isRequest, parseRequest } from '../../../../src-shared/query/parse.ts';
  import { QueryError } from '../../../../src-shared/query/request.ts';
  import { call } from '../../../client/api.ts';
  import { deliver } from '../../../client/files.ts';
  import Icon from '../../../components/Icon.svelte';
  import IconButton from '../../../components/IconButton.svelte';
  import type { TreeSession } from '../session.svelte.ts';
  import QueryHelp from './QueryHelp.svelte';

  let { session }: { session: TreeSession } = $props();

  const SHOWN_GROUPS = 200;

  const { search } = $derived(session.listing);
  const { order } = $derived(session);
  const submitted = $derived(search?.query ?? '');
  let text = $derived(submitted);
  let mistake = $state<{ query: string; offset: number; problem: string }>();
  let showsHelp = $state(false);
  let box: HTMLTextAreaElement;

  const hasBrackets = $derived(session.layer?.structure === 'bracket');
  const isOfPhrases = (query: string) => hasBrackets && isTreePattern(query);
  const keys = $derived.by(() => {
    if (isTreePattern(submitted) && (hasBrackets || isRequest(submitted))) return BRACKET_KEYS;
    const nodes = isRequest(submitted) ? parseRequest(submitted).pattern.nodes : ['X'];
    return nodes.flatMap((node) =>
      ['lemma', 'form', 'upos', 'deprel'].map((name) => `${node}.${name}`),
    );
  });

  function submit(query: string) {
    text = query;
    mistake = undefined;
    try {
      if (isOfPhrases(query)) parseTreePattern(query);
      else if (isRequest(query)) parseRequest(query);
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      mistake = { query, offset: error.offset, problem: error.problem };
      box.setSelectionRange(error.offset, error.offset);
      return;
    }
    if (query.trim() === '') void call('listing.cancel', {});
    session.narrow({ search: query.trim() === '' ? undefined : { query } });
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'Escape') box.blur();
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    submit(text);
    if (!mistake) box.blur();
  }

  async function exportConcordance() {
    deliver(
      await call('listing.exportConcordance', { view: session.view, listing: session.listing }),
    );
  }
</script>

<search>
  <div class="row">
    <span class="muted row"><Icon name="search" /></span>
    <textarea
      id="query"
      class={['grow', { request: isRequest(text) || isOfPhrases(text) }]}
      rows={text.split('\n').length}
      aria-label="Search"
      aria-invalid={Boolean(mistake)}
      placeholder={hasBrackets
        ? 'Search for words, or for phrases, such as  VP < (NP << PP)'
        : 'Search for words, or a pattern such as  pattern { V -[obj]-> O; O [upos=PRON] }'}
      spellcheck="false"
      bind:this={box}
      bind:value={text}
      {onkeydown}></textarea>
    {#if search && order.isLoading}
      <span class="muted">Searching…</span>
      <button onclick={() => call('listing.cancel', {})}>Stop</button>
    {:else if search}
      <input
        list="group-keys"
        aria-label="Group by"
        placeholder="Group by, as {keys[0] ?? 'X.lemma'}"
        value={search.groupBy ?? ''}
        onchange={(event) =>
          session.narrow({
            search: { query: submitted, groupBy: event.currentTarget.value || undefined },
          })}
      />
      <datalist id="group-keys">
        {#each keys as key (key)}<option value={key}></option>{/each}
      </datalist>
      <button disabled={!order.value?.matches} onclick={exportConcordance}>
        <Icon name="download" />Concordance
      </button>
    {/if}
    {#if search || text}<IconButton
        icon="close"
        label="Clear the search"
        onclick={() => submit('')}
      />{/if}
    <IconButton icon="help" label="How to search" onclick={() => (showsHelp = true)} />
  </div>

  {#if mistake}
    {const { query, offset, problem } = $derived(mistake)}
    <div class="callout danger" role="alert">
      <pre>{query.slice(0, offset)}<mark>{query.slice(offset).match(/^\w+|^./u)?.[0] ?? ' '}</mark
        >{query.slice(offset).replace(/^\w+|^./u, '')}</pre>
      At the mark: {problem}.
    </div>
  {/if}
  {#if search && order.value?.groups}
    <div class="groups" role="group" aria-label="Groups">
      {#each order.value.groups.slice(0, SHOWN_GROUPS) as { value, matches } (value)}
        <button
          class="quiet"
          aria-pressed={search.group === value}
          onclick={() =>
            session.narrow({
              search: { ...search, group: search.group === value ? undefined : value },
            })}
        >
          <bdi>{value}</bdi>{matches.toLocaleString('en-US')}
        </button>
      {/each}
      {#if order.value.groups.length > SHOWN_GROUPS}
        <span class="help">
          and {order.value.groups.length - SHOWN_GROUPS} rarer ones, in the concordance
        </span>
      {/if}
    </div>
  {/if}
</search>

{#if showsHelp}<QueryHelp {session} onchoose={submit} onclose={() => (showsHelp = false)} />{/if}

<style>
  search {
    display: grid;
    gap: 6px;
    padding: 5px 12px 5px 14px;
    border-bottom: 1px solid var(--line);
  }

  textarea {
    padding: 4px 6px;
    border-color: transparent;
    background: none;
    line-height: 18px;
    resize: none;
  }

  .request {
    font-family: var(--font-mono);
  }

  pre {
    margin: 0 0 2px;
    color: var(--text);
    white-space: pre-wrap;
  }

  mark {
    border-radius: 2px;
    background: var(--danger);
    color: var(--surface);
  }

  .groups {
    display: flex;
    flex-wrap: wrap;
    gap: 2px;
    align-items: center;
    max-height: 76px;
    overflow: auto;
  }

  .groups button {
    min-height: 24px;
  }

  bdi {
    color: var(--text);
    font-weight: 500;
  }
</style>
