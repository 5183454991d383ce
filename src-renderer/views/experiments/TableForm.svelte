<!-- Chooses the models, the treebank and the seeds of the lecture's table. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { DEFAULT_SEEDS } from '../../../src-shared/contract/experiments.ts';
  import type { ModelInfo } from '../../../src-shared/contract/runs.ts';
  import { MODEL } from '../../../src-shared/experiments/grid.ts';
  import { contenders, tablePlan } from '../../../src-shared/experiments/lecture.ts';
  import { describePreview } from '../../../src-shared/experiments/time-estimate.ts';
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { linkTo } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import Field from '../../components/Field.svelte';
  import Icon from '../../components/Icon.svelte';
  import Page from '../../components/Page.svelte';
  import PartSelect from '../../components/PartSelect.svelte';
  import { latestPair, startExperiment, tablePairFor, type Draft } from './draft.ts';
  import SeedsField from './SeedsField.svelte';

  let { models, draft }: { models: ModelInfo[]; draft: Draft } = $props();

  const { plan: given, missing = [], name } = untrack(() => draft);
  const offered = untrack(() => contenders(models));
  let ticked = $state((given.vary?.[MODEL] ?? []).map(String));
  let pair = $state.raw(
    given.corpora?.find(
      ({ train, parse }) => workspace.corpus(train.corpusId) && workspace.corpus(parse.corpusId),
    ) ?? latestPair(),
  );
  let seeds = $state(given.seeds ?? DEFAULT_SEEDS);
  let isStarting = $state(false);

  const chosen = $derived(offered.filter((model) => ticked.includes(model.name)));
  const set = $derived(
    Object.fromEntries(
      Object.entries(given.set ?? {}).filter(([key]) =>
        chosen.some(({ options }) => key in options),
      ),
    ),
  );
  const plan = $derived(tablePlan(chosen, { corpora: [pair], seeds, set }));
  const preview = new Loaded(() => call('experiments.preview', { plan }));

  async function start(event: Event) {
    event.preventDefault();
    isStarting = true;
    await startExperiment(plan, name).finally(() => (isStarting = false));
  }
</script>

<Page title="Compare the models of brackets">
  <form class="stack" aria-label="New table" onsubmit={start}>
    {#if missing.length > 0}
      <p class="callout warning">This workspace lacks the files of {missing.join(', ')}.</p>
    {/if}
    <div class="fields">
      <Field label="Learn from" help="The models see its words and tags, never its trees.">
        {#snippet children(control)}
          <PartSelect
            {...control}
            forTraining
            bind:part={
              () => pair.train, (train) => (pair = { ...tablePairFor(train.corpusId), train })
            }
          />
        {/snippet}
      </Field>
      <Field label="Score on" help="It may be the same sentences.">
        {#snippet children(control)}
          <PartSelect
            {...control}
            bind:part={() => pair.parse, (parse) => (pair = { ...pair, parse })}
          />
        {/snippet}
      </Field>
      <SeedsField bind:seeds help="Where training is random." />
    </div>
    <div role="group" aria-label="Models">
      <div class="row">
        <h2>Models</h2>
        <span class="help grow">
          All that are ticked vote in the consensus. The baselines always run.
        </span>
        <button
          type="button"
          class="link"
          onclick={() => (ticked = chosen.length > 0 ? [] : offered.map((model) => model.name))}
        >
          {chosen.length > 0 ? 'Untick all' : 'Tick all'}
        </button>
      </div>
      {#each offered as model (model.name)}
        <label class="model">
          <input type="checkbox" value={model.name} bind:group={ticked} />
          <span>{model.title}</span>
          <span class="help">{model.summary}</span>
        </label>
      {/each}
    </div>
    <footer class="row">
      <p class={['grow', preview.error ? 'problem' : 'muted']} role="status">
        {preview.value ? describePreview(preview.value) : preview.error}
      </p>
      {#each Object.entries(set) as [key, value] (key)}<span class="badge">
          {key} = {value}
        </span>{/each}
      <a class="button" href={linkTo('experiments')}>Cancel</a>
      <button class="primary" disabled={isStarting || Boolean(preview.error)}>
        <Icon name="play" />Make the table
      </button>
    </footer>
  </form>
</Page>

<style>
  form {
    gap: 20px;
  }

  .fields {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 2fr) minmax(0, 1fr);
    gap: 12px;
  }

  [role='group'] > .row {
    align-items: baseline;
    padding-bottom: 6px;
    border-bottom: 1px solid var(--line);
  }

  .model {
    display: grid;
    grid-template-columns: auto 240px minmax(0, 1fr);
    gap: 10px;
    align-items: center;
    padding: 6px 2px;
    border-bottom: 1px solid var(--line);
  }

  .problem {
    color: var(--danger);
  }
</style>
