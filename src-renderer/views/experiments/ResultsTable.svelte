<script lang="ts">
  import type { ExperimentReport } from '../../../src-shared/contract/experiments.ts';
  import {
    formatSpread,
    formatValue,
    measureOf,
    type MeasureKey,
  } from '../../../src-shared/experiments/measures.ts';
  import {
    baselinesOf,
    describeLevels,
    levelLabel,
    mainMeasures,
    runsOf,
    seedValues,
    summaryOf,
    troubleOf,
    type Row,
    type Table,
  } from '../../../src-shared/experiments/rows.ts';
  import { panelsOf, startFactor, type Series } from '../../../src-shared/experiments/series.ts';
  import { extentOf } from '../../../src-shared/experiments/statistics.ts';
  import { ABSENT, describeSeeds, headOf } from '../../../src-shared/experiments/tables.ts';
  import { route } from '../../client/route.svelte.ts';
  import Icon from '../../components/Icon.svelte';
  import CellRuns from './CellRuns.svelte';
  import DenseTable from './DenseTable.svelte';
  import Strip from './Strip.svelte';
  import Swatch from './Swatch.svelte';

  interface Props {
    report: ExperimentReport;
    table: Table;
    /** Undefined until a run has finished. */
    measure?: MeasureKey;
    chosen: Row[];
    /** In pixels. Further measures get columns as far as it has room. */
    width: number;
  }

  let { report, table, measure, chosen, width }: Props = $props();

  const WIDTHS = { fixed: 520, factor: 100, measure: 74 };

  const opened = $derived(route.number('cell'));
  const factors = $derived(table.factors.filter((factor) => factor !== startFactor(table)));
  const room = $derived((width - WIDTHS.fixed - WIDTHS.factor * factors.length) / WIDTHS.measure);
  const others = $derived(
    mainMeasures(table)
      .filter((key) => key !== measure)
      .slice(0, Math.max(room, 0)),
  );
  const columns = $derived(factors.length + others.length + 6);
  const baselines = $derived(baselinesOf(table, measure));
  const rules = $derived(measure === 'gain' ? [0] : baselines.map(({ value }) => value));
  const pointsOf = (row: Row) =>
    measure ? seedValues(row, measure).filter((value) => value !== undefined) : [];
  const extent = $derived(extentOf([...rules, ...table.rows.flatMap(pointsOf)]));

  /** How many of its first levels it shares with the row above, which are not written again. */
  function repeated({ levels }: Row, above: Series | undefined): number {
    if (!above || above.row.index === opened) return 0;
    return factors.findIndex(({ key }) => above.row.levels[key] !== levels[key]);
  }

  function meanOf(row: Row, key: MeasureKey | undefined): string {
    const summary = key && summaryOf(row, key);
    return summary ? formatValue(key, summary.mean) : ABSENT;
  }

  function toggleChosen(row: Row) {
    const rows = chosen.includes(row)
      ? chosen.filter((other) => other !== row)
      : [...chosen.slice(-1), row];
    route.update({ compare: rows.map(({ index }) => index).join() || undefined });
  }

  const toggleOpen = ({ index }: Row) =>
    route.update({ cell: index === opened ? undefined : index });

  function openOnClick({ target }: MouseEvent, row: Row) {
    const isControl = (target as Element).closest('button, label');
    if (!isControl && getSelection()?.isCollapsed) toggleOpen(row);
  }
</script>

