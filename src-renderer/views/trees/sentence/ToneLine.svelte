<!-- A legend's sample of a line. -->
<script lang="ts">
  import { DASHES, PALETTES } from '../../../../src-shared/layout/palette.ts';
  import type { Tone } from '../../../../src-shared/layout/scene.ts';

  let { tone }: { tone: Tone } = $props();
</script>

<svg
  width="20"
  height="4"
  aria-hidden="true"
  style:stroke="light-dark({PALETTES.light[tone]}, {PALETTES.dark[tone]})"
>
  <path d="M0 2h20" stroke-width="1.6" stroke-dasharray={DASHES[tone]?.join()} />
</svg>
