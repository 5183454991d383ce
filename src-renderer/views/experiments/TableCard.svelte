<!-- Starts the lecture's table with one click. -->
<script lang="ts">
  import { DEFAULT_SEEDS } from '../../../src-shared/contract/experiments.ts';
  import type { ModelInfo } from '../../../src-shared/contract/runs.ts';
  import { contenders, tablePlan } from '../../../src-shared/experiments/lecture.ts';
  import { describePreview } from '../../../src-shared/experiments/time-estimate.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import Icon from '../../components/Icon.svelte';
  import { startExperiment, tablePairFor, treebanks, type Compose } from './draft.ts';

  let { models, compose }: { models: ModelInfo[]; compose: Compose } = $props();

  let chosenId = $state<number>();
  const corpora = $derived(treebanks());
  const corpus = $derived(corpora.find(({ id }) => id === chosenId) ?? corpora.at(0));
  const plan = $derived(
    corpus &&
      tablePlan(models, { corpora: [tablePairFor(corpus.id)], seeds: DEFAULT_SEEDS, set: {} }),
  );
  const preview = new Loaded(() => plan && call('experiments.preview', { plan }));
</script>

<section class="stack" aria-label="Models of brackets">
  <div class="row">
    <h2 class="grow">Compare the models of brackets</h2>
    {#if corpus}
      <label class="muted" for="table-corpus">On the treebank</label>
      <select id="table-corpus" bind:value={() => corpus.id, (corpusId) => (chosenId = corpusId)}>
        {#each corpora as { id, name } (id)}<option value={id}>{name}</option>{/each}
      </select>
    {/if}
  </div>
  <div class="card row">
    <div class="grow">
      <p>
        One table of {counted(contenders(models).length, 'unsupervised model')}, their consensus and
        the baselines, under one protocol.
      </p>
      <p class="help">
        {#if !plan}It needs gold trees. Import a treebank, such as .mrg or .ptb files.
        {:else}{preview.value ? describePreview(preview.value) : (preview.error ?? '…')}{/if}
      </p>
    </div>
    {#if plan}
      <button class="quiet" onclick={() => compose(plan)}>Choose models…</button>
      <button onclick={() => startExperiment(plan)}>
        <Icon name="play" size={13} />Make the table
      </button>
    {/if}
  </div>
</section>

<style>
  section {
    margin-top: 12px;
  }

  select {
    max-width: 220px;
  }
</style>
