<script lang="ts">
  import type { ExperimentReport } from '../../../src-shared/contract/experiments.ts';
  import {
    formatSpread,
    formatValue,
    measureOf,
    type MeasureKey,
  } from '../../../src-shared/experiments/measures.ts';
  import {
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
  import { seriesOf } from '../../../src-shared/experiments/series.ts';
  import { extentOf } from '../../../src-shared/experiments/statistics.ts';
  import {
    ABSENT,
    describeSeeds,
    describeSummary,
    headOf,
    unitNote,
  } from '../../../src-shared/experiments/tables.ts';
  import { route } from '../../client/route.svelte.ts';
  import Icon from '../../components/Icon.svelte';
  import CellRuns from './CellRuns.svelte';
  import Strip from './Strip.svelte';
  import Swatch from './Swatch.svelte';

  interface Props {
    report: ExperimentReport;
    table: Table;
    /** Undefined until a run has finished. */
    measure?: MeasureKey;
    chosen: Row[];
  }

  let { report, table, measure, chosen }: Props = $props();

  const opened = $derived(route.number('cell'));
  const others = $derived(mainMeasures(table).filter((key) => key !== measure));
  const columns = $derived(table.factors.length + others.length + 6);
  const baselines = $derived(measure === 'uas' ? table.baselines : []);
  const rules = $derived(measure === 'gain' ? [0] : baselines.map(({ uas }) => uas));
  const pointsOf = (row: Row) =>
    measure ? seedValues(row, measure).filter((value) => value !== undefined) : [];
  const extent = $derived(extentOf([...rules, ...table.rows.flatMap(pointsOf)]));

  /** How many of its first levels it shares with the row above, which are not written again. */
  function repeated({ index, levels }: Row): number {
    const above = index - 1 === opened ? undefined : table.rows[index - 1]?.levels;
    return table.factors.findIndex(({ key }) => above?.[key] !== levels[key]);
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

<div class="frame">
  <table aria-label="Cells">
    <thead>
      <tr>
        <th><span class="unseen">Compare</span></th>
        {#each table.factors as { key, label } (key)}<th>{label}</th>{/each}
        <th class="number focus" colspan="2">{measure ? headOf(table, measure) : 'Result'}</th>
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
    <tbody>
      {#each seriesOf(table) as { row, color, symbol, dash } (row.index)}
        {const name = $derived(describeLevels(table.factors, row.levels))}
        {const summary = $derived(measure && summaryOf(row, measure))}
        {const trouble = $derived(troubleOf(row))}
        {const isOpen = $derived(row.index === opened)}
        {const same = $derived(repeated(row))}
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
          {#each table.factors as factor, column (factor.key)}
            <td class="level">
              <span class={{ unseen: column < same }}>
                {levelLabel(factor, row.levels) ?? ABSENT}
              </span>
            </td>
          {/each}
          <td class="number mean">
            {summary && measure ? formatValue(measure, summary.mean) : ABSENT}
          </td>
          <td class="help spread">
            {#if summary && measure}
              {summary.spread === undefined ? '' : `± ${formatSpread(measure, summary.spread)}`}
              {unitNote(table, row, measure)}
            {/if}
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
            <td class="number">{describeSummary(table, row, key, false)}</td>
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
            <td class="runs" colspan={columns}><CellRuns {report} {table} {row} /></td>
          </tr>
        {/if}
      {/each}
    </tbody>
    <tfoot>
      {#each baselines as { label, uas }, index (label)}
        <tr class={['muted', { isInner: index > 0 }]}>
          <th scope="row" colspan={table.factors.length + 1}>Baseline: {label.toLowerCase()}</th>
          <td class="number mean">{formatValue('uas', uas)}</td>
          <td></td>
          <td class="strip"><Strip {extent} {rules} mean={uas} /></td>
          <td colspan={others.length + 2}></td>
        </tr>
      {/each}
    </tfoot>
  </table>
</div>

<style>
  .frame {
    position: relative;
    overflow-x: auto;
  }

  table {
    width: 100%;
    border-bottom: 1px solid var(--line);
  }

  th,
  td {
    padding: 3px 8px;
    border-top: 1px solid var(--line);
    border-bottom: 0;
    white-space: nowrap;
  }

  thead th {
    border-top: 0;
    vertical-align: bottom;
    white-space: normal;
  }

  .isInner > * {
    border-top-color: transparent;
  }

  thead .link {
    padding: 0;
    color: inherit;
    text-align: end;
    white-space: normal;
  }

  .focus {
    color: var(--text);
    font-weight: 600;
    text-align: center;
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

  .choice {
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

  .mean {
    padding-inline-end: 0;
  }

  .cell .mean {
    font-weight: 600;
  }

  .spread {
    padding-inline-start: 4px;
  }

  .strip {
    position: relative;
    width: 100%;
    min-width: 90px;
  }

  .seeds div {
    display: flex;
    flex-wrap: wrap;
    gap: 0 8px;
    width: max-content;
    max-width: 200px;
  }

  .end {
    padding: 0 2px;
  }

  .end .row {
    gap: 4px;
    justify-content: end;
  }

  .end button {
    min-height: 24px;
  }

  .runs {
    padding: 4px 12px 10px 60px;
    background: var(--surface-sunken);
    white-space: normal;
  }
</style>
