<!-- The open sentence's suspect arcs, one at a time. -->
<script lang="ts">
  import { ROOT } from '../../../../src-shared/treebank/sentence.ts';
  import type { ViewedSentence } from '../../../../src-shared/contract/trees.ts';
  import type { Editor } from '../sentence/editor.svelte.ts';

  let { editor, viewed }: { editor: Editor; viewed: ViewedSentence } = $props();

  const { session, suspect } = $derived(editor);
  const percent = (share: number) =>
    share < 0.001 ? 'under 0.1%' : `${(Math.floor(1000 * share) / 10).toFixed(1)}%`;

  const word = $derived(viewed.position === session.position ? suspect?.word : undefined);
  const place = $derived(word && `${viewed.id} ${word}`);
  $effect(() => void (place && (editor.word = word)));
</script>

{#snippet form(position: number)}
  {#if position === ROOT}<b>the root</b>{:else}<bdi>
      <b>{viewed.sentence.words[position - 1]?.form}</b>
    </bdi>{/if}
{/snippet}

<div class="row guide" role="group" aria-label="Suspect arc">
  {#if suspect}
    <div class="grow">
      <p role="status">
        Should {@render form(suspect.word)} depend on {@render form(suspect.suggestedHead)} instead of
        {@render form(suspect.head)}?
      </p>
      <p class="help">
        Suspect {suspect.rank}. A model of the other sentences gives the suggestion
        {percent(suspect.confidence)}, and the present head {percent(suspect.givenConfidence)}.
      </p>
    </div>
    <button title="Keep the arc as it is (X)" onclick={() => editor.settleSuspect('dismiss')}>
      Dismiss
    </button>
    <button class="primary" title="Shortcut: Y" onclick={() => editor.settleSuspect('accept')}>
      Accept the suggestion
    </button>
  {:else}
    <div class="grow">
      <p role="status">No suspect arc is left in this sentence.</p>
      <p class="help">
        An arc that you have moved keeps its label. Press <kbd>L</kbd> to change that.
      </p>
    </div>
    <button
      disabled={session.index === session.positions.length - 1}
      title="Shortcut: ↓"
      onclick={() => session.step(1)}
    >
      Next suspect
    </button>
  {/if}
</div>
