<!-- A series' line and mark, as the plots draw them. -->
<script lang="ts" module>
  const drawn = new Map<string, Element>();
</script>

<script lang="ts">
  import { plot } from '@observablehq/plot';
  import { swatch } from '../../../src-shared/experiments/plots.ts';
  import type { SeriesStyle } from '../../../src-shared/experiments/series.ts';

  let { color, symbol, dash }: SeriesStyle = $props();

  const key = $derived([color, symbol, dash].join());

  function show(place: HTMLElement) {
    const figure = drawn.get(key) ?? plot(swatch({ color, symbol, dash }));
    // Its style sheet would be copied with the table's text.
    figure.querySelector('style')?.remove();
    drawn.set(key, figure);
    place.replaceChildren(figure.cloneNode(true));
  }
</script>

<span aria-hidden="true" {@attach show}></span>

<style>
  span {
    display: inline-block;
    flex: none;
    width: 34px;
    height: 14px;
    line-height: 0;
  }

  span :global(svg) {
    --plot-background: var(--surface);
  }
</style>
