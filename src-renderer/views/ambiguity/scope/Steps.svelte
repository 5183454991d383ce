<!-- A reduction, a line a step. The part that is about to be reduced is marked. -->
<script lang="ts">
  import type { ReductionStep } from '../../../../src-shared/contract/readings.ts';
  import { counted } from '../../../../src-shared/wording.ts';

  let { steps, result }: { steps: ReductionStep[]; result?: string } = $props();

  const FIRST_STEPS = 40;
  let count = $derived((void steps, FIRST_STEPS));
</script>

<ol aria-label="Steps">
  {#each steps.slice(0, count) as { text: [before, redex, after], action }, at (at)}
    <li>
      <p>
        {before}{#if redex}<mark>{redex}</mark>{/if}{after}
      </p>
      <p class="help">{action}</p>
    </li>
  {/each}
  {#if count < steps.length}
    <li class="more">
      <button class="link" onclick={() => (count *= 3)}>
        Show more of the other {counted(steps.length - count, 'step')}
      </button>
    </li>
  {/if}
  {#if result !== undefined}<li class="result"><p>{result}</p></li>{/if}
</ol>

<style>
  ol {
    margin: 0;
    padding: 0;
    font-size: 14px;
    list-style: none;
    counter-reset: step;
    overflow-wrap: anywhere;
  }

  li {
    display: grid;
    grid-template-columns: 24px minmax(0, 1fr);
    justify-items: start;
    padding: 3px 0;
    counter-increment: step;
  }

  li::before {
    color: var(--text-muted);
    font-size: 11px;
    line-height: 21px;
    content: counter(step);
  }

  .more::before {
    content: '…';
  }

  .help {
    grid-column: 2;
  }

  mark {
    border-radius: 3px;
    background: var(--highlight);
    color: inherit;
  }

  .result {
    font-weight: 600;
  }

  .result::before {
    content: '=';
  }
</style>
