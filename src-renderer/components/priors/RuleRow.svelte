<!-- A rule as a sentence, with its reason and its weight. `start` and `end` hold its controls. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { describeArcs, describeTraits } from '../../../src-shared/priors/rule-wording.ts';
  import type { Rule } from '../../../src-shared/priors/rules.ts';

  let { rule, start, end }: { rule: Rule; start?: Snippet; end: Snippet } = $props();

  /** The weight that fills the bar. */
  const FULL = 8;
  const traits = $derived(describeTraits(rule.conditions));
</script>

<li class={['row', { off: rule.weight === 0 }]}>
  {@render start?.()}
  <span class={['verdict help', { against: rule.weight < 0 }]}>
    {rule.weight > 0 ? 'Favour' : rule.weight < 0 ? 'Avoid' : 'Off'}
    <span class="bar" style:width="{100 * Math.sqrt(Math.min(1, Math.abs(rule.weight) / FULL))}%"
    ></span>
  </span>
  <div class="grow">
    <p>
      {describeArcs(rule)}
      {#if traits.length > 0}<span class="badge">if {traits.join(', ')}</span>{/if}
    </p>
    {#if rule.reason && rule.reason !== describeArcs(rule)}<p class="help">{rule.reason}</p>{/if}
  </div>
  {@render end()}
</li>

<style>
  li {
    gap: 12px;
    min-height: 40px;
    padding: 5px 8px 5px 2px;
    border-bottom: 1px solid var(--line);
  }

  .off .grow {
    color: var(--text-muted);
  }

  .verdict {
    width: 44px;
  }

  .bar {
    display: block;
    height: 3px;
    border-radius: 2px;
    background: var(--accent);
  }

  .against .bar {
    background: var(--danger);
  }
</style>
