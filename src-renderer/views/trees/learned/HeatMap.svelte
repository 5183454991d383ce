<script lang="ts">
  import { cell, text, type RenderFunction } from '@observablehq/plot';
  import type { Preference } from '../../../../src-shared/scoring/preferences.ts';
  import Plot from '../../../components/Plot.svelte';
  import { SERIES_COLORS } from '../../../../src-shared/layout/palette.ts';

  interface Props {
    title: string;
    kind: 'attachment' | 'direction';
    counts: Preference[];
    tags: string[];
    /** A click on a cell. The root has no tag. */
    onopen?(head: string | null, dependent: string): void;
  }

  let { title, kind, counts, tags, onopen }: Props = $props();

  const ROOT_COLUMN = '(root)';
  /** A direction is shown for a pair that has this many arcs, and this share of its row. */
  const [FEWEST_ARCS, SMALLEST_SHARE] = [5, 0.02];
  const [GREEN, ORANGE, BLUE] = SERIES_COLORS;

  const isDirection = $derived(kind === 'direction');
  const heads = $derived(isDirection ? tags : [ROOT_COLUMN, ...tags]);
  const rows = $derived(
    [...Map.groupBy(counts, ({ dependent }) => dependent).values()].flatMap((own) => {
      const words = own.reduce((sum, { arcs }) => sum + arcs, 0);
      return own
        .filter(
          ({ arcs }) => !isDirection || (arcs >= FEWEST_ARCS && arcs >= SMALLEST_SHARE * words),
        )
        .map(({ head, dependent, arcs, headFirst }) => {
          const percent = isDirection ? (100 * headFirst) / arcs : (100 * arcs) / words;
          return {
            dependent,
            head: head ?? ROOT_COLUMN,
            arcs,
            percent: Number(percent.toFixed(1)),
          };
        });
    }),
  );
  type Row = (typeof rows)[number];
  const drawn = $derived(
    rows.filter(({ head, dependent }) => heads.includes(head) && tags.includes(dependent)),
  );
  const place = { x: 'head', y: 'dependent' };

  const clickable: RenderFunction = (indices, scales, values, dimensions, context, next) => {
    const group = next?.(indices, scales, values, dimensions, context) ?? null;
    if (!onopen || !group) return group;
    group.style.cursor = 'pointer';
    indices.forEach((index, child) => {
      const { head, dependent } = drawn[index];
      group.children[child].addEventListener('click', () =>
        onopen(head === ROOT_COLUMN ? null : head, dependent),
      );
    });
    return group;
  };
</script>

<Plot
  {title}
  {rows}
  options={{
    height: 52 + 20 * tags.length,
    marginTop: 46,
    marginLeft: 48,
    marginRight: 8,
    marginBottom: 4,
    padding: 0.06,
    x: { domain: heads, axis: 'top', label: null, tickRotate: -55, tickSize: 0 },
    y: { domain: tags, label: null, tickSize: 0 },
    opacity: { type: 'identity' },
    marks: [
      cell(
        heads.flatMap((head) => tags.map((dependent) => ({ head, dependent }))),
        { ...place, fill: 'currentColor', fillOpacity: 0.035 },
      ),
      cell(drawn, {
        ...place,
        fill: ({ percent }: Row) => (!isDirection ? GREEN : percent >= 50 ? BLUE : ORANGE),
        fillOpacity: ({ percent }: Row) =>
          0.72 * (isDirection ? 0.1 + Math.abs(percent - 50) / 56 : (percent / 100) ** 0.7),
        title: ({ head, dependent, arcs }: Row) => `${dependent} under ${head}: ${arcs} arcs`,
        render: clickable,
      }),
      text(
        drawn.filter(({ percent }) => isDirection || percent >= 5),
        {
          ...place,
          text: ({ percent }: Row) => Math.round(percent),
          fontSize: 9.5,
          pointerEvents: 'none',
        },
      ),
    ],
  }}
/>
