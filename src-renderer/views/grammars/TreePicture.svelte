<script lang="ts">
  import { svgOf } from '../../../src-shared/formats/svg.ts';
  import type { Scene } from '../../../src-shared/layout/scene.ts';
  import { theme } from '../../client/theme.svelte.ts';

  let { scene, alt, zoom = 1 }: { scene: Scene; alt: string; zoom?: number } = $props();
  const SMALLEST_LEGIBLE = 0.75;
  const svg = $derived(svgOf([scene], theme.palette));
</script>

<img
  src="data:image/svg+xml,{encodeURIComponent(svg)}"
  {alt}
  width={scene.width * zoom}
  style:min-width="{scene.width * SMALLEST_LEGIBLE}px"
/>

<style>
  img {
    display: block;
    max-width: 100%;
  }
</style>
