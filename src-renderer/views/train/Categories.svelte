<!-- The categories of an induced grammar, with the chosen one in full. -->
<script lang="ts">
  import { NOT_GOLD, percentage } from '../../../src-shared/contract/insight.ts';
  import type { RunInfo } from '../../../src-shared/contract/runs.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { route } from '../../client/route.svelte.ts';
  import Segmented from '../../components/Segmented.svelte';
  import CategoryDetails from './CategoryDetails.svelte';

  let { run }: { run: RunInfo } = $props();

  const runId = $derived(run.id);
  const layerId = $derived(run.layers.at(-1)?.id);
  const survey = new Loaded(() => (void layerId, call('insight.categories', { runId })));
  const all = $derived(survey.value?.categories ?? []);
  // It is kept in the address, so that Back from a sentence returns to it.
  const chosen = $derived(all.find(({ name }) => name === route.text('category')) ?? all.at(0));
  const choose = (category?: string) => route.update({ category, categoryOf: runId });
  // svelte-ignore state_referenced_locally
  const isReturning = route.number('categoryOf') === runId;
</script>

<section class="stack" aria-label="Induced categories">
  <div class="row">
    <h3 class="grow">Induced categories</h3>
    {#if chosen}
      <Segmented
        label="Kind of category"
        choices={{ phrase: 'Phrases', word: 'Words' }}
        bind:value={
          () => chosen.kind, (wanted) => choose(all.find(({ kind }) => kind === wanted)?.name)
        }
      />
    {/if}
  </div>
  {#if survey.error}
    <p class="callout danger">{survey.error}</p>
  {:else if survey.value && chosen}
    {const { source, sentences } = $derived(survey.value)}
    <p class="help">
      The grammar numbers its own categories: X for phrases, T for words.
      {#if source}
        Counts are from {counted(sentences, 'sentence')} that it parsed.
      {:else}
        Parse a corpus to see them in use.
      {/if}
    </p>
    <div
      class="panes"
      {@attach (panes) => void (isReturning && panes.scrollIntoView({ block: 'nearest' }))}
    >
      <ul aria-label="Categories">
        {#each all.filter(({ kind }) => kind === chosen.kind) as { name, count, gold, examples } (name)}
          {const label = $derived(gold.find(({ text }) => !Object.values(NOT_GOLD).includes(text)))}
          <li>
            <button aria-current={name === chosen.name} onclick={() => choose(name)}>
              <span class="row">
                <strong>{name}</strong>
                <span class="grow clip">
                  {#if label}{label.text} {percentage(label.count / count)}{/if}
                </span>
                <span class="help">{count.toLocaleString('en-US')}</span>
              </span>
              <span class="help clip" dir="auto">
                {examples.map(({ text }) => text).join(' · ') || 'Not used'}
              </span>
            </button>
          </li>
        {/each}
      </ul>
      {#key chosen.name}
        <CategoryDetails {runId} {source} {all} category={chosen} onchoose={choose} />
      {/key}
    </div>
  {:else}
    <p class="muted">Finding what each category stands for…</p>
  {/if}
</section>

<style>
  section {
    gap: 6px;
  }

  .panes {
    display: grid;
    grid-template: 560px / minmax(170px, 1fr) minmax(0, 3fr);
    margin-top: 4px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  ul {
    margin: 0;
    padding: 4px;
    border-inline-end: 1px solid var(--line);
    overflow: auto;
    list-style: none;
  }

  li button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0;
    width: 100%;
    height: auto;
    padding: 4px 8px;
    border: none;
    background: none;
    box-shadow: none;
    font-weight: inherit;
    text-align: start;
  }

  li button[aria-current='true'] {
    background: var(--accent-soft);
    box-shadow: inset 3px 0 var(--accent);
  }
</style>
