<script lang="ts">
  import type { RunInfo } from '../../../src-shared/contract/runs.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import BracketScores from './BracketScores.svelte';
  import { partName } from './part-name.ts';
  import ScoreLink from './ScoreLink.svelte';

  let { run }: { run: RunInfo } = $props();

  const scores = $derived(
    run.layers.flatMap((layer) => layer.scores.map((score) => ({ layer, score }))),
  );
</script>

{#if scores.length > 0}
  <table class="scores">
    <caption class="help">
      UAS is the percentage of words that have the same head as in gold. Punctuation is left out;
      sentences of all lengths count. A baseline attaches each word to its neighbour.
    </caption>
    <thead>
      <tr>
        <th>Scored on</th>
        <th class="number">UAS</th>
        <th class="number">Next-word baseline</th>
        <th class="number">Previous-word baseline</th>
        <th class="number">Words</th>
      </tr>
    </thead>
    <tbody>
      {#each scores as { layer, score } (score)}
        {const split = $derived(score.split ?? undefined)}
        {const leftOut = $derived(score.leftOut.broken + score.leftOut.withoutTree)}
        <tr>
          <th scope="row">
            {partName({ corpusId: layer.corpusId, split })}
            {#if leftOut > 0}
              <span class="help">
                ({counted(leftOut, 'sentence')} without a sound tree left out)
              </span>
            {/if}
            {#if score.leftOut.corrected > 0}
              <span class="help">
                ({counted(score.leftOut.corrected, 'corrected sentence')} left out)
              </span>
            {/if}
          </th>
          <td class="number">
            <ScoreLink {layer} {split} score={score.uas} />
          </td>
          <td class="number muted">{score.baselines['next-word'].toFixed(1)}</td>
          <td class="number muted">{score.baselines['previous-word'].toFixed(1)}</td>
          <td class="number muted">{score.words.toLocaleString('en-US')}</td>
        </tr>
      {/each}
    </tbody>
  </table>
{:else if run.layers.some(({ isBeingScored }) => isBeingScored)}
  <p class="muted">The corpus has changed, so these trees are being scored again…</p>
{:else if run.layers.length > 0 && run.layers.every((layer) => layer.bracketScores.length === 0)}
  <p class="muted">There are no gold trees to score these against.</p>
{/if}

<BracketScores {run} />
