<!-- The chart as textbooks draw it: a row for each first word, and a column for each last. -->
<script lang="ts">
  import {
    LONGEST_CHARTED,
    type ChartEntry,
    type ChartResult,
  } from '../../../src-shared/contract/grammars.ts';
  import { probabilityText, shareText } from '../../../src-shared/grammar/probability-text.ts';
  import Segmented from '../../components/Segmented.svelte';
  import { constituentsOf, spanKey } from './picture.ts';

  let { result, rank }: { result: ChartResult; rank: number } = $props();

  const FIGURES = { sum: 'Sum', best: 'Best', posterior: 'Posterior' };
  const MEANINGS = {
    sum: 'The probability of the words, given the symbol.',
    best: 'The probability of the symbol’s likeliest tree.',
    posterior: 'How likely the sentence is to have this constituent.',
  };
  let figure = $state<keyof typeof FIGURES>('sum');

  const { words } = $derived(result);
  const parse = $derived(result.parses.at(rank));
  const used = $derived(parse && constituentsOf(parse.structure));
  const cells = $derived(new Map(result.cells?.map((cell) => [`${cell.start} ${cell.end}`, cell])));

  function figureOf({ logSum, logBest, posterior }: ChartEntry): string {
    if (figure === 'posterior') return posterior > 0 ? shareText(posterior) : '0';
    return probabilityText(figure === 'sum' ? logSum : logBest, 4);
  }
</script>

<section aria-label="Chart" style:flex-basis="{Math.max(420, 88 * words.length)}px">
  <div class="row">
    <div class="grow">
      <h2>Chart</h2>
      <p class="help">{MEANINGS[figure]}</p>
    </div>
    <Segmented label="Figure in the chart" choices={FIGURES} bind:value={figure} />
  </div>
  {#if result.cells}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <div class="scroller" tabindex="0">
      <table>
        <thead>
          <tr>
            {#each words as word, index (index)}<th scope="col" dir="auto">{word}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each words.keys() as start (start)}
            <tr>
              {#if start > 0}
                <th scope="row" colspan={start} class="muted"><bdi>{words[start]}</bdi></th>
              {/if}
              {#each words.slice(start).keys() as offset (offset)}
                {const end = $derived(start + offset + 1)}
                {const cell = $derived(cells.get(`${start} ${end}`))}
                <td class={{ empty: !cell }} title={words.slice(start, end).join(' ')}>
                  {#each cell?.entries ?? [] as entry (entry.symbol)}
                    <p
                      class={{
                        used: used?.has(spanKey(entry.symbol, start, end)),
                        idle: parse && entry.posterior === 0,
                      }}
                    >
                      <span>{entry.symbol}</span>
                      <span>{figureOf(entry)}</span>
                    </p>
                  {/each}
                  {#if cell?.others}<p class="muted">{cell.others} more</p>{/if}
                </td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
    <p class="help">
      A cell spans from its row’s word to its column’s.
      {#if parse}<b>Bold</b> entries are in parse {rank + 1}, and <i>slanted</i> ones in no parse.{/if}
    </p>
  {:else}
    <p class="callout">The chart is drawn for sentences of up to {LONGEST_CHARTED} words.</p>
  {/if}
</section>

<style>
  section {
    flex-grow: 1;
    min-width: 0;
  }

  .scroller {
    max-height: 80vh;
    margin: 8px 0 6px;
    overflow: auto;
  }

  table {
    width: 100%;
  }

  thead th {
    position: sticky;
    top: 0;
    padding: 2px 6px;
    background: var(--surface);
    color: var(--text);
    font-size: 13px;
    text-align: center;
  }

  tbody th {
    padding: 3px 8px;
    border: 0;
    text-align: end;
    vertical-align: top;
  }

  td {
    min-width: 72px;
    height: 30px;
    padding: 2px;
    border: 1px solid var(--line);
    vertical-align: top;
  }

  .empty {
    background: var(--surface-sunken);
  }

  td p {
    display: flex;
    gap: 8px;
    justify-content: space-between;
    padding: 1px 4px;
    border-radius: 3px;
    font-size: var(--text-small);
    white-space: nowrap;
  }

  .used {
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 600;
  }

  .idle {
    color: var(--text-muted);
    font-style: italic;
  }
</style>
