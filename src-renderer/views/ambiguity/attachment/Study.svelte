<!-- The scores, the cases and the reasons for one pair of sources. -->
<script lang="ts">
  import { call } from '../../../client/api.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import { route } from '../../../client/route.svelte.ts';
  import { workspace } from '../../../client/workspace.svelte.ts';
  import EmptyState from '../../../components/EmptyState.svelte';
  import Segmented from '../../../components/Segmented.svelte';
  import Cases from './Cases.svelte';
  import Reasons from './Reasons.svelte';
  import Rules from './Rules.svelte';
  import Scores from './Scores.svelte';
  import type { Sources } from './sources.svelte.ts';

  let { sources }: { sources: Sources } = $props();

  const report = new Loaded(() => (void workspace.revision, call('attachment.report', sources)));
  const wrongIn = $derived(route.text('wrong'));
  const words = $derived(route.text('words'));
  const page = $derived(Math.max(0, Math.floor(route.number('page') ?? 0)));
  const list = new Loaded(() => {
    void workspace.revision;
    return call('attachment.cases', { ...sources, filter: { wrongIn, words }, page });
  });
  const cases = $derived(list.value?.cases ?? []);
  const selected = $derived(cases.find(({ index }) => index === route.number('case')) ?? cases[0]);

  let tab = $state<'cases' | 'rules'>('cases');
  let typed = $state('');

  function select(index: number) {
    typed = '';
    route.update({ case: index });
  }

  function showErrors(key?: string) {
    tab = 'cases';
    route.update({ wrong: key, page: undefined, case: undefined });
  }
</script>

{#if report.error}
  <div class="failure" role="alert">
    <EmptyState icon="warning" title="No cases to decide" text={report.error} />
  </div>
{:else if !report.value}
  <p class="muted waiting" role="status">Finding the cases, and training the methods…</p>
{:else}
  {const hasRules = $derived(report.value.scores.some(({ key }) => key === 'brill-resnik'))}
  <div class="study">
    <div class="stack tables">
      <Scores report={report.value} {wrongIn} onerrors={showErrors} />
      <div class="list">
        {#if hasRules}
          <div class="tabs">
            <Segmented label="List" choices={{ cases: 'Cases', rules: 'Rules' }} bind:value={tab} />
          </div>
        {/if}
        {#if tab === 'rules'}
          <Rules {sources} />
        {:else}
          <Cases
            {sources}
            scores={report.value.scores}
            filter={{ wrongIn, words }}
            {page}
            list={list.value}
            selected={selected?.index}
            onselect={select}
          />
        {/if}
      </div>
    </div>
    <Reasons {sources} report={report.value} listed={selected} bind:typed />
  </div>
{/if}

<style>
  .study {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(320px, 38%, 520px);
  }

  .tables {
    padding: 10px 20px 0;
    overflow: auto;
  }

  /* The list brings its own tools and rows. */
  .list {
    display: grid;
    flex: 1;
    grid-template: 'tabs tools' auto 'rows rows' minmax(0, 1fr) / auto minmax(0, 1fr);
    row-gap: 6px;
    min-height: 240px;
  }

  .tabs {
    padding-inline-end: 8px;
  }

  .failure {
    display: flex;
  }

  .waiting {
    margin: auto;
    animation: appear 0s 0.15s backwards;
  }

  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
