<!-- A grammar's text: an editor or, for a very long one, a list to search. -->
<script lang="ts">
  import { counted } from '../../../src-shared/wording.ts';
  import { LONGEST_EDITED } from './shelf.svelte.ts';

  let { text, onedit }: { text: string; onedit(text: string): void } = $props();

  const MOST_LISTED = 300;
  // Decided once, so that a long paste cannot take the editor away.
  // svelte-ignore state_referenced_locally
  const isListed = text.length > LONGEST_EDITED;
  let query = $state('');
  let editor = $state<HTMLTextAreaElement>();
  let scrolled = $state(0);

  const lines = $derived(text.split('\n'));
  const found = $derived(lines.filter((line) => line && line.includes(query)));

  export function showLine(line: number) {
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    query = lines[line - 1];
    editor?.setSelectionRange(start, start + query.length);
    editor?.focus();
  }
</script>

{#if isListed}
  <div class="stack listing">
    <input type="search" aria-label="Find rules" placeholder="Find rules" bind:value={query} />
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <pre tabindex="0">{found.slice(0, MOST_LISTED).join('\n')}</pre>
    <p class="help">
      {found.length > MOST_LISTED ? `The first ${MOST_LISTED} of` : ''}
      {counted(found.length, 'line')}. To edit so long a grammar, save it as a file.
    </p>
  </div>
{:else}
  <div class="editor">
    <pre aria-hidden="true" style:translate="0 {-scrolled}px">{lines
        .map((_line, index) => index + 1)
        .join('\n')}</pre>
    <textarea
      bind:this={editor}
      aria-label="Rules"
      spellcheck="false"
      autocapitalize="off"
      value={text}
      oninput={({ currentTarget }) => onedit(currentTarget.value)}
      onscroll={({ currentTarget }) => (scrolled = currentTarget.scrollTop)}></textarea>
  </div>
{/if}

<style>
  .listing,
  .editor {
    flex: 1;
    min-height: 0;
  }

  .listing {
    gap: 8px;
    padding: 10px 12px 0;
  }

  pre,
  textarea {
    margin: 0;
    font: var(--text-small) / 20px var(--font-mono);
    font-variant-ligatures: none;
  }

  .listing pre {
    flex: 1;
    overflow: auto;
  }

  .editor {
    display: flex;
    overflow: hidden;
  }

  .editor pre {
    min-width: 28px;
    padding: 10px 0 0 6px;
    color: var(--text-muted);
    font-size: 10px;
    text-align: end;
  }

  textarea {
    flex: 1;
    min-width: 0;
    padding: 10px;
    border: 0;
    border-radius: 0;
    outline: 0;
    background: none;
    white-space: pre;
    resize: none;
  }

  .editor:focus-within {
    box-shadow: inset 2px 0 var(--accent);
  }
</style>
