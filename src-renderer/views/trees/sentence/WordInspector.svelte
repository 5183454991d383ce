<!-- The selected word: its arc, its fields, and the heads that the model finds likely. -->
<script lang="ts">
  import type { Inventory, ViewedSentence } from '../../../../src-shared/contract/trees.ts';
  import { withCorrection } from '../../../../src-shared/treebank/dependency-tree.ts';
  import { BLANK, NO_HEAD, ROOT } from '../../../../src-shared/treebank/sentence.ts';
  import { UNIVERSAL_TAGS } from '../../../../src-shared/treebank/tags.ts';
  import Completing from '../../../components/Completing.svelte';
  import Icon from '../../../components/Icon.svelte';
  import IconButton from '../../../components/IconButton.svelte';
  import type { Editor } from './editor.svelte.ts';

  interface Props {
    editor: Editor;
    viewed: ViewedSentence;
    word: number;
    inventory?: Inventory;
    ondone(): void;
  }

  let { editor, viewed, word, inventory, ondone }: Props = $props();

  const FIELDS = {
    deprel: ['Relation', 'L'],
    upos: ['Tag', 'T'],
    xpos: ['Own tag', ''],
    lemma: ['Lemma', 'M'],
    feats: ['Features', 'F'],
  };
  type Name = keyof typeof FIELDS;
  /** For a corpus that has no labels of its own yet. */
  const UNIVERSAL_RELATIONS =
    `nsubj obj iobj csubj ccomp xcomp obl vocative expl dislocated advcl advmod
    discourse aux cop mark nmod appos nummod acl amod det clf case conj cc fixed flat compound list
    parataxis orphan goeswith reparandum punct root dep`.split(/\s+/);

  const { words } = $derived(withCorrection(viewed.sentence, viewed.shown?.tree));
  const cells = $derived(words[word - 1]);
  const isFixed = $derived(viewed.shown?.tree.confirmed?.[word - 1] === true);
  const comparedHead = $derived(viewed.reference?.tree.heads[word - 1] ?? NO_HEAD);
  const { adviser, reference } = $derived(editor.session);
  const choices: Partial<Record<Name, string[]>> = $derived({
    ...inventory,
    deprel: [...new Set([...(inventory?.deprel ?? []), ...UNIVERSAL_RELATIONS])],
    upos: [...new Set([...(inventory?.upos ?? []), ...UNIVERSAL_TAGS])],
  });

  const nameOf = (head: number) => (head === ROOT ? 'the root' : (words[head - 1]?.form ?? 'none'));

  function commit(field: Name, value: string) {
    editor.edit(
      field === 'deprel'
        ? { kind: 'label', word, label: value }
        : { kind: 'field', word, field, value },
    );
  }
</script>

{#snippet headName(head: number)}
  <bdi>{nameOf(head)}</bdi>{#if head > ROOT}<sub>{head}</sub>{/if}
{/snippet}

<div class="row">
  <h3><bdi>{cells.form}</bdi><sub>{word}</sub></h3>
  <button
    title="Choose another head (H)"
    aria-pressed={Boolean(editor.choosing)}
    onclick={() => (editor.chooseHead(), ondone())}
  >
    <span class="muted">Head</span><span>{@render headName(cells.head)}</span>
  </button>
  {#if comparedHead !== NO_HEAD && comparedHead !== cells.head}
    <button title="Take this head (C)" onclick={() => editor.copyArc()}>
      <span class="muted">In {reference?.name}</span><span>{@render headName(comparedHead)}</span>
    </button>
  {/if}
  <span class="grow help clip">
    {[cells.deps, cells.misc].filter((cell) => cell !== BLANK).join(' · ')}
  </span>
  <button
    class="quiet"
    title="Make it the root (R)"
    disabled={cells.head === ROOT}
    onclick={() => editor.makeRoot()}
  >
    Make root
  </button>
  <button
    class="quiet"
    title="A fixed arc is one that you have set or accepted. Reparsing keeps it. (P)"
    aria-pressed={isFixed}
    disabled={cells.head === NO_HEAD}
    onclick={() => editor.toggleFixed()}
  >
    <Icon name="pin" />{isFixed ? 'Fixed' : 'Fix'}
  </button>
  <IconButton
    icon="detach"
    label="Detach"
    keys="Delete"
    disabled={cells.head === NO_HEAD}
    onclick={() => editor.detach()}
  />
</div>

<div class="fields">
  {#each Object.keys(FIELDS) as Name[] as field (field)}
    {const [label, key] = $derived(FIELDS[field])}
    <div>
      <label class="help" for="field-{field}" title={key && `Shortcut: ${key}`}>{label}</label>
      <Completing
        id="field-{field}"
        value={cells[field] === BLANK ? '' : cells[field]}
        choices={choices[field]}
        oncommit={(value) => commit(field, value)}
        {ondone}
      />
    </div>
  {/each}
</div>

<div class="row likely" role="group" aria-label="Likely heads">
  {#if editor.suggestions?.length}
    <span class="help">Likely heads in {adviser?.name}</span>
    {#each editor.suggestions as { head, probability }, index (head)}
      <button
        class="quiet"
        title="Take this head ({index + 1})"
        aria-pressed={head === cells.head}
        style:--share="{100 * probability}%"
        onclick={() => editor.attach(head)}
      >
        <span class="name">{@render headName(head)}</span>
        {probability < 0.005 ? '<1' : Math.round(100 * probability)}%
      </button>
    {/each}
  {:else if editor.suggestions}
    <span class="help">A model does not choose the heads of punctuation.</span>
  {:else if !adviser || editor.suggestions === null}
    <span class="help">Train a model on this corpus to see each word’s likely heads.</span>
  {/if}
</div>

<style>
  h3 {
    min-width: 60px;
    font-size: 15px;
  }

  sub {
    margin-inline-start: 2px;
    color: var(--text-muted);
    font-size: 10px;
    font-weight: normal;
    line-height: 0;
  }

  .fields {
    display: grid;
    grid-template-columns: 1.3fr 1fr 1fr 1.5fr 4fr;
    gap: 8px;
  }

  .likely {
    gap: 4px;
    min-height: 28px;
    white-space: nowrap;
    overflow: auto hidden;
  }

  .likely > .help {
    margin-inline-end: 4px;
  }

  .likely button {
    position: relative;
    padding: 0 8px;
  }

  .likely button::after {
    position: absolute;
    inset: auto 8px 1px;
    height: 2px;
    background: linear-gradient(to right, var(--accent) var(--share), var(--line) var(--share));
    content: '';
  }

  .name {
    color: var(--text);
  }
</style>
