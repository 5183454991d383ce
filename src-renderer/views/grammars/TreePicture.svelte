<script lang="ts">
  import { svgOf } from '../../../src-shared/formats/svg.ts';
  import type { Scene } from '../../../src-shared/layout/scene.ts';
  import { theme } from '../../client/theme.svelte.ts';

  let { scene, alt, zoom = 1 }: { scene: Scene; alt: string; zoom?: number } = $props();
  const svg = $derived(svgOf([scene], theme.palette));
</script>

<img src="data:image/svg+xml,{encodeURIComponent(svg)}" {alt} width={scene.width * zoom} />

<style>
  img {
    display: block;
  }
</style>
