<!-- Splits and joins the words of one sentence, and the sentence itself. -->
<script lang="ts">
  import { messageOf } from '../../../src-shared/errors.ts';
  import { sentenceText } from '../../../src-shared/treebank/sentence.ts';
  import { isRightToLeft } from '../../../src-shared/treebank/surface.ts';
  import { applyTextEdit, type TextEdit } from '../../../src-shared/treebank/text-edits.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { notices } from '../../client/notices.svelte.ts';
  import Dialog from '../../components/Dialog.svelte';
  import Field from '../../components/Field.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import SentencePreview from './SentencePreview.svelte';

  interface Props {
    corpusId: number;
    /** The sentence's position in the corpus, from 0. */
    position: number;
    /** The word to start with, from 1. */
    word?: number;
    onclose(): void;
  }

  let { corpusId, position, word: initialWord = 1, onclose }: Props = $props();

  const KINDS = {
    splitWord: 'Split the word',
    joinWords: 'Join with the next word',
    splitSentence: 'Start a sentence here',
    joinSentences: 'Join with the next sentence',
  };

  const loaded = new Loaded(() => call('text.get', { corpusId, position }));
  const text = $derived(loaded.value);
  let kind = $state<TextEdit['kind']>('splitWord');
  let word = $derived(Math.max(1, initialWord));
  let typed = $derived(text?.sentence.words[word - 1]?.form ?? '');
  const parts = $derived(typed.split(/\s+/).filter(Boolean));
  /** The longest part is usually the stem. */
  let main = $derived(parts.indexOf(parts.toSorted((a, b) => b.length - a.length)[0]));

  const edit: TextEdit = $derived(
    kind === 'splitWord'
      ? { kind, word, parts, main }
      : kind === 'joinSentences'
        ? { kind }
        : { kind, word },
  );
  const outcome = $derived.by(() => {
    if (!text) return { hint: loaded.error };
    if (kind === 'splitWord' && parts.length < 2) return {};
    if (kind === 'joinSentences' && !text.next)
      return { hint: 'This is the last sentence of its file.' };
    try {
      return {
        edited: applyTextEdit(
          kind === 'joinSentences' && text.next ? [text.sentence, text.next] : [text.sentence],
          edit,
        ),
      };
    } catch (error) {
      return { hint: messageOf(error) };
    }
  });

  async function submit() {
    const { arcsNoted } = await call('text.edit', {
      corpusId,
      position,
      revision: text?.revision ?? 0,
      edit,
    });
    if (arcsNoted > 0)
      notices.tell(
        `The sentence’s note now holds ${counted(arcsNoted, 'arc')} of yours that had no place.`,
      );
  }
</script>

<Dialog
  title="Split or join"
  width={760}
  action="Apply"
  disabled={!outcome.edited}
  onsubmit={submit}
  {onclose}
>
  <Segmented label="Change" choices={KINDS} bind:value={kind} />
  {#if text && kind === 'joinSentences'}
    {#if text.next}<p class="muted" dir="auto">Next: {sentenceText(text.next)}</p>{/if}
  {:else if text}
    <div
      class="words"
      role="radiogroup"
      aria-label="Word"
      dir={isRightToLeft(text.sentence) ? 'rtl' : 'ltr'}
    >
      {#each text.sentence.words as { form }, index (index)}
        <label>
          <input
            type="radio"
            class="covering"
            name="word"
            value={index + 1}
            bind:group={word}
          />{form}
        </label>
      {/each}
    </div>
  {/if}
  {#if kind === 'splitWord'}
    <div class="parts">
      <Field
        label="Parts"
        help="Put a space between them. Parts that do not spell the word, as “de le” for “du”, make it a multiword token."
      >
        {#snippet children(control)}<input {...control} dir="auto" bind:value={typed} />{/snippet}
      </Field>
      <Field label="Keeps the arcs and tags">
        {#snippet children(control)}
          <select {...control} bind:value={main}>
            {#each parts as part, index (index)}<option value={index}>{part}</option>{/each}
          </select>
        {/snippet}
      </Field>
    </div>
  {/if}
  {#if outcome.hint}<p class="callout warning">{outcome.hint}</p>{/if}
  {#if outcome.edited}
    <ol aria-label="The result">
      {#each outcome.edited as { sentence }, index (index)}
        <SentencePreview {sentence} number={position + index + 1} />
      {/each}
    </ol>
  {/if}
  <p class="help">
    Your corrections are kept, and other layers are marked stale here. Undo does not reach back past
    this change in this sentence.
  </p>
</Dialog>

<style>
  .words {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }

  .words label {
    position: relative;
    padding: 3px 8px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    font-size: 14px;
  }

  .words label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-soft);
    color: var(--accent);
  }

  .words label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }

  .parts {
    display: grid;
    grid-template-columns: 1fr 200px;
    gap: 16px;
  }

  ol {
    margin: 0;
    padding: 0;
    border-top: 1px solid var(--line);
  }
</style>
