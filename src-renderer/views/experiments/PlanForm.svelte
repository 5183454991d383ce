<script lang="ts">
  import { untrack } from 'svelte';
  import { DEFAULT_SEEDS, type ExperimentPlan } from '../../../src-shared/contract/experiments.ts';
  import type { ModelInfo } from '../../../src-shared/contract/runs.ts';
  import { MODEL } from '../../../src-shared/experiments/grid.ts';
  import { HYPOTHESES, START } from '../../../src-shared/experiments/hypotheses.ts';
  import { describePreview } from '../../../src-shared/experiments/time-estimate.ts';
  import type { OptionSchema } from '../../../src-shared/options.ts';
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { linkTo } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import Field from '../../components/Field.svelte';
  import Icon from '../../components/Icon.svelte';
  import OptionsForm from '../../components/OptionsForm.svelte';
  import CorpusPairs from './CorpusPairs.svelte';
  import { latestPair, startExperiment, type Draft } from './draft.ts';
  import Factors from './Factors.svelte';
  import SeedsField from './SeedsField.svelte';

  let { models, draft }: { models: ModelInfo[]; draft: Draft } = $props();

  const { plan: given, missing = [], name: givenName = '' } = untrack(() => draft);
  const present = (given.corpora ?? []).filter(
    ({ train, parse }) => workspace.corpus(train.corpusId) && workspace.corpus(parse.corpusId),
  );
  let name = $state(givenName);
  let model = $state(given.model ?? untrack(() => models[0].name));
  let corpora = $state.raw(present.length > 0 ? present : [latestPair()]);
  let vary = $state.raw(given.vary ?? {});
  let set = $state.raw(given.set ?? {});
  let seeds = $state(given.seeds ?? DEFAULT_SEEDS);
  let isStarting = $state(false);

  const schema: OptionSchema = $derived(
    Object.assign(
      {},
      ...models
        .filter((each) => (vary[MODEL] ?? [model]).includes(each.name))
        .map(({ options }) => options),
    ),
  );
  const where = <Value,>(values: Record<string, Value>, keeps: (key: string) => boolean) =>
    Object.fromEntries(Object.entries(values).filter(([key]) => keeps(key)));
  const fixedSchema = $derived(where(schema, (key) => !(key in vary)));
  const hypothesis = $derived(model === given.model ? given.hypothesis : undefined);

  const plan: ExperimentPlan = $derived({
    hypothesis,
    model,
    vary: where(vary, (key) => key === MODEL || key in schema),
    set: where(set, (key) => key in fixedSchema),
    except: (given.except ?? []).filter((values) =>
      Object.keys(values).every((key) => key in schema),
    ),
    seeds,
    corpora,
  });
  const preview = new Loaded(() => call('experiments.preview', { plan }));
  const hasFactors = $derived(Object.keys(plan.vary).length > 0);

  async function start(event: Event) {
    event.preventDefault();
    isStarting = true;
    await startExperiment(plan, name).finally(() => (isStarting = false));
  }
</script>

<form aria-label="New experiment" onsubmit={start}>
  <div class="stack grid">
    <header>
      <h1>{hypothesis ? `Hypothesis ${hypothesis}` : 'New experiment'}</h1>
      <p class="muted">
        {hypothesis
          ? HYPOTHESES[hypothesis].claim
          : 'Every combination of the values is a cell, and each cell is trained once for each seed.'}
      </p>
    </header>
    {#if missing.length > 0}
      <p class="callout warning">
        This workspace lacks the files of {missing.join(', ')}. Import them and open the experiment
        file again, or choose other corpora here.
      </p>
    {/if}
    <Factors {models} {schema} bind:vary />
    <CorpusPairs bind:corpora />
    <div class="pair">
      <SeedsField bind:seeds help="Runs of each cell. Intervals need two, and narrow with more." />
      <Field label="Name" help="Without one, it is named after what it varies.">
        {#snippet children(control)}<input {...control} bind:value={name} />{/snippet}
      </Field>
    </div>
  </div>
  <section class="stack fixed" aria-label="The same in every cell">
    <h2>The same in every cell</h2>
    {#if START in vary}
      <p class="callout help">What you leave untouched here follows each cell’s preset.</p>
    {/if}
    {#if !(MODEL in vary)}
      <Field label="Model" help={models.find((each) => each.name === model)?.summary}>
        {#snippet children(control)}
          <select {...control} bind:value={model}>
            {#each models as each (each.name)}<option value={each.name}>{each.title}</option>{/each}
          </select>
        {/snippet}
      </Field>
    {/if}
    <OptionsForm
      schema={fixedSchema}
      bind:values={() => plan.set, (values) => (set = values)}
      part={corpora[0]?.train}
    />
  </section>
  <footer class="row">
    <p class={['grow', preview.error ? 'problem' : 'muted']} role="status">
      {#if !hasFactors}Choose something to vary.
      {:else if preview.value}{describePreview(preview.value)}
      {:else}{preview.error}{/if}
    </p>
    <a class="button" href={linkTo('experiments')}>Cancel</a>
    <button class="primary" disabled={isStarting || !hasFactors || Boolean(preview.error)}>
      <Icon name="play" />Run
    </button>
  </footer>
</form>

<style>
  form {
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr) 360px;
    height: 100%;
  }

  .grid {
    gap: 26px;
    padding: 22px 28px;
    overflow: auto;
  }

  .grid > :global(*) {
    max-width: 760px;
  }

  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
    padding-inline-end: 37px;
  }

  .fixed {
    gap: 14px;
    padding: 26px 20px 22px;
    overflow: auto;
    border-inline-start: 1px solid var(--line);
  }

  footer {
    grid-column: 1 / -1;
    padding: 12px 20px 12px 28px;
    border-top: 1px solid var(--line);
  }

  .problem {
    color: var(--danger);
  }
</style>
