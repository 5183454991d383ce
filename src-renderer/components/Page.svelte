<!-- A view that is one scrolling column under a title. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, actions, children }: { title: string; actions?: Snippet; children: Snippet } =
    $props();
</script>

<div class="page">
  <div class="stack">
    <header class="row">
      <h1 class="grow">{title}</h1>
      {@render actions?.()}
    </header>
    {@render children()}
  </div>
</div>

<style>
  .page {
    height: 100%;
    overflow: auto;
  }

  .stack {
    gap: 16px;
    max-width: 1040px;
    min-height: 100%;
    margin: 0 auto;
    padding: 22px 28px 40px;
  }
</style>
