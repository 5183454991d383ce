<script lang="ts">
  import { DEFAULT_SEEDS } from '../../../src-shared/contract/experiments.ts';
  import {
    HYPOTHESES,
    hypothesisGrid,
    type HypothesisName,
  } from '../../../src-shared/experiments/hypotheses.ts';
  import { describePreview } from '../../../src-shared/experiments/time-estimate.ts';
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import Icon from '../../components/Icon.svelte';
  import { startExperiment, type Compose, type CorpusPair } from './draft.ts';

  let { name, pair, compose }: { name: HypothesisName; pair: CorpusPair; compose: Compose } =
    $props();

  const plan = $derived({
    ...hypothesisGrid(name),
    set: {},
    seeds: DEFAULT_SEEDS,
    corpora: [pair],
  });
  const preview = new Loaded(() => call('experiments.preview', { plan }));
</script>

<article class="card stack" aria-label="Hypothesis {name}">
  <h3 class="row"><span class="letter">{name}</span>{HYPOTHESES[name].title}</h3>
  <p class="grow">{HYPOTHESES[name].claim}</p>
  <p class="help">{preview.value ? describePreview(preview.value) : (preview.error ?? '…')}</p>
  <div class="row">
    <button onclick={() => startExperiment(plan)}><Icon name="play" size={13} />Run</button>
    <button class="quiet" onclick={() => compose(plan)}>Adjust…</button>
  </div>
</article>

<style>
  article {
    gap: 8px;
  }

  .letter {
    flex: none;
    width: 22px;
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
    line-height: 22px;
    text-align: center;
  }
</style>
