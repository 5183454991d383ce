<!-- An Observable Plot as wide as its place, which exports as SVG and its data as CSV. -->
<script lang="ts">
  import { plot, type PlotOptions } from '@observablehq/plot';
  import { saveFile, saveTable } from '../client/files.ts';

  interface Props {
    title: string;
    help?: string;
    /** Leave legends and titles out: Plot would draw them outside the SVG. */
    options: PlotOptions;
    /** The plotted data, for the CSV. */
    rows: Record<string, string | number | null>[];
  }

  let { title, help, options, rows }: Props = $props();
  let width = $state(0);

  const draw = (style: Partial<CSSStyleDeclaration>) =>
    plot({ width, height: 200, ariaLabel: title, ...options, style });

  function show(place: HTMLElement) {
    if (width === 0) return;
    const figure = draw({ fontFamily: 'inherit', fontSize: '11px', overflow: 'visible' });
    figure.setAttribute('role', 'img');
    figure.style.setProperty('--plot-background', 'var(--surface)');
    place.replaceChildren(figure);
    // Plot labels its groups, which have no role that a label could name.
    for (const group of figure.querySelectorAll('[aria-label]'))
      group.removeAttribute('aria-label');
  }

  function saveSvg() {
    const figure = draw({ color: '#1d2320', background: 'white', fontSize: '11px' });
    return saveFile(`${title}.svg`, new XMLSerializer().serializeToString(figure));
  }

  const saveCsv = () => saveTable(title, rows);
</script>

<figure>
  <figcaption>
    <div class="row">
      <h3 class="grow">{title}</h3>
      <button class="link help" aria-label="Export {title} as SVG" onclick={saveSvg}>SVG</button>
      <button class="link help" aria-label="Export {title} as CSV" onclick={saveCsv}>CSV</button>
    </div>
    {#if help}<p class="help">{help}</p>{/if}
  </figcaption>
  <div bind:clientWidth={width} {@attach show}></div>
</figure>

<style>
  figure {
    display: flex;
    flex-direction: column;
    gap: 6px;
    justify-content: space-between;
    min-width: 0;
  }
</style>
