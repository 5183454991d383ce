<!-- The look of the dashboard's tables. Rows may be a `group` heading or `isInner`, without a line above. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, children }: { label: string; children: Snippet } = $props();
</script>

<div><table aria-label={label}>{@render children()}</table></div>

<style>
  div {
    position: relative;
    overflow-x: auto;
  }

  table {
    width: 100%;
    border-bottom: 1px solid var(--line);
  }

  table :global {
    > * > tr > * {
      padding: 3px 8px;
      border-top: 1px solid var(--line);
      border-bottom: 0;
      white-space: nowrap;
    }

    > thead > tr > th {
      border-top: 0;
      vertical-align: bottom;
    }

    .isInner > * {
      border-top-color: transparent;
    }

    .group > th {
      padding-top: 10px;
      color: var(--text-muted);
      font-size: 11px;
      font-weight: 600;
      letter-spacing: 0.04em;
      text-transform: uppercase;
    }

    .focus {
      color: var(--text);
      font-weight: 600;
      text-align: center;
    }

    .mean {
      padding-inline-end: 0;
    }

    .strip {
      position: relative;
      width: 100%;
      min-width: 90px;
    }
  }
</style>
