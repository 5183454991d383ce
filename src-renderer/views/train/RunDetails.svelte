<script lang="ts">
  import type { CorpusPart } from '../../../src-shared/contract/call.ts';
  import { inducesCategories } from '../../../src-shared/contract/insight.ts';
  import {
    BACKEND_LABELS,
    type ModelInfo,
    type RunInfo,
  } from '../../../src-shared/contract/runs.ts';
  import { collapseWarning } from '../../../src-shared/metrics.ts';
  import { defaultsOf, describeValue } from '../../../src-shared/options.ts';
  import { describeLesson } from '../../../src-shared/lesson-wording.ts';
  import { call, finished } from '../../client/api.ts';
  import { askToConfirm } from '../../client/confirm.svelte.ts';
  import { deliverWhenDone } from '../../client/files.ts';
  import { notices } from '../../client/notices.svelte.ts';
  import { linkTo, route } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import Dialog from '../../components/Dialog.svelte';
  import Field from '../../components/Field.svelte';
  import Icon from '../../components/Icon.svelte';
  import IconButton from '../../components/IconButton.svelte';
  import PartSelect from '../../components/PartSelect.svelte';
  import RunPriors from '../../components/priors/RunPriors.svelte';
  import Categories from './Categories.svelte';
  import { correctionsOf } from './corrections-of.ts';
  import Curves from './Curves.svelte';
  import { liveCurve } from './live-curve.svelte.ts';
  import { partName } from './part-name.ts';
  import RunScores from './RunScores.svelte';
  import RunStatus from './RunStatus.svelte';

  let { run, model, onreuse }: { run: RunInfo; model?: ModelInfo; onreuse(): void } = $props();

  const job = $derived(workspace.job(run.jobId));
  const layer = $derived(run.layers.at(-1));
  const facts = $derived(
    [
      model?.title ?? run.model,
      `learned from ${partName(run.train)}`,
      `seed ${run.seed}`,
      run.backend && `on ${BACKEND_LABELS[run.backend]}`,
      run.seconds !== null && `${run.seconds.toFixed(1)} s`,
    ].filter(Boolean),
  );
  const changedOptions = $derived.by(() => {
    const schema = model?.options ?? {};
    const defaults = defaultsOf(schema, run.options);
    return Object.entries(schema).filter(([key]) => run.options[key] !== defaults[key]);
  });
  const corrections = $derived(correctionsOf(run));
  const curve = liveCurve(() => run.id);
  const points = $derived(curve.value ?? []);
  // An encoder that has yet to learn anything has not collapsed.
  const diagnosed = $derived(
    points.findLast(
      ({ epoch, values }) => 'neighbourShare' in values && (epoch > 0 || run.status === 'done'),
    ),
  );
  const collapse = $derived(diagnosed && collapseWarning(diagnosed.values));
  const notes = $derived(run.notes.filter((note) => note !== collapse));
  let toParse = $state.raw<CorpusPart>();

  async function parse(part: CorpusPart) {
    const started = await call('runs.parse', { runId: run.id, part });
    void finished(started).then(() => notices.tell(`Parsed ${partName(part)}`));
  }

  async function retrain(layerId: number) {
    route.update({ run: (await call('learning.retrain', { layerId })).runId });
  }

  const exportModel = async () =>
    deliverWhenDone(await call('runs.exportModel', { runId: run.id }));

  async function remove() {
    const message = 'Its model and its trees go. Sentences that you have corrected stay.';
    if (await askToConfirm({ title: `Remove ${run.name}?`, message, action: 'Remove' })) {
      await call('runs.remove', { runId: run.id });
    }
  }
</script>

<section class="stack" aria-label="Run {run.name}">
  <header>
    <div class="row">
      <h2>{run.name}</h2>
      <RunStatus {run} />
      <div class="row actions">
        {#if job}
          <button onclick={() => call('jobs.cancel', { jobId: job.id })}>Cancel</button>
        {:else if run.jobId === null}
          <IconButton icon="copy" label="Copy its settings to the form" onclick={onreuse} />
          <IconButton icon="remove" label="Remove {run.name}" onclick={remove} />
          {#if run.status === 'done'}
            <IconButton icon="download" label="Export the model as a file" onclick={exportModel} />
          {:else}
            <button class="primary" onclick={() => call('runs.resume', { runId: run.id })}>
              Resume
            </button>
          {/if}
        {/if}
        <RunPriors {run} />
        {#if run.status === 'done' && workspace.corpora.length > 0}
          <button onclick={() => (toParse = { corpusId: workspace.corpora.at(-1)?.id ?? 0 })}>
            Parse another corpus…
          </button>
        {/if}
        {#if layer}
          <a
            class="button primary"
            href={linkTo('trees', {
              corpus: layer.corpusId,
              layer: (run.corrections && corrections?.baseLayerId === layer.id
                ? corrections
                : layer
              ).id,
            })}
          >
            See the trees<Icon name="forward" />
          </a>
        {/if}
      </div>
    </div>
    <p class="muted">{facts.join(' · ')}</p>
    {#if changedOptions.length > 0}
      <p class="row options">
        {#each changedOptions as [key, spec] (key)}
          <span class="badge">{spec.label}: {describeValue(spec, run.options[key])}</span>
        {/each}
      </p>
    {/if}
  </header>
  {#if job}
    <div>
      <p class="row"><span class="grow">{job.stage}</span>{Math.round(100 * job.fraction)}%</p>
      <progress value={job.fraction} aria-label="Progress of {run.name}"></progress>
    </div>
  {/if}
  {#if run.error}<p class="callout danger">{run.error}</p>{/if}
  {#if collapse}
    <div class="row callout warning" role="alert">
      <Icon name="warning" size={20} />
      <p class="grow">
        <strong>{collapse}</strong><br />
        Do not rely on these trees. Try the default options, or another seed.
      </p>
    </div>
  {/if}
  {#if run.corrections}<p class="callout good">{describeLesson(run.corrections)}</p>{/if}
  {#if corrections}
    <p class="row callout">
      <span class="grow">Your corrections of its trees are in {corrections.name}.</span>
      <button onclick={() => retrain(corrections.id)}>
        <Icon name="train" size={14} />Retrain with my corrections
      </button>
    </p>
  {/if}
  <RunScores {run} />
  {#if notes.length > 0}
    <ul class="callout">
      {#each notes as note, index (index)}<li>{note}</li>{/each}
    </ul>
  {/if}
  <Curves {points} />
  {#if run.status === 'done' && inducesCategories(run)}<Categories {run} />{/if}
</section>

{#if toParse}
  <Dialog
    title="Parse with {run.name}"
    action="Parse"
    onsubmit={() => toParse && parse(toParse)}
    onclose={() => (toParse = undefined)}
  >
    <Field label="Corpus" help="Its trees become a new layer of that corpus.">
      {#snippet children(control)}
        {#if toParse}<PartSelect {...control} bind:part={toParse} />{/if}
      {/snippet}
    </Field>
  </Dialog>
{/if}

<style>
  section {
    gap: 18px;
  }

  h2 {
    font-size: 19px;
  }

  header > div {
    flex-wrap: wrap;
  }

  header > p {
    margin-top: 6px;
  }

  .actions {
    margin-inline-start: auto;
  }

  .options {
    flex-wrap: wrap;
    gap: 4px;
  }

  ul {
    margin: 0;
    list-style: none;
  }
</style>
