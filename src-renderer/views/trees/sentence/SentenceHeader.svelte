<!-- The sentence as text, with its translation and whatever is amiss with its trees. -->
<script lang="ts">
  import type { ViewedSentence } from '../../../../src-shared/contract/trees.ts';
  import { metadata, sentenceText } from '../../../../src-shared/treebank/sentence.ts';
  import { isRightToLeft } from '../../../../src-shared/treebank/surface.ts';
  import { linkTo } from '../../../client/route.svelte.ts';
  import type { TreeSession } from '../session.svelte.ts';

  let { session, viewed }: { session: TreeSession; viewed: ViewedSentence } = $props();

  const { sentence, shown, outdatedDeps } = $derived(viewed);
  const translation = $derived(metadata(sentence, 'translation') ?? metadata(sentence, 'text_en'));
  const facts = $derived.by(() => {
    const times = ['start_ms', 'end_ms'].map((key) => Number(metadata(sentence, key)) / 1000);
    const span =
      times.every(Number.isFinite) && `${times.map((time) => time.toFixed(1)).join('–')} s`;
    return [
      metadata(sentence, 'sent_id'),
      viewed.split,
      metadata(sentence, 'speaker'),
      span,
    ].filter(Boolean);
  });
  const sides = $derived([
    { layer: session.layer, stored: shown },
    { layer: session.reference, stored: viewed.reference },
  ]);
</script>

<div class="header">
  <p class="row help">
    <strong>Sentence {viewed.position + 1}</strong>
    <span class="clip">{facts.join(' · ')}</span>
    {#if shown?.tree.confirmed?.every(Boolean)}
      <span class="badge good">accepted</span>
    {:else if shown?.isCorrected}<span class="badge good">corrected</span>{/if}
  </p>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <p class="text" tabindex="0" dir={isRightToLeft(sentence) ? 'rtl' : 'ltr'}>
    {sentenceText(sentence)}
  </p>
  {#if translation}<p class="muted" dir="auto">‘{translation}’</p>{/if}

  {#each sides as { layer, stored }, side (side)}
    {#if stored?.problem}
      <p class="callout danger">
        The tree in {layer?.name} is broken: {stored.problem}. It is left out of scores.
      </p>
    {:else if stored?.isStale}
      <p class="callout warning">
        The words have changed since {layer?.name} got this tree. It is left out of scores.
      </p>
    {:else if layer && !stored}
      <p class="callout">{layer.name} has no tree for this sentence.</p>
    {/if}
  {/each}
  {#if !session.layer}
    <p class="callout">
      This corpus has no trees yet. <a href={linkTo('train', { corpus: session.corpus.id })}>
        Induce them
      </a>, or drag each word onto its head.
    </p>
  {/if}
  {#if viewed.hasHiddenCorrection && session.corrections?.id !== session.reference?.id}
    <p class="callout good">
      You have corrected this tree, and an edit goes on from there.
      <button
        class="link"
        onclick={() => session.chooseLayers(session.corrections?.id, session.reference?.id)}
      >
        <u>Show {session.corrections?.name}</u>
      </button>
    </p>
  {/if}
  {#if outdatedDeps.length > 0}
    <p class="help outdated">
      The enhanced dependencies (DEPS) of {outdatedDeps
        .map((word) => `“${sentence.words[word - 1].form}”`)
        .join(', ')} still describe the old arcs. An export keeps them as they are.
    </p>
  {/if}
</div>

<style>
  .header {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
    padding: 10px 16px 4px;
  }

  strong {
    white-space: nowrap;
  }

  .row {
    min-height: 19px;
  }

  .text {
    max-height: 66px;
    overflow: auto;
    font-size: 15px;
    /* Korean would otherwise break inside its words. */
    word-break: keep-all;
    overflow-wrap: anywhere;
  }

  .outdated {
    color: var(--warning);
  }
</style>
