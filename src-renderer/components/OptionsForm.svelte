<!-- A model's options, made from its schema. `values` holds only what the user has changed. -->
<script lang="ts">
  import type { CorpusPart } from '../../src-shared/contract/call.ts';
  import { messageOf } from '../../src-shared/errors.ts';
  import {
    defaultsOf,
    describeValue,
    resolveOptions,
    type OptionSchema,
    type OptionValues,
    type TextOption,
  } from '../../src-shared/options.ts';
  import { workspace } from '../client/workspace.svelte.ts';
  import Field from './Field.svelte';
  import ClassesDialog from './priors/ClassesDialog.svelte';
  import RulesDialog from './priors/RulesDialog.svelte';

  interface Props {
    schema: OptionSchema;
    values: OptionValues;
    /** The training corpus. Without one, there are no word classes or layers to show. */
    part?: CorpusPart;
  }

  let { schema, values = $bindable(), part }: Props = $props();

  let editing = $state<TextOption['syntax']>();

  const groups = $derived(Map.groupBy(Object.keys(schema), (key) => schema[key].group));
  const defaults = $derived(defaultsOf(schema, values));
  const layers = $derived.by(() => {
    const names = (workspace.corpus(part?.corpusId)?.layers ?? [])
      .filter(
        ({ kind, isOfExperiment }) => !['gold', 'corrections'].includes(kind) && !isOfExperiment,
      )
      .map(({ name }) => [name, name]);
    return Object.fromEntries([['', 'None'], ...names]);
  });
  const valueOf = (key: string) => values[key] ?? defaults[key];
  const isChanged = (key: string) => `${valueOf(key)}` !== `${defaults[key]}`;
  const set = (key: string, value: string | boolean) => (values = { ...values, [key]: value });

  function problemWith(key: string): string | undefined {
    try {
      resolveOptions(schema, { [key]: valueOf(key) });
    } catch (error) {
      return messageOf(error).replace(key, 'It');
    }
  }
</script>

{#snippet fields(keys: string[])}
  {#each keys as key (key)}
    {const spec = $derived(schema[key])}
    <Field label={spec.label} help={spec.help} error={problemWith(key)} inline>
      {#snippet children(control)}
        {#if spec.kind === 'switch'}
          <input
            {...control}
            type="checkbox"
            checked={valueOf(key) === true}
            onchange={(event) => set(key, event.currentTarget.checked)}
          />
        {:else if spec.kind === 'choice' || spec.kind === 'layer'}
          <select
            {...control}
            value={valueOf(key)}
            onchange={(event) => set(key, event.currentTarget.value)}
          >
            {#each Object.entries(spec.kind === 'layer' ? layers : spec.choices) as [choice, label] (choice)}
              <option value={choice}>{label}</option>
            {/each}
          </select>
        {:else if spec.kind === 'text'}
          <span class="row">
            {#if isChanged(key)}<span class="badge good">
                {describeValue(spec, valueOf(key))}
              </span>{/if}
            <button
              {...control}
              type="button"
              disabled={spec.syntax === 'classNames' && !part}
              onclick={() => (editing = spec.syntax)}
            >
              Edit…
            </button>
          </span>
        {:else}
          <input
            {...control}
            inputmode="decimal"
            value={valueOf(key)}
            oninput={(event) => set(key, event.currentTarget.value)}
          />
        {/if}
      {/snippet}
    </Field>
  {/each}
{/snippet}

{@render fields(groups.get(undefined) ?? [])}
{#each [...groups].filter(([group]) => group) as [group, keys] (group)}
  {const changed = $derived(keys.filter(isChanged).length)}
  <details>
    <summary>
      {group}
      {#if changed > 0}<span class="badge good">{changed} changed</span>{/if}
    </summary>
    <div class="stack">{@render fields(keys)}</div>
  </details>
{/each}
{#if Object.keys(schema).some(isChanged)}
  <p>
    <button type="button" class="link" onclick={() => (values = {})}>Restore the defaults</button>
  </p>
{/if}
{#if editing}
  {const editor = $derived({
    values: { ...defaults, ...values },
    onapply: (changes: OptionValues) => (values = { ...values, ...changes }),
    onclose: () => (editing = undefined),
  })}
  <!-- A dialog's form lies inside the caller's, which must not be submitted with it. -->
  <div class="dialogs" onsubmit={(event) => event.stopPropagation()}>
    {#if editing === 'rules'}
      <RulesDialog {schema} {...editor} />
    {:else if part}
      <ClassesDialog {part} {...editor} />
    {/if}
  </div>
{/if}

<style>
  .dialogs {
    display: contents;
  }

  input[inputmode] {
    width: 76px;
    text-align: end;
  }

  select {
    max-width: 200px;
  }

  details {
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }

  .stack {
    padding-top: 10px;
  }
</style>
