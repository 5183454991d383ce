<script lang="ts">
  import type { ExperimentPlan } from '../../../src-shared/contract/experiments.ts';
  import type { ModelInfo } from '../../../src-shared/contract/runs.ts';
  import { HYPOTHESES, type HypothesisName } from '../../../src-shared/experiments/hypotheses.ts';
  import { call } from '../../client/api.ts';
  import { pickFiles } from '../../client/files.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { linkTo } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import EmptyState from '../../components/EmptyState.svelte';
  import Icon from '../../components/Icon.svelte';
  import Page from '../../components/Page.svelte';
  import { partName } from '../train/part-name.ts';
  import { latestPair, pairFor, type Compose } from './draft.ts';
  import ExperimentStatus from './ExperimentStatus.svelte';
  import HypothesisCard from './HypothesisCard.svelte';
  import TableCard from './TableCard.svelte';

  let { models, compose }: { models: ModelInfo[]; compose: Compose } = $props();

  const experiments = new Loaded(() => (void workspace.revision, call('experiments.list', {})));
  let chosenId = $state<number>();
  const pair = $derived(chosenId && workspace.corpus(chosenId) ? pairFor(chosenId) : latestPair());
  const hasCorpora = $derived(workspace.corpora.length > 0);

  const corporaOf = ({ corpora }: ExperimentPlan) =>
    corpora.map(({ train }) => partName({ corpusId: train.corpusId })).join(', ');

  async function openFile() {
    const [file] = await pickFiles({ multiple: false });
    if (!file) return;
    const { plan, ...more } = await call('experiments.openPlan', { ticket: file.ticket });
    compose(plan, more);
  }
</script>

<Page title="Experiments">
  {#snippet actions()}
    {#if hasCorpora}
      <button onclick={openFile}>Open an experiment file…</button>
      <button class="primary" onclick={() => compose({ corpora: [pair] })}>
        <Icon name="add" />New experiment
      </button>
    {/if}
  {/snippet}

  {#if experiments.value?.length}
    <table aria-label="Experiments">
      <thead>
        <tr>
          <th>Experiment</th>
          <th>Varies</th>
          <th>On</th>
          <th>Status</th>
          <th class="number">Runs done</th>
          <th class="number">Begun</th>
        </tr>
      </thead>
      <tbody>
        {#each experiments.value as experiment (experiment.id)}
          <tr>
            <th scope="row">
              <a href={linkTo('experiments', { id: experiment.id })}>{experiment.name}</a>
            </th>
            <td>{Object.keys(experiment.plan.vary).join(' × ')}</td>
            <td>{corporaOf(experiment.plan)}</td>
            <td><ExperimentStatus {experiment} /></td>
            <td class="number">{experiment.done} of {experiment.runs}</td>
            <td class="number muted">
              {new Date(experiment.createdAt).toLocaleString([], {
                dateStyle: 'medium',
                timeStyle: 'short',
              })}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {:else if !hasCorpora}
    <EmptyState
      icon="experiments"
      title="Nothing to experiment on yet"
      text="An experiment trains a model on a corpus in several ways, and compares the results."
    >
      <a class="button primary" href={linkTo('corpora')}>Import a corpus</a>
    </EmptyState>
  {:else if experiments.value}
    <p class="muted">
      An experiment trains every combination of some options, each with several seeds, and shows
      which options matter. Make your own with New experiment, or take one of those below.
    </p>
  {/if}

  {#if hasCorpora}
    <TableCard {models} {compose} />
    <section class="stack" aria-label="Hypotheses">
      <div class="row">
        <div class="grow">
          <h2>Test a hypothesis of the RNNG VAE</h2>
          <p class="help">
            Each runs from three starts, since a strong start hides differences: the proposal as
            written, priors only, and the recommended one.
          </p>
        </div>
        <label class="muted" for="hypothesis-corpus">On the corpus</label>
        <select
          id="hypothesis-corpus"
          bind:value={() => pair.train.corpusId, (corpusId) => (chosenId = corpusId)}
        >
          {#each workspace.corpora as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
      </div>
      <div class="cards">
        {#each Object.keys(HYPOTHESES) as HypothesisName[] as name (name)}
          <HypothesisCard {name} {pair} {compose} />
        {/each}
      </div>
    </section>
  {/if}
</Page>

<style>
  section {
    margin-top: 12px;
  }

  select {
    max-width: 220px;
  }

  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(220px, 1fr));
    gap: 12px;
  }

  tbody :is(th, td) {
    padding-block: 7px;
  }

  th a {
    font-weight: 500;
    text-decoration: none;
  }
</style>
