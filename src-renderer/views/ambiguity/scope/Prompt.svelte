<!-- A line to type into, with a menu of examples. -->
<script lang="ts">
  interface Props {
    label: string;
    placeholder: string;
    examples: string[];
    value: string;
  }

  let { label, placeholder, examples, value = $bindable() }: Props = $props();
</script>

<div class="row">
  <input class="grow" aria-label={label} {placeholder} dir="auto" spellcheck="false" bind:value />
  {#if examples.length > 0}
    <select
      aria-label="Examples"
      bind:value={() => (examples.includes(value) ? value : ''), (example) => (value = example)}
    >
      <option value="" disabled>Examples</option>
      {#each new Set(examples) as example (example)}<option>{example}</option>{/each}
    </select>
  {/if}
</div>

<style>
  input {
    padding: 5px 10px;
    font-size: 16px;
    font-variant-ligatures: none;
  }

  div {
    position: relative;
    align-items: stretch;
  }

  /* The line beside it shows the choice, so the menu keeps its name. */
  select {
    width: 100px;
    color: transparent;
  }

  option {
    color: var(--text);
  }

  div:has(select)::after {
    position: absolute;
    inset-inline-end: 10px;
    align-self: center;
    width: 80px;
    content: 'Examples ▾' / '';
    pointer-events: none;
  }
</style>
