<script lang="ts">
  import { ROOT_NAME, type Facet } from '../../../../src-shared/scoring/breakdowns.ts';
  import type { Outcome } from '../../../../src-shared/scoring/comparison.ts';
  import { counted } from '../../../../src-shared/wording.ts';
  import { call } from '../../../client/api.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import { linkTo } from '../../../client/route.svelte.ts';
  import EmptyState from '../../../components/EmptyState.svelte';
  import BracketAnalysis from '../brackets/BracketAnalysis.svelte';
  import type { TreeSession } from '../session.svelte.ts';
  import Breakdown from './Breakdown.svelte';
  import CommonestErrors from './CommonestErrors.svelte';
  import Confusion from './Confusion.svelte';
  import Difference from './Difference.svelte';
  import { openFacet, percent } from './facets.ts';
  import LongestSentence from './LongestSentence.svelte';
  import Tiles from './Tiles.svelte';

  let { session }: { session: TreeSession } = $props();

  const LEFT_OUT = {
    corrected: 'corrected, or worded like one that the model was taught',
    withoutTree: 'without a tree',
    broken: 'broken',
    stale: 'with changed words',
    tooLong: 'too long',
  };

  const { view, layer, reference } = $derived(session);
  const analysis = new Loaded(
    () => (
      void session.revision,
      view.referenceId && !session.bracketProtocol
        ? call('comparison.analysis', { view })
        : undefined
    ),
  );
  const breakdowns = $derived(analysis.value?.breakdowns);
  const all = $derived(breakdowns?.all.at(0));

  const tiles = $derived.by(() => {
    if (!breakdowns || !all) return [];
    const ofWords = (outcome: Outcome) => ({
      value: percent(all[outcome], all.words),
      facet: { dimension: 'all', name: 'all', outcome } as Facet,
    });
    const roots = breakdowns.direction.find(({ name }) => name === ROOT_NAME);
    const exact = breakdowns.match.find(({ name }) => name === 'exact');
    return [
      { title: 'Directed (UAS)', help: 'Words with the right head', ...ofWords('correct') },
      { title: 'Undirected', help: 'Reversed arcs count too', ...ofWords('undirected') },
      ...(analysis.value?.isLabelled
        ? [{ title: 'Labelled (LAS)', help: 'Right head and label', ...ofWords('labelled') }]
        : []),
      {
        title: 'Root accuracy',
        help: 'Roots that were found',
        value: percent(roots?.correct ?? 0, roots?.words ?? 0),
        facet: { dimension: 'direction', name: ROOT_NAME, outcome: 'correct' } as Facet,
      },
      {
        title: 'Exact match',
        help: 'Sentences with no error',
        value: percent(exact?.sentences ?? 0, all.sentences),
        facet: { dimension: 'match', name: 'exact', outcome: 'correct' } as Facet,
      },
      { title: 'Next word', help: 'Baseline UAS', ...ofWords('next-word'), isBaseline: true },
      {
        title: 'Previous word',
        help: 'Baseline UAS',
        ...ofWords('previous-word'),
        isBaseline: true,
      },
    ];
  });
  const leftOut = $derived(
    Object.entries(analysis.value?.leftOut ?? {})
      .filter(([, count]) => count > 0)
      .map(
        ([cause, count]) =>
          `${count.toLocaleString('en-US')} ${LEFT_OUT[cause as keyof typeof LEFT_OUT]}`,
      ),
  );
</script>

{#if !layer || !reference}
  {const other = $derived(session.layers.findLast(({ id }) => id !== layer?.id))}
  <EmptyState
    icon="trees"
    title="An analysis needs two layers"
    text="It judges the trees of one layer by those of another, usually gold."
  >
    {#if other}
      <button class="primary" onclick={() => session.chooseLayers(layer?.id, other.id)}>
        Compare against {other.name}
      </button>
    {:else}
      <a class="button primary" href={linkTo('train', { corpus: view.corpusId })}>Induce trees</a>
    {/if}
  </EmptyState>
{:else if session.bracketProtocol}
  <BracketAnalysis {session} protocol={session.bracketProtocol} />
{:else}
  <section class="stack">
    <div class="row protocol">
      <div class="grow">
        <h2>{layer.name} against {reference.name}</h2>
        <p class="help" role="status">
          {#if all}
            {counted(all.words, 'word')} in {counted(all.sentences, 'sentence')} of {view.split ??
              'the whole corpus'}, {view.punctuation ? 'with' : 'without'} punctuation.
          {:else if analysis.isLoading}Comparing…{:else}No sentence has a sound tree in both layers.{/if}
          {#if leftOut.length > 0}Left out: {leftOut.join(', ')}.{/if}
          {#if all}Every number opens its sentences.{/if}
        </p>
      </div>
      <label class="row">
        <input
          type="checkbox"
          bind:checked={
            () => view.punctuation ?? false,
            (punctuation) => (session.protocol = { ...session.protocol, punctuation })
          }
        />
        Score punctuation
      </label>
      <LongestSentence {session} />
    </div>
    {#if analysis.error}<p class="callout danger" role="alert">{analysis.error}</p>{/if}
    <Tiles
      tiles={tiles.map((tile) => ({
        ...tile,
        open: () => openFacet(session, tile.facet, tile.title),
      }))}
    />
    {#if all}<Difference {session} />{/if}
  </section>

  {#if breakdowns && all}
    {#if all.wrong > 0}<CommonestErrors
        {session}
        rows={breakdowns.mistake}
        errors={all.wrong}
      />{/if}
    <div class="breakdowns">
      <Breakdown {session} {breakdowns} dimension="tag" title="Tag" byCount />
      <Breakdown
        {session}
        {breakdowns}
        dimension="relation"
        title="Relation in {reference.name}"
        byCount
      />
      <div class="stack">
        <Breakdown
          {session}
          {breakdowns}
          dimension="direction"
          title="Direction in {reference.name}"
        />
        <Breakdown
          {session}
          {breakdowns}
          dimension="arcLength"
          title="Arc length in {reference.name}"
        />
        <Breakdown {session} {breakdowns} dimension="sentenceLength" title="Sentence length" />
      </div>
    </div>
    <Confusion {session} rows={breakdowns.headTags} />
  {/if}
{/if}

<style>
  .protocol {
    gap: 20px;
  }

  .breakdowns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(350px, 1fr));
    gap: 28px;
    align-items: start;
  }

  .breakdowns .stack {
    gap: 20px;
  }
</style>
