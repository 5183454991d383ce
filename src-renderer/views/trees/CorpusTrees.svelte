<script lang="ts">
  import type { CorpusInfo } from '../../../src-shared/contract/corpora.ts';
  import type { TreeOverview } from '../../../src-shared/contract/trees.ts';
  import { describeLesson } from '../../../src-shared/lesson-wording.ts';
  import type { Loaded } from '../../client/loaded.svelte.ts';
  import { route } from '../../client/route.svelte.ts';
  import Icon from '../../components/Icon.svelte';
  import IconButton from '../../components/IconButton.svelte';
  import PartSelect from '../../components/PartSelect.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import BracketPane from './brackets/BracketPane.svelte';
  import ExportDialog from './ExportDialog.svelte';
  import LearningPanel from './learning/LearningPanel.svelte';
  import ListControls from './list/ListControls.svelte';
  import SearchBar from './list/SearchBar.svelte';
  import SentenceList from './list/SentenceList.svelte';
  import SentencePane from './sentence/SentencePane.svelte';
  import { TreeSession, type TABS } from './session.svelte.ts';

  let props: { corpus: CorpusInfo; overview: Loaded<TreeOverview> } = $props();

  // svelte-ignore state_referenced_locally
  const session = new TreeSession(props);
  const { layers, layer, reference, view } = $derived(session);
  let isExporting = $state(false);

  function choosePart({ corpusId, split }: Pick<typeof view, 'corpusId' | 'split'>) {
    if (corpusId === view.corpusId) route.update({ split });
    else route.go('trees', { corpus: corpusId, split, tab: session.tab });
  }

  const chooseLayer = (id?: number) =>
    session.chooseLayers(id, id === reference?.id ? layer?.id : reference?.id);
</script>

<div class="trees">
  <header class="row">
    <h1 class="unseen">Trees</h1>
    <PartSelect
      aria-label="Corpus"
      style="max-width: 250px; min-width: 90px"
      bind:part={() => view, choosePart}
    />
    {#if layer}
      <select aria-label="Layer" bind:value={() => layer.id, chooseLayer}>
        {#each layers as { id, name } (id)}<option value={id}>{name}</option>{/each}
      </select>
    {/if}
    {#if session.run?.corrections}
      <span class="badge good" title={describeLesson(session.run.corrections)}>
        semi-supervised
      </span>
    {/if}
    {#if layers.length > 1}
      <label class="row muted">
        against
        <select
          aria-label="Compare against"
          bind:value={
            () => reference?.id ?? 0, (id) => session.chooseLayers(layer?.id, id || undefined)
          }
        >
          <option value={0}>nothing</option>
          {#each layers.filter((other) => other.id !== layer?.id) as { id, name } (id)}
            <option value={id}>{name}</option>
          {/each}
        </select>
      </label>
      <IconButton
        icon="swap"
        label="Swap the two layers"
        disabled={!reference}
        onclick={() => chooseLayer(reference?.id)}
      />
    {/if}
    <span class="grow"></span>
    <Segmented
      label="Part of the Trees view"
      choices={session.tabs as typeof TABS}
      bind:value={() => session.tab, (tab) => route.update({ tab })}
    />
    <button onclick={() => (isExporting = true)}><Icon name="download" />Export…</button>
  </header>

  {#if session.tab === 'sentences'}
    <SearchBar {session} />
    <div class="sentences">
      <section aria-label="Sentence list">
        <ListControls {session} />
        <SentenceList {session} />
        {#if layer && !session.bracketProtocol}<LearningPanel {session} />{/if}
      </section>
      {const Pane = $derived(session.bracketProtocol ? BracketPane : SentencePane)}
      <Pane {session} onexport={() => (isExporting = true)} />
    </div>
  {:else}
    <div class="report">
      {#await session.tab === 'analysis' ? import('./analysis/Analysis.svelte') : import('./learned/Learned.svelte') then { default: Report }}
        <Report {session} />
      {/await}
    </div>
  {/if}
</div>

{#if isExporting}<ExportDialog {session} onclose={() => (isExporting = false)} />{/if}

<style>
  .trees {
    display: flex;
    flex-direction: column;
    height: 100%;
  }

  header {
    padding: 9px 12px;
    border-bottom: 1px solid var(--line);
  }

  label {
    min-width: 130px;
  }

  select {
    min-width: 70px;
    max-width: 220px;
    field-sizing: content;
  }

  @media (width < 1150px) {
    header {
      flex-wrap: wrap;
    }
  }

  .sentences {
    display: grid;
    flex: 1;
    grid-template: 100% / clamp(220px, 23%, 340px) minmax(0, 1fr);
    min-height: 0;
  }

  section {
    display: flex;
    flex-direction: column;
    border-inline-end: 1px solid var(--line);
  }

  .report {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 28px;
    padding: 20px 28px 48px;
    overflow: auto;
  }
</style>
