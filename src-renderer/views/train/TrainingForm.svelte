<script lang="ts">
  import type { CorpusPart } from '../../../src-shared/contract/call.ts';
  import { MAX_SEED, type ModelInfo, type RunInfo } from '../../../src-shared/contract/runs.ts';
  import type { OptionValues } from '../../../src-shared/options.ts';
  import { call, finished } from '../../client/api.ts';
  import { pickFiles } from '../../client/files.ts';
  import { route } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import Field from '../../components/Field.svelte';
  import Icon from '../../components/Icon.svelte';
  import OptionsForm from '../../components/OptionsForm.svelte';
  import PartSelect from '../../components/PartSelect.svelte';
  import { kindOf, modelsByKind } from './model-kinds.ts';

  let { models }: { models: ModelInfo[] } = $props();

  const corpus = workspace.corpus(route.number('corpus')) ?? workspace.corpora.at(-1);
  let train = $state.raw<CorpusPart>({
    corpusId: corpus?.id ?? 0,
    split: corpus?.splits.train ? 'train' : undefined,
  });
  const trainedCorpus = $derived(train.corpusId);
  let parse = $derived<CorpusPart>({ corpusId: trainedCorpus });
  // svelte-ignore state_referenced_locally
  let model = $state.raw(models[0]);
  let options = $state.raw<OptionValues>({});
  let seed = $state(1);
  let isStarting = $state(false);

  export function fillFrom(run: RunInfo) {
    model = models.find(({ name }) => name === run.model) ?? model;
    ({ options, seed } = run);
    if (workspace.corpus(run.train.corpusId)) train = run.train;
    if (workspace.corpus(run.parse.corpusId)) parse = run.parse;
  }

  async function importModel() {
    const [file] = await pickFiles({ multiple: false });
    if (file) route.update({ run: (await finished(await call('runs.importModel', file))).id });
  }

  async function start(event: Event) {
    event.preventDefault();
    isStarting = true;
    try {
      const { runId } = await call('runs.start', {
        model: model.name,
        options,
        seed,
        train,
        parse,
      });
      route.update({ run: runId });
    } finally {
      isStarting = false;
    }
  }
</script>

<form aria-label="Training" onsubmit={start}>
  <div class="stack fields">
    <div class="row">
      <h1 class="grow">Train</h1>
      <button type="button" class="link" onclick={importModel}>Import a model…</button>
    </div>
    <Field
      label="Learn from"
      help={model.supervision === 'trees'
        ? 'The model learns from its bracket trees. Parse other sentences for a fair score.'
        : 'The model sees its words and tags, never its trees.'}
    >
      {#snippet children(control)}<PartSelect
          {...control}
          bind:part={train}
          forTraining
        />{/snippet}
    </Field>
    <Field label="Then parse" help="Every sentence gets a tree, scored wherever there is gold.">
      {#snippet children(control)}<PartSelect {...control} bind:part={parse} />{/snippet}
    </Field>
    <Field label="Model" help="{kindOf(model)}. {model.summary}">
      {#snippet children(control)}
        <select {...control} bind:value={model} onchange={() => (options = {})}>
          {#each modelsByKind(models) as [label, choices] (label)}
            <optgroup {label}>
              {#each choices as choice (choice.name)}
                <option value={choice}>{choice.title}</option>
              {/each}
            </optgroup>
          {/each}
        </select>
      {/snippet}
    </Field>
    <Field label="Seed" help="The same seed and options give the same trees." inline>
      {#snippet children(control)}
        <input {...control} type="number" required min="0" max={MAX_SEED} bind:value={seed} />
      {/snippet}
    </Field>
    <OptionsForm schema={model.options} bind:values={options} part={train} />
  </div>
  <div class="footer">
    <button class="primary" disabled={isStarting || !workspace.corpus(train.corpusId)}>
      <Icon name="play" />Train
    </button>
  </div>
</form>

<style>
  form {
    display: grid;
    grid-template-rows: minmax(0, 1fr) auto;
    border-inline-end: 1px solid var(--line);
  }

  .fields {
    gap: 14px;
    padding: 22px 20px;
    overflow: auto;
  }

  input {
    width: 76px;
    text-align: end;
  }

  .footer {
    display: grid;
    padding: 12px 20px;
    border-top: 1px solid var(--line);
  }

  .primary {
    height: 32px;
  }
</style>
