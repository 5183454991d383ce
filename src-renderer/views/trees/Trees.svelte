<script lang="ts">
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { linkTo, route } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import EmptyState from '../../components/EmptyState.svelte';
  import Page from '../../components/Page.svelte';
  import CorpusTrees from './CorpusTrees.svelte';

  const corpus = $derived(
    workspace.corpus(route.number('corpus')) ??
      workspace.corpus(workspace.runs.at(0)?.parse.corpusId) ??
      workspace.corpora.at(-1),
  );
  const overview = new Loaded(() => corpus && call('trees.overview', { corpusId: corpus.id }));
</script>

{#if !corpus}
  <Page title="Trees">
    <EmptyState
      icon="trees"
      title="No trees yet"
      text="Import a corpus, and then induce its trees or look at its own."
    >
      <a class="button primary" href={linkTo('corpora')}>Import a corpus</a>
    </EmptyState>
  </Page>
{:else if overview.value?.corpusId === corpus.id}
  {#key corpus.id}<CorpusTrees {corpus} {overview} />{/key}
{/if}
