<script lang="ts">
  import { describeVote, GOLD_VOTED } from '../../../src-shared/consensus/wording.ts';
  import type { Consensus, CorpusInfo, LayerInfo } from '../../../src-shared/contract/corpora.ts';
  import { headlineOf } from '../../../src-shared/scoring/wording.ts';
  import { call, finished } from '../../client/api.ts';
  import { linkTo } from '../../client/route.svelte.ts';
  import Dialog from '../../components/Dialog.svelte';
  import Field from '../../components/Field.svelte';

  let { corpus, onclose }: { corpus: CorpusInfo; onclose(): void } = $props();

  let chosenIds = $state<number[]>([]);
  let name = $state('');
  let asBrackets = $state(false);
  let showsExperiments = $state(false);
  let made = $state.raw<Consensus>();
  let isReporting = $state(false);
  let isCounting = false;
  let jobId: number | undefined;

  const offered = $derived(
    corpus.layers.filter(({ isOfExperiment }) => showsExperiments || !isOfExperiment),
  );
  const chosen = $derived(offered.filter(({ id }) => chosenIds.includes(id)));
  const hasBrackets = $derived(chosen.some(({ structure }) => structure === 'bracket'));
  const withGold = $derived(chosen.some(holdsGold));

  function holdsGold(layer: LayerInfo): boolean {
    const base = corpus.layers.find(({ id }) => id === layer.baseLayerId) ?? layer;
    return base.kind === 'gold' || base.voters.some(({ isGold }) => isGold);
  }

  function scoreOf(layer: LayerInfo): string {
    const score = headlineOf(layer);
    return score ? `${score.name} ${score.value.toFixed(1)}${score.where}` : '';
  }

  async function vote() {
    const layerIds = chosen.map(({ id }) => id);
    const request = { part: { corpusId: corpus.id }, layerIds, name, asBrackets, withGold };
    const job = await call('layers.consensus', request);
    [jobId, isCounting] = [job.jobId, true];
    made = await finished(job).finally(() => (isCounting = false));
  }

  function leaveForm() {
    if (isCounting && jobId) void call('jobs.cancel', { jobId });
    if (made) isReporting = true;
    else onclose();
  }
</script>

{#if made && isReporting}
  <Dialog title="Made the layer {made.layer.name}" {onclose}>
    {#each describeVote(made) as line (line)}<p>{line}</p>{/each}
    <p class="row">
      <strong class="grow">{scoreOf(made.layer)}</strong>
      <a class="button primary" href={linkTo('trees', { corpus: corpus.id, layer: made.layer.id })}>
        See the trees
      </a>
    </p>
  </Dialog>
{:else}
  <Dialog
    title="Consensus of layers"
    width={520}
    action="Count the votes"
    disabled={chosen.length < 2}
    onsubmit={vote}
    onclose={leaveForm}
  >
    <p class="muted">
      Each layer votes for its own phrases or arcs, and the tree with the most votes goes into a new
      layer. Three or more unlike layers work best: two tie wherever they differ.
    </p>
    <div class="voters" role="group" aria-label="Layers that vote">
      {#each offered as layer (layer.id)}
        <label class="row">
          <input type="checkbox" value={layer.id} bind:group={chosenIds} />
          <span class="clip">{layer.name}</span>
          <span class="grow help">{layer.structure === 'bracket' ? 'brackets' : 'arcs'}</span>
          <span class="help">{scoreOf(layer)}</span>
        </label>
      {/each}
    </div>
    {#if corpus.layers.some(({ isOfExperiment }) => isOfExperiment)}
      <label class="row">
        <input type="checkbox" bind:checked={showsExperiments} />Show the layers of experiments
      </label>
    {/if}
    {#if chosen.some(({ structure }) => structure === 'dependency')}
      {#if hasBrackets}
        <p class="help">The result is brackets. Arcs vote for each word with all below it.</p>
      {:else}
        <label class="row">
          <input type="checkbox" bind:checked={asBrackets} />Make brackets instead of arcs
        </label>
      {/if}
    {/if}
    {#if withGold}<p class="callout warning">{GOLD_VOTED.replace('voted', 'votes')}</p>{/if}
    <Field label="Name of the new layer">
      {#snippet children(control)}
        <input
          {...control}
          placeholder={withGold ? 'consensus-with-gold' : 'consensus'}
          bind:value={name}
        />
      {/snippet}
    </Field>
  </Dialog>
{/if}

<style>
  .voters {
    max-height: 40vh;
    overflow: auto;
    border-top: 1px solid var(--line);
  }

  .voters label {
    min-height: 31px;
    padding-inline: 2px;
    border-bottom: 1px solid var(--line);
  }
</style>
