<!-- A model's options, made from its schema. `values` holds only what the user has changed. -->
<script lang="ts">
  import { messageOf } from '../../src-shared/errors.ts';
  import {
    defaultsOf,
    resolveOptions,
    type OptionSchema,
    type OptionValues,
  } from '../../src-shared/options.ts';
  import Field from './Field.svelte';

  let { schema, values = $bindable() }: { schema: OptionSchema; values: OptionValues } = $props();

  const groups = $derived(Map.groupBy(Object.keys(schema), (key) => schema[key].group));
  const defaults = $derived(defaultsOf(schema, values));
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
        {:else if spec.kind === 'choice'}
          <select
            {...control}
            value={valueOf(key)}
            onchange={(event) => set(key, event.currentTarget.value)}
          >
            {#each Object.entries(spec.choices) as [choice, label] (choice)}
              <option value={choice}>{label}</option>
            {/each}
          </select>
        {:else}
          <input
            {...control}
            inputmode={spec.kind === 'text' ? undefined : 'decimal'}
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

<style>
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
