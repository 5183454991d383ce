<script lang="ts">
  import type { SampledSentence } from '../../../../src-shared/contract/insight.ts';
  import type { RunInfo } from '../../../../src-shared/contract/runs.ts';
  import { svgOf } from '../../../../src-shared/formats/svg.ts';
  import { dependencyScene } from '../../../../src-shared/layout/dependency-scene.ts';
  import { figureOf, USUAL_LOOK } from '../../../../src-shared/layout/figure.ts';
  import { estimateWidth } from '../../../../src-shared/layout/scene.ts';
  import { emptySentence, newWord } from '../../../../src-shared/treebank/sentence.ts';
  import { call } from '../../../client/api.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import { theme } from '../../../client/theme.svelte.ts';
  import Icon from '../../../components/Icon.svelte';

  let { run }: { run: RunInfo } = $props();

  let seed = $state(1);
  const runId = $derived(run.id);
  const samples = new Loaded(() => call('insight.samples', { runId, seed }));

  function pictureOf(sample: SampledSentence) {
    const words = sample.words.map(({ form, tag = '?' }) =>
      newWord(form ? { form, upos: tag } : { form: tag }),
    );
    const figure = figureOf(
      { ...emptySentence(), words },
      words.map(() => false),
      { name: '', tree: sample },
    );
    const svg = svgOf([dependencyScene(figure, USUAL_LOOK, estimateWidth)], theme.palette);
    return {
      src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
      alt: words.map(({ form }) => form).join(' '),
    };
  }
</script>

{#if samples.value}
  <section aria-label="Samples">
    <div class="row">
      <h2>Sentences that it makes up</h2>
      <button class="quiet" onclick={() => seed++}>
        <Icon name="refresh" size={13} />Draw others
      </button>
    </div>
    <p class="help">
      Drawn at random from the generative model, without the priors. The more they resemble your
      language, the more it has learned.
    </p>
    <div class="samples">
      {#each samples.value as sample, index (index)}
        {const { src, alt } = $derived(pictureOf(sample))}
        <img {src} {alt} />
      {:else}
        <p class="muted">Every sentence that it began grew too long to show.</p>
      {/each}
    </div>
  </section>
{:else if samples.error}
  <p class="callout danger">{samples.error}</p>
{/if}

<style>
  .samples {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 28px;
    align-items: end;
    margin-top: 8px;
  }

  img {
    max-width: 100%;
    zoom: 0.8;
  }
</style>
