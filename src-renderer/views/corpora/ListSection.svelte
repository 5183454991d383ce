<!-- A heading with a link-like action, over ruled rows. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let {
    title,
    action,
    onclick,
    children,
  }: { title: string; action: string; onclick(): void; children: Snippet } = $props();
</script>

<section aria-label={title}>
  <div class="row">
    <h3 class="grow">{title}</h3>
    <button type="button" class="link" {onclick}>{action}</button>
  </div>
  <ul>{@render children()}</ul>
</section>

<style>
  ul {
    margin: 4px 0 0;
    padding: 0;
    border-top: 1px solid var(--line);
  }

  ul :global(li) {
    display: flex;
    gap: 8px;
    align-items: center;
    min-height: 33px;
    border-bottom: 1px solid var(--line);
  }
</style>
