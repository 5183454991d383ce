<!-- Leads through the random sample, and shows what it says so far. -->
<script lang="ts">
  import { SAMPLE_STEP, type Sample } from '../../../../src-shared/contract/learning.ts';
  import { FEWEST_CHECKED } from '../../../../src-shared/scoring/sample-estimate.ts';
  import { counted } from '../../../../src-shared/wording.ts';
  import type { Editor } from '../sentence/editor.svelte.ts';
  import { drawSample } from './sample.ts';

  let { editor, sample }: { editor: Editor; sample: Sample } = $props();

  const { session } = $derived(editor);
  const { positions, checked, population, estimate } = $derived(sample);
  const next = $derived(positions.at(checked));

  // Checking the sentence that was due brings up the next.
  let due: number | undefined;
  $effect(() => {
    if (next === due) return;
    const wasChecked = due === session.position && positions.indexOf(due) < checked;
    due = next;
    if (wasChecked && next !== undefined) session.open(next);
  });
</script>

<div class="row guide" role="group" aria-label="Accuracy estimate">
  <div class="grow">
    <p role="status">
      {#if estimate}
        <strong>UAS {estimate.uas.toFixed(1)}</strong>
        for {session.base?.name}, 95% interval
        <strong>{estimate.interval.map((bound) => bound.toFixed(1)).join(' to ')}</strong>
      {:else}
        <strong>Correct the heads of this sentence, then accept it.</strong>
        An estimate appears after {Math.min(FEWEST_CHECKED, population)} sentences.
      {/if}
    </p>
    <p class="help">
      {checked} of {positions.length} checked, drawn at random from {counted(
        population,
        'sentence',
      )}.
      {#if estimate}{counted(estimate.words, 'word')}, without punctuation.{/if}
      {#if next !== undefined && next !== session.position}They count in this order.{/if}
    </p>
  </div>
  {#if next === session.position}
    <button
      class="primary"
      title="Every head is right now (A)"
      disabled={!session.target}
      onclick={() => editor.edit({ kind: 'accept' })}
    >
      Accept and go on
    </button>
  {:else if next !== undefined}
    <button onclick={() => session.open(next)}>Go to the next unchecked</button>
  {:else if positions.length < population}
    <button title="A larger sample narrows the interval" onclick={() => drawSample(session)}>
      Draw {Math.min(SAMPLE_STEP, population - positions.length)} more
    </button>
  {/if}
</div>
