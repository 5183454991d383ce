<!-- Uploads the files that are dropped anywhere on its content. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { FileTicket } from '../../src-shared/contract/files.ts';
  import { upload } from '../client/files.ts';

  interface Props {
    label: string;
    onfiles(files: FileTicket[]): unknown;
    children: Snippet;
  }

  let { label, onfiles, children }: Props = $props();
  /** Entering a child fires before leaving its parent, so the two are counted. */
  let depth = $state(0);

  async function ondrop({ dataTransfer }: DragEvent) {
    depth = 0;
    if (dataTransfer?.files.length) await onfiles(await upload(dataTransfer.files));
  }
</script>

<div
  class="zone"
  role="presentation"
  ondragenter={() => depth++}
  ondragleave={() => depth--}
  {ondrop}
>
  {@render children()}
  {#if depth > 0}<p>{label}</p>{/if}
</div>

<style>
  .zone {
    position: relative;
    height: 100%;
  }

  p {
    position: absolute;
    inset: 12px;
    display: grid;
    place-content: center;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
    color: var(--accent);
    font-size: 17px;
    pointer-events: none;
  }
</style>
