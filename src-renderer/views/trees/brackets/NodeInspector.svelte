<!-- The selected word, phrase or stretch of words, and what can be done to it. -->
<script lang="ts">
  import type { Inventory } from '../../../../src-shared/contract/trees.ts';
  import { MARKS } from '../../../../src-shared/layout/bracket-figure.ts';
  import Completing from '../../../components/Completing.svelte';
  import type { BracketEditor, ShownNode } from './bracket-editor.svelte.ts';

  interface Props {
    editor: BracketEditor;
    node: ShownNode;
    text: string;
    inventory?: Inventory;
    ondone(): void;
  }

  let { editor, node, text, inventory, ondone }: Props = $props();

  const { isRange, session } = $derived(editor);
  const kind = $derived(
    isRange
      ? 'Selected words'
      : node.isCompared
        ? `${node.label} in ${session.reference?.name}`
        : node.isPhrase
          ? 'Phrase'
          : 'Word',
  );
  const act = (action: () => void) => () => (action(), ondone());
</script>

<div class="row inspected">
  <div class="grow">
    <p class="help">{[kind, !isRange && MARKS[node.mark].meaning].filter(Boolean).join(' · ')}</p>
    <h3 class="clip" dir="auto">{text}</h3>
  </div>
  {#if node.isCompared && !isRange}
    <button
      title="Brackets that cross it are ungrouped (C)"
      disabled={node.mark === 'matching'}
      onclick={act(() => editor.copy())}
    >
      Take this bracket
    </button>
  {:else}
    {#if !isRange}
      <div class="field">
        <label class="help" for="field-label" title="Shortcut: L">
          {node.isPhrase ? 'Label' : 'Tag'}
        </label>
        <Completing
          id="field-label"
          value={node.label}
          choices={node.isPhrase ? inventory?.phrase : inventory?.xpos}
          oncommit={(label) => editor.relabel(label)}
          {ondone}
        />
      </div>
    {/if}
    {#if session.layer?.hasPhraseLabels}
      <div class="field">
        <label class="help" for="field-group" title="Shortcut: B">Group as</label>
        <Completing
          id="field-group"
          value=""
          choices={inventory?.phrase}
          oncommit={(label) => editor.group(label)}
          {ondone}
        />
      </div>
    {:else}
      <button title="Shortcut: B" onclick={act(() => editor.group())}>Group</button>
    {/if}
    {#if !isRange}
      <button
        title="Its children go to its parent (Delete)"
        disabled={!node.isPhrase || !node.parent}
        onclick={act(() => editor.ungroup())}
      >
        Ungroup
      </button>
      <button
        title="Into another phrase, with the words in their order (M)"
        aria-pressed={Boolean(editor.moving)}
        disabled={editor.parents.length === 0}
        onclick={act(() => editor.chooseParent())}
      >
        Move…
      </button>
    {/if}
  {/if}
</div>

<style>
  .inspected {
    align-items: end;
  }

  h3 {
    font-size: 15px;
    line-height: var(--control-height);
    text-align: left;
  }

  .field {
    flex: none;
    width: 110px;
  }
</style>
