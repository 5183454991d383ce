<!-- Under the sentence list: what corrections are good for. -->
<script lang="ts">
  import { call } from '../../../client/api.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import type { TreeSession } from '../session.svelte.ts';
  import Retrain from './Retrain.svelte';

  let { session }: { session: TreeSession } = $props();

  const corrected = new Loaded(() => {
    const layerId = session.corrections?.id;
    return layerId ? (void session.revision, call('learning.corrected', { layerId })) : undefined;
  });
</script>

<div role="group" aria-label="Learning from corrections">
  <Retrain {session} corrected={corrected.value ?? 0} />
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
    margin-top: auto;
    padding: 8px 10px 6px;
    border-top: 1px solid var(--line);
    background: var(--surface-sunken);
  }
</style>
