<script lang="ts">
  import type { CorpusInfo } from '../../../src-shared/contract/corpora.ts';
  import { SPLITS } from '../../../src-shared/treebank/splits.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { linkTo } from '../../client/route.svelte.ts';
  import IconButton from '../../components/IconButton.svelte';
  import { removeCorpus } from './remove.ts';

  let { corpus }: { corpus: CorpusInfo } = $props();

  const SHOWN_LAYERS = 4;
  const layers = $derived(corpus.layers.filter(({ isOfExperiment }) => !isOfExperiment));
  const facts = $derived(
    [
      counted(corpus.sentences, 'sentence'),
      counted(corpus.words, 'word'),
      SPLITS.filter((split) => corpus.splits[split]).join(', '),
    ].filter(Boolean),
  );
</script>

<section class="card row" aria-label={corpus.name}>
  <div class="grow">
    <h2 class="clip"><a href={linkTo('corpora', { corpus: corpus.id })}>{corpus.name}</a></h2>
    <p class="row muted">
      {facts.join(' · ')}
      {#each layers.slice(0, SHOWN_LAYERS) as layer (layer.id)}
        <span class="badge">{layer.name}</span>
      {/each}
      {#if layers.length > SHOWN_LAYERS}
        <span class="badge">+{layers.length - SHOWN_LAYERS}</span>
      {/if}
      {#if corpus.brokenTrees > 0}
        <span class="badge warning">{counted(corpus.brokenTrees, 'broken tree')}</span>
      {/if}
    </p>
  </div>
  <a class="button" href={linkTo('corpora', { corpus: corpus.id })}>Details</a>
  <a class="button" href={linkTo('trees', { corpus: corpus.id })}>Open</a>
  <a class="button primary" href={linkTo('train', { corpus: corpus.id })}>Induce trees</a>
  <IconButton icon="remove" label="Remove {corpus.name}" onclick={() => removeCorpus(corpus)} />
</section>

<style>
  h2 a {
    color: inherit;
    text-decoration: none;
  }

  h2 a:hover {
    color: var(--accent);
  }

  p {
    flex-wrap: wrap;
    gap: 2px 6px;
  }
</style>
