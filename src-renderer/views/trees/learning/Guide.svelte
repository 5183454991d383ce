<!-- Above the tree: what the user is asked to do with the sentences of this list. -->
<script lang="ts">
  import type { ViewedSentence } from '../../../../src-shared/contract/trees.ts';
  import type { Editor } from '../sentence/editor.svelte.ts';
  import SampleGuide from './SampleGuide.svelte';
  import SuspectGuide from './SuspectGuide.svelte';

  let { editor, viewed }: { editor: Editor; viewed: ViewedSentence } = $props();

  const { listing, learning } = $derived(editor.session);
</script>

<div>
  {#if listing.kind === 'sample' && learning?.sample}
    <SampleGuide {editor} sample={learning.sample} />
  {:else if listing.kind === 'suspect' && viewed.suspects.length > 0}
    <SuspectGuide {editor} {viewed} />
  {:else if listing.kind === 'informative'}
    <p class="guide help">
      The model expects to learn most from these. Correct a tree and accept it, or fix only the arcs
      that you are sure of.
    </p>
  {/if}
</div>

<style>
  div :global(.guide) {
    padding: 7px 12px 7px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--surface-sunken);
    box-shadow: inset 3px 0 var(--accent);
  }
</style>
