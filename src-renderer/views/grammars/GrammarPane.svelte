<!-- A grammar of the shelf in its editor, with the buttons that save, restore and close it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { GrammarFile } from '../../../src-shared/contract/grammars.ts';
  import { askToConfirm } from '../../client/confirm.svelte.ts';
  import { saveFile } from '../../client/files.ts';
  import IconButton from '../../components/IconButton.svelte';
  import GrammarText from './GrammarText.svelte';
  import { shelf } from './shelf.svelte.ts';

  interface Props {
    key: string;
    file: GrammarFile;
    extension: string;
    status?: string;
    /** A line of help. */
    children: Snippet;
  }

  let { key, file, extension, status, children }: Props = $props();

  const text = $derived(shelf.drafts[key]?.text ?? file.text);
  let editor: GrammarText;

  export const showLine = (line: number) => editor.showLine(line);

  async function revert() {
    const message = `“${file.title}” goes back to how it was before you edited it.`;
    if (await askToConfirm({ title: 'Discard your changes?', message, action: 'Discard' })) {
      shelf.change(key, { text: null });
    }
  }

  async function close() {
    const message = `Your changes to “${file.title}” are kept only here.`;
    const question = { title: 'Close it, and discard your changes?', message, action: 'Close' };
    if (text === file.text || (await askToConfirm(question))) {
      shelf.change(key, { file: null, text: null, sentence: null });
    }
  }

  function save() {
    const name = file.title.replace(/\.(pcfg|dop|sem|txt)(\.gz)?$/, '');
    void saveFile(`${name}.${extension}`, text);
  }
</script>

<section aria-label="Grammar">
  <GrammarText bind:this={editor} {text} onedit={(edited) => shelf.change(key, { text: edited })} />
  <footer>
    <div class="row">
      <strong class="grow">{status}</strong>
      {#if text !== file.text}
        <IconButton icon="revert" label="Discard your changes" onclick={revert} />
      {/if}
      <IconButton icon="download" label="Save the grammar" onclick={save} />
      {#if shelf.drafts[key]?.file}
        <IconButton icon="close" label="Close the grammar" onclick={close} />
      {/if}
    </div>
    <p class="help">{@render children()}</p>
  </footer>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    grid-area: grammar;
    min-height: 0;
    border-inline-end: 1px solid var(--line);
  }

  footer {
    margin-top: 6px;
    padding: 4px 8px 12px 12px;
    border-top: 1px solid var(--line);
  }

  strong {
    font-weight: 600;
  }
</style>
