<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Icon, { type IconName } from './Icon.svelte';

  interface Props extends HTMLButtonAttributes {
    icon: IconName;
    label: string;
    /** The shortcut, for the tooltip. */
    keys?: string;
  }

  let { icon, label, keys, ...attributes }: Props = $props();
</script>

<button
  type="button"
  class="quiet"
  aria-label={label}
  title={keys ? `${label} (${keys})` : label}
  {...attributes}
>
  <Icon name={icon} />
</button>
