<!-- One plot for each metric of each phase of training, growing while the run lasts. -->
<script lang="ts">
  import { dot, line } from '@observablehq/plot';
  import type { RunInfo } from '../../../src-shared/contract/runs.ts';
  import { METRICS } from '../../../src-shared/metrics.ts';
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import Plot from '../../components/Plot.svelte';
  import { SERIES_COLORS } from '../../components/plot-colors.ts';

  let { run }: { run: RunInfo } = $props();

  const REDRAW_MS = 250;

  // Points can come faster than they are worth drawing, so an event only asks for a reload.
  let reloads = $state(0);
  let timer: number | undefined;
  $effect(() =>
    workspace.subscribe((event) => {
      if (event.type !== 'curve' || event.runId !== run.id) return;
      timer ??= window.setTimeout(() => ([timer, reloads] = [undefined, reloads + 1]), REDRAW_MS);
    }),
  );
  const points = new Loaded(() => (void reloads, call('runs.curve', { runId: run.id })));

  const curves = $derived(
    Map.groupBy(
      (points.value ?? []).flatMap(({ phase, epoch, values }) =>
        Object.entries(values).map(([metric, value]) => ({ phase, metric, epoch, value })),
      ),
      ({ phase, metric }) => `${phase}: ${METRICS[metric]?.label ?? metric}`,
    ),
  );
  const position = { x: 'epoch', y: 'value' };
  const [color] = SERIES_COLORS;
</script>

{#if curves.size > 0}
  <div>
    {#each curves as [title, rows] (title)}
      <Plot
        {title}
        {rows}
        help={METRICS[rows[0].metric]?.help}
        options={{
          height: 160,
          marginLeft: 44,
          marginTop: 10,
          marginBottom: 34,
          x: { label: 'Passes over the corpus', tickSize: 3, ticks: 5, labelArrow: false },
          y: { label: null, grid: true, nice: true, ticks: 4, tickSize: 0 },
          marks: [
            line(rows, { ...position, stroke: color, strokeWidth: 1.75, tip: 'x' }),
            dot(rows.slice(-1), { ...position, fill: color }),
          ],
        }}
      />
    {/each}
  </div>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(320px, 1fr));
    gap: 20px 32px;
  }
</style>
