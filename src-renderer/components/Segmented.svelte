<!-- One choice among a few, all in sight. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    /** Each value and its label. */
    choices: Record<Value, string>;
    value: Value;
  }

  let { label, choices, value = $bindable() }: Props = $props();
  const name = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each Object.keys(choices) as Value[] as choice (choice)}
    <label>
      <input type="radio" class="covering" {name} value={choice} bind:group={value} />{choices[
        choice
      ]}
    </label>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    width: fit-content;
    padding: 2px;
    border-radius: 7px;
    background: var(--surface-hover);
  }

  label {
    position: relative;
    padding: 0 10px;
    border-radius: 5px;
    color: var(--text-muted);
    line-height: 24px;
    white-space: nowrap;
  }

  label:has(:checked) {
    background: light-dark(var(--surface), var(--line-strong));
    box-shadow: 0 1px 2px #0000001f;
    color: var(--text);
  }

  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }
</style>
