<script lang="ts">
  import {
    contrastsOf,
    describeContrast,
    effectOf,
    excludesZero,
    isOnScale,
    type Effect,
  } from '../../../src-shared/experiments/effects.ts';
  import {
    formatChange,
    measureOf,
    type MeasureKey,
  } from '../../../src-shared/experiments/measures.ts';
  import { mainMeasures, type Table } from '../../../src-shared/experiments/rows.ts';
  import { extentOf } from '../../../src-shared/experiments/statistics.ts';
  import { ABSENT, describeInterval } from '../../../src-shared/experiments/tables.ts';
  import Strip from './Strip.svelte';

  let { table, measure }: { table: Table; measure: MeasureKey } = $props();

  const OTHER_COLUMNS = 4;

  const others = $derived(
    mainMeasures(table)
      .filter((key) => key !== measure)
      .slice(0, OTHER_COLUMNS),
  );
  const lines = $derived(
    contrastsOf(table.factors)
      .map((contrast, _, all) => ({
        isDrawn: isOnScale(contrast, all),
        change: describeContrast(contrast),
        start: contrast.start?.label,
        effects: [measure, ...others].map((key) => effectOf(table.cells, contrast, key)),
      }))
      .filter(({ effects }) => effects.some(Boolean)),
  );
  const hasStarts = $derived(lines.some(({ start }) => start));
  const extent = $derived(
    extentOf([
      0,
      ...lines.flatMap(({ isDrawn, effects: [effect] }) =>
        isDrawn && effect ? [...(effect.interval ?? []), ...effect.byCorpus] : [],
      ),
    ]),
  );
</script>

{#snippet figures(key: MeasureKey, effect: Effect | undefined)}
  <td class={['number', 'mean', effect && excludesZero(effect) ? 'isClear' : 'muted']}>
    {effect ? formatChange(key, effect.mean) : ABSENT}
  </td>
  <td class="help interval">{effect && describeInterval(key, effect)}</td>
{/snippet}

{#if lines.length > 0}
  <section class="stack" aria-label="Effects">
    <h2>The effect of each factor</h2>
    <div class="frame">
      <table>
        <thead>
          <tr>
            <th>Change</th>
            {#if hasStarts}<th>From the start</th>{/if}
            <th class="focus" colspan="3">{measureOf(measure).short}</th>
            {#each others as key (key)}<th colspan="2">{measureOf(key).short}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each lines as { change, start, isDrawn, effects: [effect, ...rest] }, index (index)}
            {const isInner = $derived(change === lines[index - 1]?.change)}
            <tr class={{ isInner }}>
              <th scope="row" colspan={hasStarts && !start ? 2 : 1}>
                <span class={{ unseen: isInner }}>{change}</span>
              </th>
              {#if start}<td>{start}</td>{/if}
              {@render figures(measure, effect)}
              <td class="strip">
                {#if isDrawn}<Strip
                    {extent}
                    rules={[0]}
                    mean={effect?.mean}
                    interval={effect?.interval}
                    points={effect && effect.byCorpus.length > 1 ? effect.byCorpus : []}
                    color={effect && excludesZero(effect) ? 'var(--accent)' : 'var(--text-muted)'}
                    isHollow={!effect || !excludesZero(effect)}
                  />{/if}
              </td>
              {#each others as key, column (key)}{@render figures(key, rest[column])}{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
    <p class="help">
      The mean change between runs that differ in this factor alone, with its 95% interval over
      seeds; in bold where that excludes 0. An interval needs two seeds, and holds for these corpora
      only.
      {#if table.rows[0].cells.length > 1}The ticks are the single corpora.{/if}
    </p>
  </section>
{/if}

<style>
  section {
    gap: 8px;
  }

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
  }

  .isInner > * {
    border-top-color: transparent;
  }

  .focus,
  .isClear {
    color: var(--text);
    font-weight: 600;
  }

  .mean {
    padding-inline-end: 0;
  }

  .interval {
    padding-inline: 5px 4px;
    font-size: 11px;
  }

  .strip {
    position: relative;
    width: 100%;
    min-width: 90px;
  }
</style>
