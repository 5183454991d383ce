<script lang="ts">
  import type { RunInfo } from '../../../src-shared/contract/runs.ts';
  import { BRACKET_PROTOCOLS } from '../../../src-shared/scoring/parseval.ts';
  import { isOwnTraining, trainedOnWarning } from '../../../src-shared/scoring/wording.ts';
  import { partName } from './part-name.ts';
  import ScoreLink from './ScoreLink.svelte';

  let { run }: { run: RunInfo } = $props();

  const scores = $derived(
    run.layers.flatMap((layer) => layer.bracketScores.map((score) => ({ layer, score }))),
  );
  const protocols = $derived([...new Set(scores.map(({ score }) => score.protocol))]);
</script>

{#if scores.length > 0}
  <table class="scores">
    <caption class="help">
      F1 weighs the brackets that are right against those of gold, over the whole corpus and all
      lengths ({protocols.map((name) => BRACKET_PROTOCOLS[name]).join('. Or: ')}). The last three
      columns are the unlabelled F1 of binary trees.
    </caption>
    <thead>
      <tr>
        <th>Scored on</th>
        <th class="number">{protocols.includes('parseval') ? 'Labelled F1' : 'F1'}</th>
        <th class="number">Precision</th>
        <th class="number">Recall</th>
        {#if protocols.includes('parseval')}<th class="number">Unlabelled F1</th>{/if}
        <th class="number">Right branching</th>
        <th class="number">Left branching</th>
        <th class="number">Best binary</th>
      </tr>
    </thead>
    <tbody>
      {#each scores as { layer, score } (score)}
        {const split = $derived(score.split ?? undefined)}
        <tr>
          <th scope="row">
            {partName({ corpusId: layer.corpusId, split })}
            {#if isOwnTraining(score)}
              <span class="badge warning" title={trainedOnWarning(score)}>
                its own training sentences
              </span>
            {/if}
          </th>
          <td class="number">
            <ScoreLink {layer} {split} score={score.f1} />
          </td>
          <td class="number">{score.precision.toFixed(1)}</td>
          <td class="number">{score.recall.toFixed(1)}</td>
          {#if protocols.includes('parseval')}
            <td class="number">{score.unlabelled.f1.toFixed(1)}</td>
          {/if}
          {#each Object.entries(score.baselines) as [name, f1] (name)}
            <td class="number muted">{f1.toFixed(1)}</td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
{/if}
