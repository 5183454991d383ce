<script lang="ts">
  import type { RunInfo } from '../../../src-shared/contract/runs.ts';
  import { headlineOf } from '../../../src-shared/scoring/wording.ts';
  import { linkTo } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import { partName } from './part-name.ts';
  import RunStatus from './RunStatus.svelte';

  let { selected }: { selected: RunInfo } = $props();

  function headline({ layers }: RunInfo): string {
    const score = layers.length > 0 && headlineOf(layers[0]);
    return score ? `${score.name} ${score.value.toFixed(1)}${score.where}` : '';
  }
</script>

{#if workspace.runs.length > 1}
  <section class="stack">
    <h2>All runs</h2>
    <table>
      <thead>
        <tr>
          <th>Run</th>
          <th>Learned from</th>
          <th class="number">Seed</th>
          <th>Status</th>
          <th class="number">Score, without punctuation</th>
        </tr>
      </thead>
      <tbody>
        {#each workspace.runs as run (run.id)}
          <tr aria-current={run.id === selected.id}>
            <th scope="row"><a href={linkTo('train', { run: run.id })}>{run.name}</a></th>
            <td>{partName(run.train)}</td>
            <td class="number">{run.seed}</td>
            <td><RunStatus {run} /></td>
            <td class="number">{headline(run)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </section>
{/if}

<style>
  tr[aria-current='true'] {
    background: var(--accent-soft);
  }

  a {
    font-weight: 500;
    text-decoration: none;
  }
</style>
