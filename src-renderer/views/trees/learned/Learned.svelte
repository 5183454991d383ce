<script lang="ts">
  import { counted } from '../../../../src-shared/wording.ts';
  import { call } from '../../../client/api.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import { linkTo } from '../../../client/route.svelte.ts';
  import EmptyState from '../../../components/EmptyState.svelte';
  import type { TreeSession } from '../session.svelte.ts';
  import Calibration from './Calibration.svelte';
  import HeatMap from './HeatMap.svelte';
  import Samples from './Samples.svelte';

  let { session }: { session: TreeSession } = $props();

  const MOST_TAGS = 15;
  const KINDS = {
    attachment: [
      'What depends on what',
      'Of the words with a row’s tag, the percentage whose head has the column’s tag.',
    ],
    direction: [
      'Which comes first',
      'Of the arcs from a column’s tag to a row’s, the percentage whose head comes first. Blue is head first, orange head last; rare arcs are left out.',
    ],
  };

  const { base, gold, run, view } = $derived(session);
  const [layerId, runId] = $derived([base?.id, run?.id]);
  const preferences = new Loaded(() =>
    layerId
      ? call('insight.preferences', {
          part: { corpusId: view.corpusId, split: view.split },
          layerId,
          runId,
        })
      : undefined,
  );
  const sources = $derived(
    [
      { title: base?.name ?? '', counts: preferences.value?.layer, layerId },
      { title: 'The priors alone', counts: preferences.value?.priors },
      { title: 'Gold', counts: preferences.value?.gold, layerId: gold?.id },
    ].flatMap(({ counts, ...source }) => (counts ? [{ ...source, counts }] : [])),
  );
  const tags = $derived(
    [...Map.groupBy(preferences.value?.layer ?? [], ({ dependent }) => dependent)]
      .map(([tag, own]) => ({ tag, words: own.reduce((sum, { arcs }) => sum + arcs, 0) }))
      .sort((first, second) => second.words - first.words)
      .slice(0, MOST_TAGS)
      .map(({ tag }) => tag),
  );

  function open(shownId: number, head: string | null, dependent: string) {
    const above = head === null ? '[!form]' : `[tag=${JSON.stringify(head)}]`;
    const query = `pattern { H ${above}; D [tag=${JSON.stringify(dependent)}]; H -> D }`;
    session.showOnly({ search: { query } }, undefined, shownId);
  }
</script>

{#if !base}
  <EmptyState
    icon="train"
    title="Nothing has been learned yet"
    text="Train a model, and this page shows the grammar that it found."
  >
    <a class="button primary" href={linkTo('train', { corpus: view.corpusId })}>Induce trees</a>
  </EmptyState>
{:else}
  {#if run}
    <p class="callout">
      {#if preferences.value?.priors}
        {run.name} started from built-in priors.
        <b>What the priors’ own maps already show is our rule, not its discovery.</b>
      {:else if run.model === 'priors'}
        <b>These trees come from built-in rules alone; nothing here is a discovery.</b>
      {/if}
      Induced arcs never cross, so the model cannot find a construction that needs crossing arcs.
    </p>
  {/if}
  {#if preferences.error}
    <p class="callout danger" role="alert">{preferences.error}</p>
  {:else if !preferences.value}
    <p class="muted" role="status">Counting arcs…</p>
  {:else}
    {#each Object.keys(KINDS) as (keyof typeof KINDS)[] as kind (kind)}
      <section>
        <h2>{KINDS[kind][0]}</h2>
        <p class="help">
          {KINDS[kind][1]} Counted in {counted(preferences.value.sentences, 'sentence')}, without
          punctuation.
        </p>
        <div class="maps">
          {#each sources as { title, counts, layerId } (title)}
            <HeatMap
              {title}
              {kind}
              {counts}
              {tags}
              onopen={layerId ? (head, dependent) => open(layerId, head, dependent) : undefined}
            />
          {/each}
        </div>
      </section>
    {/each}
  {/if}
  {#if run && gold}<Calibration {session} layerId={base.id} goldId={gold.id} />{/if}
  {#if run}<Samples {run} />{/if}
{/if}

<style>
  .maps {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(340px, 1fr));
    gap: 12px 24px;
    margin-top: 10px;
  }
</style>
