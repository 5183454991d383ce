<script lang="ts">
  import { untrack } from 'svelte';
  import { MAX_EXPERIMENT_RUNS } from '../../../src-shared/contract/experiments.ts';
  import Field from '../../components/Field.svelte';

  /** `seeds` is always a whole number from 1, whatever is being typed. */
  let { seeds = $bindable(), help }: { seeds: number; help: string } = $props();

  let typed = $state<number | null>(untrack(() => seeds));

  function take(value: number | null) {
    typed = value;
    seeds = Math.max(1, Math.round(value ?? 1));
  }
</script>

<Field label="Seeds" {help}>
  {#snippet children(control)}
    <input
      {...control}
      type="number"
      required
      min="1"
      max={MAX_EXPERIMENT_RUNS}
      bind:value={() => typed, take}
    />
  {/snippet}
</Field>
