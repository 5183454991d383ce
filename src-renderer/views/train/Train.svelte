<script lang="ts">
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { linkTo, route } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import EmptyState from '../../components/EmptyState.svelte';
  import Page from '../../components/Page.svelte';
  import RunDetails from './RunDetails.svelte';
  import RunList from './RunList.svelte';
  import TrainingForm from './TrainingForm.svelte';

  const models = new Loaded(() => call('models.list', {}));
  const run = $derived(
    workspace.runs.find(({ id }) => id === route.number('run')) ?? workspace.runs.at(0),
  );
  let form = $state<TrainingForm>();
</script>

{#if workspace.corpora.length === 0 && !run}
  <Page title="Train">
    <EmptyState icon="train" title="Nothing to learn from yet" text="A model learns from a corpus.">
      <a class="button primary" href={linkTo('corpora')}>Import a corpus</a>
    </EmptyState>
  </Page>
{:else if models.value}
  <div class="train">
    <TrainingForm bind:this={form} models={models.value} />
    <div class="runs">
      {#if run}
        {#key run.id}
          <RunDetails
            {run}
            model={models.value.find(({ name }) => name === run.model)}
            onreuse={() => form?.fillFrom(run)}
          />
        {/key}
        <RunList selected={run} />
      {:else}
        <EmptyState
          icon="train"
          title="Press Train"
          text="The defaults suit most corpora. The model sees words and tags, never trees: gold trees only score the result."
        />
      {/if}
    </div>
  </div>
{/if}

<style>
  .train {
    display: grid;
    grid-template: 100% / 340px minmax(0, 1fr);
    height: 100%;
  }

  .runs {
    display: flex;
    flex-direction: column;
    gap: 28px;
    padding: 22px 28px 40px;
    overflow: auto;
  }
</style>
