<!-- One run of an experiment, as the Train view shows the user's own. -->
<script lang="ts">
  import type { ModelInfo } from '../../../src-shared/contract/runs.ts';
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { route } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import Page from '../../components/Page.svelte';
  import RunDetails from '../train/RunDetails.svelte';
  import type { Compose } from './draft.ts';

  let { runId, models, compose }: { runId: number; models: ModelInfo[]; compose: Compose } =
    $props();

  const loaded = new Loaded(() => (void workspace.revision, call('experiments.run', { runId })));
</script>

<Page title="A run of the experiment">
  {#snippet actions()}
    <button onclick={() => route.update({ run: undefined })}>Back to the dashboard</button>
  {/snippet}
  {#if loaded.value}
    {const run = $derived(loaded.value)}
    {const corpora = $derived([{ train: run.train, parse: run.parse }])}
    <RunDetails
      {run}
      model={models.find(({ name }) => name === run.model)}
      onreuse={() => compose({ model: run.model, set: run.options, corpora })}
    />
  {:else if loaded.error}
    <p class="callout">{loaded.error}</p>
  {/if}
</Page>
