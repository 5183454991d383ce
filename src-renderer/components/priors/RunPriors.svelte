<!-- A button that shows the rules and the word classes that a finished run used. -->
<script lang="ts">
  import type { RunInfo } from '../../../src-shared/contract/runs.ts';
  import { describeTraits } from '../../../src-shared/priors/rule-wording.ts';
  import { appliesTo, parseRules, patternOf } from '../../../src-shared/priors/rules.ts';
  import { call, finished } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import Dialog from '../Dialog.svelte';
  import Segmented from '../Segmented.svelte';
  import ClassTable from './ClassTable.svelte';
  import RuleRow from './RuleRow.svelte';

  let { run }: { run: RunInfo } = $props();

  let isOpen = $state(false);
  let tab = $state<'rules' | 'classes'>('rules');
  const runId = $derived(run.id);
  const priors = new Loaded(() =>
    isOpen ? call('priors.ofRun', { runId }).then(finished) : undefined,
  );
  const own = $derived(new Set(parseRules(`${run.options.rules ?? ''}`).map(patternOf)));
</script>

{#if run.status === 'done' && 'priors' in run.options}
  <button onclick={() => (isOpen = true)}>Priors…</button>
{/if}
{#if isOpen}
  <Dialog title="The priors of {run.name}" width={940} onclose={() => (isOpen = false)}>
    {#if priors.value}
      {const { rules, traits, classes } = $derived(priors.value)}
      {const used = $derived(
        Map.groupBy(
          parseRules(rules).filter((rule) => appliesTo(rule, traits)),
          (rule) => own.has(patternOf(rule)),
        ),
      )}
      <div class="row">
        <p class="muted grow">It assumed: {describeTraits(traits).join(' · ')}</p>
        {#if classes.length > 0}
          <Segmented
            label="Show"
            choices={{ rules: 'Rules', classes: 'Word classes' }}
            bind:value={tab}
          />
        {/if}
      </div>
      {#if tab === 'classes'}
        <ClassTable {classes} />
      {:else}
        <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
        <ul aria-label="Rules" tabindex="0">
          {#each [true, false] as isOwn (isOwn)}
            {#each used.get(isOwn) ?? [] as rule, index (index)}
              <RuleRow {rule}>
                {#snippet end()}{#if isOwn}<span class="badge good">yours</span>{/if}<span
                    class="number"
                  >
                    {`${rule.weight}`.replace('-', '−')}
                  </span>{/snippet}
              </RuleRow>
            {/each}
          {/each}
          {#if used.size === 0}<li class="callout">It used no rules.</li>{/if}
        </ul>
      {/if}
    {:else}
      <p class={['callout', { danger: priors.error }]} role="status">
        {priors.error ?? 'Reading the model…'}
      </p>
    {/if}
  </Dialog>
{/if}

<style>
  ul {
    max-height: clamp(196px, 100vh - 254px, 636px);
    margin: 0;
    padding: 0;
    overflow: auto;
    list-style: none;
  }

  .number {
    width: 40px;
    font-variant-numeric: tabular-nums;
  }
</style>
