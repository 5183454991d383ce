<!-- A label, a control and a line of help. Spread the snippet's argument on the control. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    help?: string;
    error?: string;
    /** Puts a narrow control beside its label instead of under it. */
    inline?: boolean;
    children: Snippet<[{ id: string; 'aria-describedby': string; 'aria-invalid': boolean }]>;
  }

  let { label, help, error, inline = false, children }: Props = $props();
  const id = $props.id();
</script>

<div class={['field', { inline }]}>
  <label for={id}>{label}</label>
  {@render children({ id, 'aria-describedby': `${id}-help`, 'aria-invalid': Boolean(error) })}
  <p id="{id}-help" class={['help', { error }]}>{error ?? help}</p>
</div>

<style>
  .field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px 8px;
    align-content: start;
    align-items: center;
  }

  .inline {
    grid-template-columns: minmax(0, 1fr) auto;
    row-gap: 1px;
  }

  label {
    font-weight: 500;
  }

  p {
    grid-column: 1 / -1;
  }

  .error {
    color: var(--danger);
  }
</style>
