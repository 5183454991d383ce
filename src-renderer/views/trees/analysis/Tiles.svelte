<script lang="ts" module>
  export interface Tile {
    title: string;
    value: string;
    help: string;
    isBaseline?: boolean;
    open(): void;
  }
</script>

<script lang="ts">
  let { tiles }: { tiles: Tile[] } = $props();
</script>

<div class="tiles">
  {#each tiles as { title, value, help, isBaseline, open } (title)}
    <button class={{ baseline: isBaseline }} onclick={open}>
      <span>{title}</span><strong>{value}</strong><span class="help">{help}</span>
    </button>
  {/each}
</div>

<style>
  .tiles {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(116px, 1fr));
    gap: 10px;
  }

  .tiles button {
    display: grid;
    gap: 0;
    place-content: start;
    padding: 9px 12px;
    border-color: var(--line);
    border-radius: 8px;
    background: none;
    text-align: start;
    white-space: normal;
  }

  strong {
    color: var(--accent);
    font-size: 24px;
    font-weight: 600;
    line-height: 1.25;
  }

  .tiles .baseline {
    border-style: dashed;
  }

  .baseline strong {
    color: var(--text-muted);
    font-weight: normal;
  }
</style>
