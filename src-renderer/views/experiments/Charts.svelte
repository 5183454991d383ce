<!-- Overlaid curves, and the measure against speed and perplexity: one row of plots for each start. -->
<script lang="ts">
  import type {
    Cell,
    CurveName,
    ExperimentReport,
  } from '../../../src-shared/contract/experiments.ts';
  import type { MeasureKey } from '../../../src-shared/experiments/measures.ts';
  import {
    curveChart,
    curveTitle,
    defaultCurve,
    scatterCharts,
  } from '../../../src-shared/experiments/plots.ts';
  import type { Row, Table } from '../../../src-shared/experiments/rows.ts';
  import { legendOf, panelsOf } from '../../../src-shared/experiments/series.ts';
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import Plot from '../../components/Plot.svelte';
  import Swatch from './Swatch.svelte';

  interface Props {
    report: ExperimentReport;
    table: Table;
    measure?: MeasureKey;
    chosen: Row[];
  }

  let { report, table, measure, chosen }: Props = $props();

  const keyOf = ({ phase, metric }: CurveName) => `${phase}: ${metric}`;
  let wanted = $state<string>();
  const name = $derived(
    report.curves.find((curve) => keyOf(curve) === wanted) ??
      defaultCurve(report.curves, measure ? [measure, ...table.measures] : []),
  );
  const curves = new Loaded(async () => {
    const [experimentId, asked] = [report.id, name];
    return (
      asked && { name: asked, cells: await call('experiments.curves', { experimentId, ...asked }) }
    );
  });

  /** The plots take longest, and lie below the tables, which therefore reach the screen first. */
  const settled = new Loaded(async () => {
    const inputs = { cells: report.cells, table, measure, chosen, drawn: curves.value };
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return inputs;
  });

  const panels = $derived.by(() => {
    if (!settled.value) return [];
    const { cells, table, measure, chosen, drawn } = settled.value;
    const curvesOf = (cell: Cell) => drawn?.cells[cells.indexOf(cell)] ?? [];
    return panelsOf(table)
      .map((panel) => ({
        title: panel.title,
        charts: [
          drawn && curveChart(panel, drawn.name, curvesOf, chosen),
          ...(measure ? scatterCharts(table, panel, measure, chosen) : []),
        ].filter((chart) => chart !== undefined),
      }))
      .filter(({ charts }) => charts.length > 0);
  });
</script>

{#if panels.length > 0}
  <section class="stack" aria-label="Curves and trade-offs">
    <div class="row">
      <h2 class="grow">Curves and trade-offs</h2>
      {#if name}
        <select aria-label="Curve" bind:value={() => keyOf(name), (key) => (wanted = key)}>
          {#each Map.groupBy(report.curves, ({ phase }) => phase) as [phase, names] (phase)}
            <optgroup label={phase}>
              {#each names as curve (curve.metric)}
                <option value={keyOf(curve)}>{curveTitle(curve)}</option>
              {/each}
            </optgroup>
          {/each}
        </select>
      {/if}
    </div>
    <ul class="help">
      {#each legendOf(table) as { label, color, symbol, dash } (label)}
        <li class="row"><Swatch {color} {symbol} {dash} />{label}</li>
      {/each}
    </ul>
    {#each panels as { title, charts } (title)}
      {#if title}<h3 class="muted">{title}</h3>{/if}
      <div class="plots">
        {#each charts as chart, column (column)}<Plot {...chart} />{/each}
      </div>
    {/each}
    <p class="help">
      Lines and large marks are means. Bands reach from the lowest seed to the highest, and small
      marks are single seeds. Speeds compare best on a machine that does nothing else.
    </p>
  </section>
{/if}

<style>
  section {
    gap: 8px;
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(max(260px, 30%), 1fr));
    gap: 2px 28px;
    margin: 0;
    padding: 0;
  }

  li {
    gap: 6px;
  }

  h3 {
    margin-top: 8px;
    padding-top: 8px;
    border-top: 1px solid var(--line);
    font-size: 11px;
    letter-spacing: 0.04em;
    text-transform: uppercase;
  }

  .plots {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(max(260px, 30%), 1fr));
    gap: 16px 28px;
  }
</style>
