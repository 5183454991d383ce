<script lang="ts">
  import type { Figure } from '../../../../src-shared/layout/figure.ts';
  import type { Tone } from '../../../../src-shared/layout/scene.ts';
  import ToneLine from './ToneLine.svelte';

  let { figure }: { figure: Figure } = $props();

  const [shown, reference] = $derived(figure.layers);
  const meanings: [Tone, string][] = $derived([
    ['wrong', '× wrong'],
    ['reversed', '⇄ reversed'],
    ['missing', 'missed'],
    ['confirmed', '✓ fixed by you'],
    ['quiet', reference ? 'not scored' : 'punctuation'],
  ]);
  const arcs = $derived(figure.layers.flatMap((layer) => layer.arcs));
</script>

<p class="row help">
  {#each meanings.filter( ([tone]) => arcs.some((arc) => arc.tone === tone) ) as [tone, meaning] (tone)}
    <span class="row">
      <ToneLine {tone} />
      {meaning}
    </span>
  {/each}
  {#if shown.arcs.some(({ confidence }) => confidence !== null)}<span>
      % the model’s confidence
    </span>{/if}
</p>

<style>
  p {
    flex-wrap: wrap;
    gap: 0 14px;
  }

  span {
    gap: 5px;
  }
</style>
