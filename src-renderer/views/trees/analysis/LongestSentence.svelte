<script lang="ts">
  import type { TreeSession } from '../session.svelte.ts';

  let { session }: { session: TreeSession } = $props();
</script>

<label class="row">
  Longest sentence
  <input
    type="number"
    min="1"
    placeholder="any"
    value={session.view.maxLength}
    onchange={({ currentTarget: { valueAsNumber } }) =>
      (session.protocol = {
        ...session.protocol,
        maxLength: valueAsNumber >= 1 ? Math.floor(valueAsNumber) : undefined,
      })}
  />
</label>

<style>
  input {
    width: 68px;
  }
</style>
