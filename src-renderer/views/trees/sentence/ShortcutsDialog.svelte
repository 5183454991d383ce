<script lang="ts">
  import Dialog from '../../../components/Dialog.svelte';
  import type { Shortcuts } from './shortcuts.ts';

  let {
    groups,
    gestures,
    onclose,
  }: { groups: Shortcuts<never>; gestures: string; onclose(): void } = $props();
</script>

<Dialog title="Correcting trees" width={960} {onclose}>
  <p class="muted">
    {gestures} Every edit is saved at once, in a layer of its own: gold and runs never change.
  </p>
  <div class="groups">
    {#each Object.entries(groups) as [group, shortcuts] (group)}
      <section>
        <h3>{group}</h3>
        {#each shortcuts as { keys, meaning } (meaning)}
          <p class="row">
            <span class="grow">{meaning}</span>
            {#each keys as key (key)}<kbd>{key}</kbd>{/each}
          </p>
        {/each}
      </section>
    {/each}
  </div>
</Dialog>

<style>
  .groups {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(260px, 1fr));
    gap: 28px;
  }

  .row {
    gap: 3px;
    padding: 4px 0;
    border-bottom: 1px solid var(--line);
    font-size: var(--text-small);
  }
</style>
