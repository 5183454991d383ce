<!-- One plot for each metric of each phase of training. Those that matter most now come first. -->
<script lang="ts">
  import { dot, line } from '@observablehq/plot';
  import type { CurvePoint } from '../../../src-shared/contract/runs.ts';
  import { METRICS } from '../../../src-shared/metrics.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import Plot from '../../components/Plot.svelte';
  import { SERIES_COLORS } from '../../../src-shared/layout/palette.ts';

  let { points }: { points: CurvePoint[] } = $props();

  const LEADING = ['uas', 'f1', 'elbo', 'perplexity'];

  const curves = $derived([
    ...Map.groupBy(
      points.flatMap(({ phase, epoch, values }) =>
        Object.entries(values).map(([metric, value]) => ({ phase, metric, epoch, value })),
      ),
      ({ phase, metric }) => `${phase}: ${METRICS[metric]?.label ?? metric}`,
    ),
  ]);
  /** Of the latest phase. One that has none of the leading metrics shows what it has. */
  const leading = $derived.by(() => {
    const latest = curves.filter(([, [{ phase }]]) => phase === points.at(-1)?.phase);
    const named = LEADING.flatMap((name) => latest.filter(([, [{ metric }]]) => metric === name));
    return latest.length >= LEADING.length && named.length > 0 ? named : latest;
  });
  const others = $derived(curves.filter((curve) => !leading.includes(curve)));
  let showsAll = $state(false);
  const position = { x: 'epoch', y: 'value' };
  const [color] = SERIES_COLORS;
</script>

{#snippet plots(chosen: typeof curves)}
  <div>
    {#each chosen as [title, rows] (title)}
      <Plot
        {title}
        {rows}
        help={METRICS[rows[0].metric]?.help}
        options={{
          height: 160,
          marginLeft: 44,
          marginTop: 10,
          marginBottom: 34,
          x: {
            label: 'Passes over the training sentences',
            tickSize: 3,
            ticks: 5,
            labelArrow: false,
          },
          y: { label: null, grid: true, nice: true, ticks: 4, tickSize: 0, tickFormat: ',.4~r' },
          marks: [
            line(rows, { ...position, stroke: color, strokeWidth: 1.75, tip: 'x' }),
            dot(rows.slice(-1), { ...position, fill: color }),
          ],
        }}
      />
    {/each}
  </div>
{/snippet}

{#if leading.length > 0}{@render plots(leading)}{/if}
{#if others.length > 0}
  <details bind:open={showsAll}>
    <summary>{counted(others.length, 'more curve')}</summary>
    {#if showsAll}{@render plots(others)}{/if}
  </details>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(320px, 1fr));
    gap: 20px 32px;
  }

  details > div {
    margin-top: 14px;
  }
</style>
