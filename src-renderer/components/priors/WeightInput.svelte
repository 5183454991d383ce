<script lang="ts">
  import { LARGEST_RULE_WEIGHT } from '../../../src-shared/priors/rules.ts';

  let { label, value, onchange }: { label: string; value: number; onchange(weight: number): void } =
    $props();
</script>

<input
  type="number"
  aria-label={label}
  required
  step="any"
  min={-LARGEST_RULE_WEIGHT}
  max={LARGEST_RULE_WEIGHT}
  {value}
  onchange={({ currentTarget }) =>
    currentTarget.validity.valid && onchange(Number(currentTarget.valueAsNumber.toFixed(4)))}
/>

<style>
  input {
    width: 68px;
    min-height: 24px;
    padding-inline: 4px 2px;
    text-align: end;
  }

  input:invalid {
    border-color: var(--danger);
  }
</style>
