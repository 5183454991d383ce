<!-- Whether the shown layer is really better than another, or only lucky in its sentences. -->
<script lang="ts">
  import type { Rival } from '../../../../src-shared/contract/comparison.ts';
  import { CHAIN_NAMES } from '../../../../src-shared/treebank/chains.ts';
  import { counted } from '../../../../src-shared/wording.ts';
  import { call } from '../../../client/api.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import type { TreeSession } from '../session.svelte.ts';

  let { session }: { session: TreeSession } = $props();

  const { view, layer } = $derived(session);
  const others = $derived(
    session.layers.filter(({ id }) => id !== view.layerId && id !== view.referenceId),
  );
  const baselines = $derived(session.bracketProtocol ? [] : CHAIN_NAMES);
  /** After retraining, the question is whether it helped. A layer's own corrections say little. */
  const usual = $derived.by(() => {
    const { base, run } = session;
    const independent = others.filter(({ id, kind }) => kind !== 'corrections' && id !== base?.id);
    const before = independent.find(({ runId }) => runId === run?.corrections?.baseRunId);
    return (before ?? independent.at(-1) ?? (baselines.length > 0 ? undefined : others.at(-1)))?.id;
  });
  let chosen = $state<Rival>();
  const rival: Rival = $derived(
    baselines.some((name) => name === chosen) || others.some(({ id }) => id === chosen)
      ? (chosen as Rival)
      : (usual ?? CHAIN_NAMES[0]),
  );
  const difference = new Loaded(
    () => (void session.revision, call('comparison.difference', { view, rival })),
  );

  const measure = $derived.by(() => {
    if (!session.bracketProtocol) return 'UAS';
    const isLabelled = others.find(({ id }) => id === rival)?.hasPhraseLabels;
    return isLabelled && session.bracketProtocol !== 'induction' ? 'Labelled F1' : 'Unlabelled F1';
  });
  const signed = (points: number) => `${points < 0 ? '−' : '+'}${Math.abs(points).toFixed(2)}`;
</script>

<div class="row callout">
  <label class="row">
    {measure} of {layer?.name} minus that of
    <select bind:value={() => rival, (value) => (chosen = value)}>
      {#each others as { id, name } (id)}<option value={id}>{name}</option>{/each}
      {#each baselines as name (name)}<option value={name}>the {name} baseline</option>{/each}
    </select>
  </label>
  {#if difference.isLoading}
    <span class="muted">Resampling…</span>
  {:else if difference.value}
    {const { points, low, high, sentences, resamples } = $derived(difference.value)}
    <strong>{signed(points)}</strong>
    <span class="verdict">
      95% interval {signed(low)} to {signed(high)}:
      {low > 0 ? 'reliably better' : high < 0 ? 'reliably worse' : 'chance could explain it'}.
    </span>
    <span class="help">
      Paired bootstrap: {counted(resamples, 'resample')} of {counted(sentences, 'sentence')}
    </span>
    {#if typeof rival === 'number'}
      <button
        class="link"
        onclick={() => (
          session.chooseLayers(view.layerId, rival),
          session.showOnly({ kind: 'differing' })
        )}
      >
        Where they differ
      </button>
    {/if}
  {:else}
    <span class="muted">{difference.error ?? 'No sentence can be scored in both.'}</span>
  {/if}
</div>

<style>
  div {
    flex-wrap: wrap;
    row-gap: 2px;
  }

  .verdict {
    flex: auto;
  }
</style>
