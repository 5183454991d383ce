<script lang="ts">
  import { counted } from '../../../../src-shared/wording.ts';
  import { call, finished } from '../../../client/api.ts';
  import { notices } from '../../../client/notices.svelte.ts';
  import { route } from '../../../client/route.svelte.ts';
  import { workspace } from '../../../client/workspace.svelte.ts';
  import Icon from '../../../components/Icon.svelte';
  import type { TreeSession } from '../session.svelte.ts';

  let { session }: { session: TreeSession } = $props();

  const corrected = $derived(session.learning?.corrected ?? 0);
  let isStarting = $state(false);
  const running = $derived(
    workspace.runs.find(
      ({ jobId, corrections }) =>
        jobId && corrections && corrections.layerId === session.corrections?.id,
    ),
  );
  const job = $derived(workspace.job(running?.jobId));

  async function retrain(layerId: number) {
    isStarting = true;
    try {
      // Behind any edit that is still on its way.
      await session.commit(async () => null);
      const run = await finished(await call('learning.retrain', { layerId }));
      const sentences = counted(run.corrections?.sentences ?? 0, 'corrected sentence');
      notices.tell(`${run.name} has learned from ${sentences}`);
      await Promise.all([workspace.refresh(), session.commit(async () => null)]);
      const next = session.layers.find(({ baseLayerId }) => baseLayerId === run.layers[0].id);
      if (route.view === 'trees' && next && session.corrections?.id === layerId) {
        // A sample and a check belong to the old layer.
        if (['sample', 'suspect'].includes(session.listing.kind ?? '')) session.clearListing();
        session.chooseLayers(next.id, session.reference?.id);
      }
    } finally {
      isStarting = false;
    }
  }
</script>

<button
  class={{ primary: corrected > 0 }}
  disabled={corrected === 0 || isStarting || running !== undefined}
  title="The model learns from the arcs that you set or accepted, and parses the corpus again"
  onclick={() => session.corrections && retrain(session.corrections.id)}
>
  <Icon name="train" size={14} />Retrain with my corrections
</button>
<p class="help clip" aria-live="polite">
  {#if job}
    {job.stage}, {Math.round(100 * job.fraction)}%
  {:else if corrected > 0}
    {counted(corrected, 'sentence')} corrected
  {:else}Correct or accept some trees first{/if}
</p>

<style>
  button {
    margin-top: 4px;
  }

  p {
    text-align: center;
  }
</style>
