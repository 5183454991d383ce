<!-- The corpora of an experiment, each with the corpus that its runs parse. -->
<script lang="ts">
  import type { CorpusPart } from '../../../src-shared/contract/call.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import Icon from '../../components/Icon.svelte';
  import IconButton from '../../components/IconButton.svelte';
  import PartSelect from '../../components/PartSelect.svelte';
  import { latestPair, pairFor, type CorpusPair } from './draft.ts';

  let { corpora = $bindable() }: { corpora: CorpusPair[] } = $props();

  const setTrain = (index: number, train: CorpusPart) =>
    (corpora = corpora.with(index, { ...pairFor(train.corpusId), train }));
  const setParse = (index: number, parse: CorpusPart) =>
    (corpora = corpora.with(index, { ...corpora[index], parse }));

  function add() {
    const unused = workspace.corpora.find(({ id }) =>
      corpora.every(({ train }) => train.corpusId !== id),
    );
    corpora = [...corpora, unused ? pairFor(unused.id) : latestPair()];
  }
</script>

<section class="stack" aria-label="Corpora">
  <h2>Corpora</h2>
  <div class="pairs">
    <span class="help">Learn from</span>
    <span class="help parse">Then parse, and score where there is gold</span>
    {#each corpora as { train, parse }, index (index)}
      <PartSelect
        aria-label="Learn from"
        forTraining
        bind:part={() => train, (part) => setTrain(index, part)}
      />
      <PartSelect
        aria-label="Then parse"
        bind:part={() => parse, (part) => setParse(index, part)}
      />
      <IconButton
        icon="close"
        label="Leave this corpus out"
        disabled={corpora.length === 1}
        onclick={() => (corpora = corpora.toSpliced(index, 1))}
      />
    {/each}
  </div>
  <p><button type="button" onclick={add}><Icon name="add" />Add a corpus</button></p>
</section>

<style>
  section {
    gap: 8px;
  }

  .pairs {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) auto;
    gap: 4px 8px;
  }

  .parse {
    grid-column: span 2;
  }
</style>
