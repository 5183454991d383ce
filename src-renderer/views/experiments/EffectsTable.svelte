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
  import DenseTable from './DenseTable.svelte';
  import Strip from './Strip.svelte';

  let { table, measure, width }: { table: Table; measure: MeasureKey; width: number } = $props();

  /** In pixels. Further measures get columns as far as there is room. */
  const WIDTHS = { fixed: 530, measure: 132 };

  const others = $derived(
    mainMeasures(table)
      .filter((key) => key !== measure)
      .slice(0, Math.max(width - WIDTHS.fixed, 0) / WIDTHS.measure),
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
  const groups = $derived(Map.groupBy(lines, ({ start }) => start));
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
    <DenseTable label="Effects">
      <thead>
        <tr>
          <th>Change</th>
          <th class="focus" colspan="2">{measureOf(measure).short}</th>
          <th><span class="unseen">On a common scale</span></th>
          {#each others as key (key)}<th class="other" colspan="2">
              {measureOf(key).short}
            </th>{/each}
        </tr>
      </thead>
      {#each groups as [start, ofStart] (start)}
        <tbody>
          {#if groups.size > 1}<tr class="group">
              <th scope="rowgroup" colspan={4 + 2 * others.length}>{start ?? 'Over all starts'}</th>
            </tr>{/if}
          {#each ofStart as { change, isDrawn, effects: [effect, ...rest] }, index (index)}
            <tr class={{ isInner: index > 0 }}>
              <th scope="row">{change}</th>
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
      {/each}
    </DenseTable>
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

  .other {
    text-align: center;
  }

  .isClear {
    font-weight: 600;
  }

  td.interval {
    padding-inline: 5px 4px;
    font-size: 11px;
  }
</style>
