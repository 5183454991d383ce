<!-- Uploads dropped files and, of a dropped folder, the files that make its corpus. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { FileTicket } from '../../../src-shared/contract/files.ts';
  import { UserError } from '../../../src-shared/errors.ts';
  import { corpusFilesAmong } from '../../../src-shared/formats/file-names.ts';
  import { upload } from '../../client/files.ts';

  interface Props {
    onfiles(files: FileTicket[], folder?: string): void;
    children: Snippet;
  }

  let { onfiles, children }: Props = $props();
  /** Entering a child fires before leaving its parent, so the two are counted. */
  let depth = $state(0);

  async function filesIn(folder: FileSystemDirectoryEntry): Promise<File[]> {
    const reader = folder.createReader();
    const entries: FileSystemEntry[] = [];
    for (let before = -1; entries.length > before;) {
      before = entries.length;
      entries.push(
        ...(await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends))),
      );
    }
    const files = entries.filter((entry): entry is FileSystemFileEntry => entry.isFile);
    const names = corpusFilesAmong(files.map(({ name }) => name));
    if (names.length === 0)
      throw new UserError(`${folder.name} holds no corpus files. Drop the files themselves.`);
    const chosen = names.flatMap((name) => files.filter((entry) => entry.name === name));
    return Promise.all(chosen.map((entry) => new Promise<File>((...ends) => entry.file(...ends))));
  }

  async function ondrop({ dataTransfer }: DragEvent) {
    depth = 0;
    // The items are gone after the first await.
    const dropped = [...(dataTransfer?.items ?? [])].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : item.getAsFile();
    });
    const files = await Promise.all(
      dropped.map((each) => (each && 'isDirectory' in each ? filesIn(each) : each ? [each] : [])),
    );
    onfiles(
      await upload(files.flat()),
      dropped.find((each) => each && 'isDirectory' in each)?.name,
    );
  }
</script>

<div role="presentation" ondragenter={() => depth++} ondragleave={() => depth--} {ondrop}>
  {@render children()}
  {#if depth > 0}<p>Drop to import</p>{/if}
</div>

<style>
  div {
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
