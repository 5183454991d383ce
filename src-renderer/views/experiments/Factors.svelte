<!-- The options that an experiment varies, each with its values. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { ExperimentPlan } from '../../../src-shared/contract/experiments.ts';
  import type { ModelInfo } from '../../../src-shared/contract/runs.ts';
  import { MODEL } from '../../../src-shared/experiments/grid.ts';
  import {
    describeRange,
    type OptionSchema,
    type OptionSpec,
    type OptionValue,
  } from '../../../src-shared/options.ts';
  import IconButton from '../../components/IconButton.svelte';

  interface Props {
    models: ModelInfo[];
    schema: OptionSchema;
    vary: ExperimentPlan['vary'];
  }

  let { models, schema, vary = $bindable() }: Props = $props();

  const specs: OptionSchema = $derived({
    [MODEL]: {
      kind: 'choice',
      label: 'Model',
      help: 'Another factor applies only to the models that have that option.',
      default: models[0].name,
      choices: Object.fromEntries(models.map(({ name, title }) => [name, title])),
    },
    ...schema,
  });
  const unused = $derived(
    Map.groupBy(
      Object.keys(specs).filter((key) => !(key in vary)),
      (key) => specs[key].group ?? 'General',
    ),
  );

  function choicesOf(spec: OptionSpec): [OptionValue, string][] | undefined {
    if (spec.kind === 'choice') return Object.entries(spec.choices);
    return spec.kind === 'switch' ? [false, true].map((is) => [is, is ? 'On' : 'Off']) : undefined;
  }

  const setLevels = (key: string, levels: OptionValue[]) => (vary = { ...vary, [key]: levels });

  function add(select: HTMLSelectElement) {
    const key = select.value;
    const levels = choicesOf(specs[key])?.map(([value]) => value) ?? [specs[key].default];
    setLevels(key, key === MODEL ? levels.slice(0, 2) : levels);
    select.value = '';
  }

  function toggle(key: string, value: OptionValue) {
    const others = vary[key].filter((level) => level !== value);
    setLevels(key, others.length < vary[key].length ? others : [...others, value]);
  }

  function remove(removed: string) {
    vary = Object.fromEntries(Object.entries(vary).filter(([key]) => key !== removed));
  }

  /** Shows the values as they are now, once: from then on the text is the user's. */
  const fill = (key: string) => (input: HTMLInputElement) => {
    input.value = untrack(() => vary[key].join(`${separatorOf(key)} `));
  };
  const separatorOf = (key: string) => (specs[key].kind === 'text' ? '|' : ',');
  const split = (key: string, text: string) =>
    text.split(separatorOf(key)).filter((level) => level.trim() !== '');
</script>

<section class="stack" aria-label="What to vary">
  <h2>What to vary</h2>
  {#each Object.keys(vary).filter((key) => key in specs) as key (key)}
    {const spec = $derived(specs[key])}
    {const choices = $derived(choicesOf(spec))}
    <div class="factor" role="group" aria-label={spec.label}>
      <h3>{spec.label}</h3>
      {#if choices}
        <div class="row choices">
          {#each choices as [value, label] (value)}
            <label class="row">
              <input
                type="checkbox"
                checked={vary[key].includes(value)}
                onchange={() => toggle(key, value)}
              />{label}
            </label>
          {/each}
        </div>
      {:else}
        <input
          aria-label="Values of {spec.label}"
          {@attach fill(key)}
          oninput={(event) => setLevels(key, split(key, event.currentTarget.value))}
        />
      {/if}
      <IconButton icon="close" label="Do not vary {spec.label}" onclick={() => remove(key)} />
      <p class="help">
        {spec.help}
        {#if spec.kind === 'text'}Put | between the texts.
        {:else if !choices}Put commas between the values, each {describeRange(spec)}.{/if}
      </p>
    </div>
  {/each}
  <select aria-label="Vary an option" onchange={(event) => add(event.currentTarget)}>
    <option value="">Vary an option…</option>
    {#each unused as [group, keys] (group)}
      <optgroup label={group}>
        {#each keys as key (key)}<option value={key}>{specs[key].label}</option>{/each}
      </optgroup>
    {/each}
  </select>
</section>

<style>
  .factor {
    display: grid;
    grid-template-columns: 170px minmax(0, 1fr) auto;
    gap: 2px 8px;
    align-items: center;
    padding-bottom: 12px;
    border-bottom: 1px solid var(--line);
  }

  .factor p {
    grid-column: 2;
  }

  .choices {
    flex-wrap: wrap;
    gap: 4px 18px;
  }

  label {
    gap: 6px;
  }

  select {
    width: 170px;
  }
</style>