<DenseTable label="Cells">
  <thead>
    <tr>
      <th><span class="unseen">Compare</span></th>
      {#each factors as { key, label } (key)}<th class="level">{label}</th>{/each}
      <th class="focus" colspan="2">{measure ? headOf(table, measure) : 'Result'}</th>
      <th><span class="unseen">On a common scale</span></th>
      <th>Each seed</th>
      {#each others as key (key)}
        <th class="number">
          <button
            class="link"
            title="{measureOf(key).label}: {measureOf(key).help}"
            onclick={() => route.update({ measure: key })}
          >
            {headOf(table, key)}
          </button>
        </th>
      {/each}
      <th><span class="unseen">Runs</span></th>
    </tr>
  </thead>
  {#each panelsOf(table) as { title, series } (title)}
    <tbody>
      {#if title}<tr class="group"><th scope="rowgroup" colspan={columns}>{title}</th></tr>{/if}
      {#each series as { row, color, symbol, dash }, at (row.index)}
        {const name = $derived(describeLevels(table.factors, row.levels))}
        {const summary = $derived(measure && summaryOf(row, measure))}
        {const trouble = $derived(troubleOf(row))}
        {const isOpen = $derived(row.index === opened)}
        {const same = $derived(repeated(row, series[at - 1]))}
        <tr
          class={['cell', { isChosen: chosen.includes(row), isInner: same > 0 }]}
          onclick={(event) => openOnClick(event, row)}
        >
          <td class="choice">
            <label class="row">
              <input
                type="checkbox"
                aria-label="Compare {name}"
                checked={chosen.includes(row)}
                onchange={() => toggleChosen(row)}
              />
              <Swatch {color} {symbol} {dash} />
            </label>
          </td>
          {#each factors as factor, column (factor.key)}
            <td class="level">
              <span class={{ unseen: column < same }}>
                {levelLabel(factor, row.levels) ?? ABSENT}
              </span>
            </td>
          {/each}
          <td class="number mean">
            {meanOf(row, measure)}
          </td>
          <td class="help spread">
            {#if measure && summary?.spread !== undefined}± {formatSpread(
                measure,
                summary.spread,
              )}{/if}
          </td>
          <td class="strip">
            <Strip
              {extent}
              {rules}
              {color}
              mean={summary?.mean}
              points={pointsOf(row)}
              isHollow={dash !== 'none'}
            />
          </td>
          <td class="help seeds">
            <div>
              {#each measure ? describeSeeds(row, measure) : [] as text, seed (seed)}
                <span title="Seed {seed + 1}">{text}</span>
              {/each}
            </div>
          </td>
          {#each others as key (key)}
            <td class="number">{meanOf(row, key)}</td>
          {/each}
          <td class="end">
            <div class="row">
              {#if trouble.failed}<span class="badge danger">{trouble.failed}</span>{/if}
              {#if trouble.collapsed}<span class="badge warning">{trouble.collapsed}</span>{/if}
              {#if runsOf(row).some(({ jobId }) => jobId)}
                <span class="badge good">running</span>
              {/if}
              <button
                class="quiet"
                aria-label="Runs of {name}"
                aria-expanded={isOpen}
                onclick={() => toggleOpen(row)}
              >
                <Icon name={isOpen ? 'up' : 'down'} size={14} />
              </button>
            </div>
          </td>
        </tr>
        {#if isOpen}
          <tr>
            <td class="runs" colspan={columns}>
              <CellRuns {report} {row} measures={measure ? [measure, ...others] : []} />
            </td>
          </tr>
        {/if}
      {/each}
    </tbody>
  {/each}
  <tfoot>
    {#each baselines as { label, measure, value }, index (label)}
      <tr class={['muted', { isInner: index > 0 }]}>
        <th scope="row" colspan={factors.length + 1}>Baseline: {label.toLowerCase()}</th>
        <td class="number mean">{formatValue(measure, value)}</td>
        <td></td>
        <td class="strip"><Strip {extent} {rules} mean={value} /></td>
        <td colspan={others.length + 2}></td>
      </tr>
    {/each}
  </tfoot>
</DenseTable>

<style>
  thead .link {
    padding: 0;
    color: inherit;
    text-align: end;
    white-space: normal;
  }

  .cell {
    cursor: pointer;

    &:hover {
      background: var(--surface-sunken);
    }

    &.isChosen {
      background: var(--accent-soft);
    }
  }

  td.choice {
    width: 0;
    padding-inline: 4px 2px;
  }

  label {
    cursor: pointer;
  }

  .level {
    max-width: 200px;
    overflow: hidden;
    text-overflow: ellipsis;
  }

  .cell .mean {
    font-weight: 600;
  }

  td.spread {
    padding-inline-start: 4px;
  }

  .seeds div {
    display: flex;
    flex-wrap: wrap;
    gap: 0 8px;
    width: max-content;
    max-width: 200px;
  }

  td.end {
    padding: 0 2px;
  }

  .end .row {
    gap: 4px;
    justify-content: end;
  }

  .end button {
    min-height: 24px;
  }

  td.runs {
    padding: 4px 8px 10px 24px;
    background: var(--surface-sunken);
    white-space: normal;
  }
</style>
