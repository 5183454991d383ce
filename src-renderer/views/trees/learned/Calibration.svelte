<script lang="ts">
  import { dot, line } from '@observablehq/plot';
  import { call } from '../../../client/api.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import Plot from '../../../components/Plot.svelte';
  import { SERIES_COLORS } from '../../../../src-shared/layout/palette.ts';
  import { openFacet } from '../analysis/facets.ts';
  import type { TreeSession } from '../session.svelte.ts';

  let { session, layerId, goldId }: { session: TreeSession; layerId: number; goldId: number } =
    $props();

  const analysis = new Loaded(() =>
    call('comparison.analysis', { view: { ...session.view, layerId, referenceId: goldId } }),
  );
  const rounded = (share: number) => Number((100 * share).toFixed(1));
  const rows = $derived(
    (analysis.value?.breakdowns.confidence ?? []).map(({ name, words, correct, confidence }) => ({
      range: name,
      arcs: words,
      confidence: rounded(confidence),
      accuracy: rounded(correct / words),
    })),
  );
  const place = { x: 'confidence', y: 'accuracy' };
  const [color] = SERIES_COLORS;

  function open(name: string) {
    session.chooseLayers(layerId, goldId);
    openFacet(session, { dimension: 'confidence', name, outcome: 'wrong' }, `Confidence ${name}`);
  }
</script>

{#if rows.length > 0}
  <section>
    <h2>Can its confidence be trusted?</h2>
    <div>
      <Plot
        title="Confidence against accuracy"
        help="On the diagonal, an arc that gets 80% is right in 80% of cases. Below it, the model is too sure of itself. A dot’s area is its number of arcs."
        {rows}
        options={{
          height: 300,
          marginTop: 30,
          marginBottom: 36,
          x: { domain: [0, 100], label: 'Confidence (%)', labelArrow: false, grid: true, ticks: 5 },
          y: { domain: [0, 100], label: 'Right head (%)', labelArrow: false, grid: true, ticks: 5 },
          r: { range: [1.5, 12] },
          marks: [
            line(
              [
                [0, 0],
                [100, 100],
              ],
              { strokeOpacity: 0.4, strokeDasharray: '4 3', strokeWidth: 1 },
            ),
            line(rows, { ...place, stroke: color }),
            dot(rows, { ...place, r: 'arcs', fill: color }),
          ],
        }}
      />
      <table>
        <thead>
          <tr>
            <th>Confidence</th><th class="number">Arcs</th><th class="number">Right head</th><td
            ></td>
          </tr>
        </thead>
        <tbody>
          {#each rows as { range, arcs, accuracy } (range)}
            <tr>
              <th scope="row">{range}</th>
              <td class="number">{arcs.toLocaleString('en-US')}</td>
              <td class="number">{accuracy.toFixed(1)}%</td>
              <td class="number">
                <button class="link" onclick={() => open(range)}>See the errors</button>
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  </section>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(340px, 480px));
    gap: 16px 48px;
    align-items: end;
    margin-top: 10px;
  }
</style>
