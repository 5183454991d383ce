<script lang="ts">
  import type { CorpusInfo } from '../../../src-shared/contract/corpora.ts';
  import type { Revised } from '../../../src-shared/contract/imports.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { linkTo, route } from '../../client/route.svelte.ts';
  import Dialog from '../../components/Dialog.svelte';

  let { revised, old, onclose }: { revised: Revised; old: CorpusInfo; onclose(): void } = $props();
  const { corpus, carried, left } = $derived(revised);
</script>

<Dialog
  title="Imported {corpus.name}"
  width={620}
  action="Go to {corpus.name}"
  onsubmit={() => route.go('corpora', { corpus: corpus.id })}
  {onclose}
>
  <p>The corrections and notes of {counted(carried, 'sentence')} were carried over.</p>
  {#if left.length > 0}
    <p class="callout warning">
      The words of {counted(left.length, 'other sentence')} have changed, so your work on them is only
      in {old.name}.
    </p>
    <ul>
      {#each left as { sentence, text } (sentence)}
        <li class="clip">
          <a href={linkTo('trees', { corpus: old.id, sentence })}>Sentence {sentence}</a>
          <bdi>{text}</bdi>
        </li>
      {/each}
    </ul>
  {/if}
</Dialog>

<style>
  ul {
    max-height: 280px;
    margin: 0;
    padding: 0;
    overflow: auto;
    line-height: 24px;
  }
</style>
