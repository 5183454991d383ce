<script lang="ts">
  import {
    BRACKET_OUTCOMES,
    type BracketFacet,
    type BracketOutcome,
  } from '../../../../src-shared/scoring/bracket-comparison.ts';
  import {
    BRACKET_PROTOCOLS,
    type BracketProtocol,
  } from '../../../../src-shared/scoring/parseval.ts';
  import { describeExtent, isOwnTraining } from '../../../../src-shared/scoring/wording.ts';
  import { counted } from '../../../../src-shared/wording.ts';
  import { call } from '../../../client/api.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import Difference from '../analysis/Difference.svelte';
  import LongestSentence from '../analysis/LongestSentence.svelte';
  import Tiles, { type Tile } from '../analysis/Tiles.svelte';
  import type { TreeSession } from '../session.svelte.ts';
  import BracketBreakdown from './BracketBreakdown.svelte';

  let { session, protocol }: { session: TreeSession; protocol: BracketProtocol } = $props();

  const PROTOCOL_NAMES = {
    parseval: 'Labelled',
    evalb: 'Exactly as EVALB',
    induction: 'Unlabelled',
  };

  const { view, layer, reference } = $derived(session);
  const analysis = new Loaded(() => (void session.revision, call('comparison.brackets', { view })));
  const score = $derived(analysis.value?.score);
  const areLabelled = $derived(layer?.hasPhraseLabels && reference?.hasPhraseLabels);
  const trainedOn = $derived(
    session.base?.bracketScores.filter(
      (each) => isOwnTraining(each) && (!view.split || each.split === view.split),
    ) ?? [],
  );

  function open(bracketFacet: BracketFacet, subject: string) {
    session.showOnly({ bracketFacet }, `${subject}: ${BRACKET_OUTCOMES[bracketFacet.outcome][2]}`);
  }

  function tile(
    title: string,
    value: number,
    help: string,
    outcome: BracketOutcome,
    among?: Omit<BracketFacet, 'outcome'>,
  ): Tile {
    const facet: BracketFacet = { dimension: 'all', name: 'all', ...among, outcome };
    return { title, help, value: value.toFixed(1), open: () => open(facet, title) };
  }

  const tiles = $derived.by(() => {
    if (!score) return [];
    const { f1, precision, recall, exact, crossing, baselines, sentenceAverage } = score;
    const isLabelled = score.protocol !== 'induction';
    const binary = (title: string, name: keyof typeof baselines, help: string) => ({
      ...tile(title, baselines[name], help, name),
      isBaseline: true,
    });
    return [
      [
        tile(isLabelled ? 'Labelled F1' : 'Unlabelled F1', f1, 'Over the whole corpus', 'found'),
        tile('Precision', precision, 'Of its brackets, those right', 'right'),
        tile('Recall', recall, `Of ${reference?.name}’s, those found`, 'found'),
        ...(isLabelled
          ? [tile('Unlabelled F1', score.unlabelled.f1, 'The span alone counts', 'spanned')]
          : areLabelled && score.labelled
            ? [tile('Labelled F1', score.labelled.f1, 'The label counts too', 'labelled')]
            : []),
        {
          ...tile('Sentence F1', sentenceAverage.f1, 'The mean over sentences', 'found'),
          open: () => session.showOnly({ sort: 'disagreement', minErrors: 0 }),
        },
        tile('Exact match', exact, 'Sentences with no error', 'found', {
          dimension: 'match',
          name: 'exact',
        }),
      ],
      [
        {
          ...tile('Crossing brackets', 0, 'On average in a sentence', 'crossing'),
          value: crossing.average.toFixed(2),
        },
        tile('No crossing', crossing.none, 'Sentences without any', 'predicted', {
          dimension: 'crossings',
          name: 'none',
        }),
        binary('Right branching', 'right-branching', 'Baseline, unlabelled F1'),
        binary('Left branching', 'left-branching', 'Baseline, unlabelled F1'),
        binary('Binary upper bound', 'upper-bound', 'The best binary trees'),
      ],
    ];
  });
</script>

<section class="stack">
  <div class="row protocol">
    <div class="grow">
      <h2>{layer?.name} against {reference?.name}</h2>
      <p class="help" role="status">
        {#if score}
          {counted(score.brackets.gold, 'bracket')} in {counted(score.sentences, 'sentence')} of {view.split ??
            'the whole corpus'}, {describeExtent(score)}. Every number opens its sentences.
        {:else if analysis.isLoading}Comparing…{:else}No sentence has a whole tree in both layers.{/if}
      </p>
      <p class="help">Protocol: {BRACKET_PROTOCOLS[protocol]}.</p>
    </div>
    {#if areLabelled}
      <select
        aria-label="Protocol"
        bind:value={
          () => protocol, (chosen) => (session.protocol = { ...session.protocol, protocol: chosen })
        }
      >
        {#each Object.entries(PROTOCOL_NAMES) as [value, name] (value)}<option {value}>
            {name}
          </option>{/each}
      </select>
    {/if}
    <LongestSentence {session} />
  </div>
  {#if analysis.error}<p class="callout danger" role="alert">{analysis.error}</p>{/if}
  {#if trainedOn.length > 0}
    <p class="callout warning">
      The model learned from {counted(
        trainedOn.reduce((sum, each) => sum + each.trainedOn, 0),
        'sentence',
      )} among these, so the figures overstate its accuracy.
    </p>
  {/if}
  {#each tiles as row, index (index)}<Tiles tiles={row} />{/each}
  {#if score && session.layers.length > 2}<Difference {session} />{/if}
</section>

{#if score && analysis.value}
  {const { label, width, sentenceLength } = $derived(analysis.value.breakdowns)}
  {const isByLabel = $derived(protocol !== 'induction')}
  <div class="breakdowns">
    {#if reference?.hasPhraseLabels}
      <BracketBreakdown
        title="Label"
        dimension="label"
        rows={label.filter(({ gold }) => isByLabel || gold > 0)}
        hasPrecision={isByLabel}
        {open}
      />
    {/if}
    <div class="stack">
      <BracketBreakdown title="Words in the bracket" dimension="width" rows={width} {open} />
      <BracketBreakdown
        title="Words in the sentence"
        dimension="sentenceLength"
        rows={sentenceLength}
        {open}
      />
    </div>
  </div>
{/if}

<style>
  .protocol {
    gap: 20px;
  }

  .breakdowns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(430px, 1fr));
    gap: 28px;
    align-items: start;
  }

  .breakdowns .stack {
    gap: 20px;
  }
</style>
