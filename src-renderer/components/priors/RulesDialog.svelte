<!-- Edits the option `rules`, and the word order that decides which rules apply. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { ChoiceOption, OptionSchema, OptionValues } from '../../../src-shared/options.ts';
  import { PRESETS } from '../../../src-shared/priors/presets.ts';
  import { describeArcs, TAG_NAMES } from '../../../src-shared/priors/rule-wording.ts';
  import {
    appliesTo,
    formatRule,
    mergeRules,
    parseRules,
    patternOf,
    type Rule,
  } from '../../../src-shared/priors/rules.ts';
  import Dialog from '../Dialog.svelte';
  import Field from '../Field.svelte';
  import Icon from '../Icon.svelte';
  import IconButton from '../IconButton.svelte';
  import OwnRule from './OwnRule.svelte';
  import RuleRow from './RuleRow.svelte';
  import WeightInput from './WeightInput.svelte';

  interface Props {
    schema: OptionSchema;
    /** Every option's value. */
    values: OptionValues;
    onapply(changes: OptionValues): void;
    onclose(): void;
  }

  let { schema, values, onapply, onclose }: Props = $props();

  /** Each option, the trait that it sets, and the value under which the trait holds. */
  const ORDER = [
    ['verbOrder', 'verb-final', 'final'],
    ['adpositions', 'postpositions', 'postpositions'],
    ['adjectives', 'adjective-first', 'first'],
  ] as const;
  const NEW_RULE: Rule = { heads: ['VERB'], dependents: ['NOUN'], conditions: {}, weight: 2 };

  const opened = untrack(() => values);
  // An experiment's form lacks the options that it varies.
  const choices = ORDER.filter(([key]) => key in opened);
  const preset = parseRules(PRESETS[(opened.priors ?? 'none') as keyof typeof PRESETS]);
  const merged = mergeRules(preset, parseRules(`${opened.rules}`));
  const order = $state(Object.fromEntries(choices.map(([key]) => [key, opened[key]])));
  let weights = $state(preset.map((_, index) => merged[index].weight));
  let own = $state.raw(merged.slice(preset.length));
  let about = $state('');

  const builtIn = $derived(preset.map((rule, index) => ({ ...rule, weight: weights[index] })));
  const traits = $derived(
    Object.fromEntries(
      choices
        .filter(([key]) => order[key] !== 'auto')
        .map(([key, trait, value]) => [trait, order[key] === value]),
    ),
  );
  const isShown = (rule: Rule) =>
    appliesTo(rule, traits) &&
    (about === '' || [rule.heads, rule.dependents, rule.across].flat().includes(about));
  const changed = $derived(builtIn.filter(({ weight }, index) => weight !== preset[index].weight));
  const replaces = (rule: Rule) => preset.some((other) => patternOf(other) === patternOf(rule));

  function apply() {
    const rules = [...changed.map((rule) => ({ ...rule, reason: undefined })), ...own];
    onapply({ ...order, rules: rules.map(formatRule).join('\n') });
  }

  function restore() {
    [weights, own] = [preset.map(({ weight }) => weight), []];
  }
</script>

<Dialog title="Rules" width={940} action="Apply" onsubmit={apply} {onclose}>
  <p class="muted">
    Each rule adds its weight to the arcs that fit it. A weight of 1 makes an arc nearly three times
    as likely, and −8 all but forbids it.
  </p>
  <div class="order">
    {#each choices as [key] (key)}
      {const spec = $derived(schema[key] as ChoiceOption)}
      <Field label={spec.label} help={spec.help}>
        {#snippet children(control)}
          <select {...control} bind:value={order[key]}>
            {#each Object.entries(spec.choices) as [choice, label] (choice)}
              <option value={choice}>{label}</option>
            {/each}
          </select>
        {/snippet}
      </Field>
    {/each}
  </div>
  <div class="rules">
    <div class="row heading">
      <h3 class="grow">Your own rules</h3>
      <button type="button" onclick={() => (own = [...own, NEW_RULE])}>
        <Icon name="add" />Add a rule
      </button>
    </div>
    <ul aria-label="Your own rules">
      {#each own as rule, index (index)}
        <OwnRule
          {rule}
          {builtIn}
          onchange={(next) => (own = own.with(index, next))}
          onremove={() => (own = own.toSpliced(index, 1))}
        />
        {#if replaces(rule)}<li class="help">
            This takes the place of the same built-in rule.
          </li>{/if}
      {:else}
        <li class="help">
          None yet. Say what you know of the language, such as “an adposition heads a noun”.
        </li>
      {/each}
    </ul>
    {#if preset.length > 0}
      <div class="row heading">
        <h3>Built in: {(schema.priors as ChoiceOption).choices[`${opened.priors}`]}</h3>
        {#if changed.length > 0}<span class="badge good">{changed.length} changed</span>{/if}
        <span class="grow"></span>
        <select aria-label="Show the rules about" bind:value={about}>
          <option value="">All rules</option>
          {#each Object.entries(TAG_NAMES) as [tag, name] (tag)}
            {#if preset.some((rule) => [rule.heads, rule.dependents, rule.across]
                .flat()
                .includes(tag))}
              <option value={tag}>About the {name}</option>
            {/if}
          {/each}
        </select>
      </div>
      <ul aria-label="Built-in rules">
        {#each builtIn as rule, index (index)}
          {#if isShown(rule)}
            {const usual = $derived(preset[index].weight)}
            <RuleRow {rule}>
              {#snippet start()}
                <input
                  type="checkbox"
                  aria-label={describeArcs(rule)}
                  checked={rule.weight !== 0}
                  onchange={({ currentTarget }) =>
                    (weights[index] = currentTarget.checked ? usual : 0)}
                />
              {/snippet}
              {#snippet end()}
                <WeightInput
                  label="Weight: {describeArcs(rule)}"
                  value={rule.weight}
                  onchange={(weight) => (weights[index] = weight)}
                />
                <span class="row" style:visibility={rule.weight === usual ? 'hidden' : undefined}>
                  <IconButton
                    icon="undo"
                    label="Back to {usual}"
                    onclick={() => (weights[index] = usual)}
                  />
                </span>
              {/snippet}
            </RuleRow>
          {/if}
        {/each}
      </ul>
    {/if}
  </div>
  {#snippet extra()}
    <button type="button" disabled={changed.length + own.length === 0} onclick={restore}>
      Restore the built-in rules
    </button>
  {/snippet}
</Dialog>

<style>
  .order {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 16px;
  }

  .rules {
    height: clamp(160px, 100vh - 300px, 640px);
    overflow: auto;
    border-block: 1px solid var(--line);
    scroll-padding-top: 48px;
  }

  .heading {
    position: sticky;
    top: 0;
    padding: 10px 8px 6px 0;
    background: var(--surface);
  }

  ul {
    margin: 0 0 8px;
    padding: 0;
    list-style: none;
  }

  ul:first-of-type {
    padding-inline-end: 8px;
  }
</style>
