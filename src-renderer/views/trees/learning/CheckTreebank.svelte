<script lang="ts">
  import { counted } from '../../../../src-shared/wording.ts';
  import { call, finished } from '../../../client/api.ts';
  import { notices } from '../../../client/notices.svelte.ts';
  import { route } from '../../../client/route.svelte.ts';
  import { workspace } from '../../../client/workspace.svelte.ts';
  import Icon from '../../../components/Icon.svelte';
  import type { TreeSession } from '../session.svelte.ts';

  let { session }: { session: TreeSession } = $props();

  const { open, all } = $derived(session.learning?.suspects ?? { open: 0, all: 0 });
  let jobId = $state<number>();
  const job = $derived(workspace.job(jobId));

  async function check(layerId: number) {
    const started = await call('learning.check', { layerId });
    jobId = started.jobId;
    const { suspects, sentences } = await finished(started);
    notices.tell(`${counted(suspects, 'suspect arc')} in ${counted(sentences, 'tree')}`);
    const isStillHere =
      route.view === 'trees' && session.base?.id === layerId && session.tab === 'sentences';
    if (suspects > 0 && isStillHere) session.showKind('suspect');
  }
</script>

{#if all > 0}
  <button
    class="quiet"
    aria-pressed={session.listing.kind === 'suspect'}
    onclick={() => session.toggleKind('suspect')}
  >
    <Icon name="warning" size={14} />Suspect arcs<span class="grow"></span>
    <span class="help clip">{open.toLocaleString('en-US')} open</span>
  </button>
{/if}
<button
  class="quiet"
  disabled={job !== undefined}
  title="A model learns this treebank’s habits, and lists the arcs that break them"
  onclick={() => session.base && check(session.base.id)}
>
  <Icon name="inspect" size={14} />Check this treebank{all > 0 ? ' again' : ''}
  {#if job}<span class="grow"></span>{Math.round(100 * job.fraction)}%{/if}
</button>
