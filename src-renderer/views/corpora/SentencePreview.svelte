<!-- A sentence as it was read: each word over its gloss, tag and arc. -->
<script lang="ts">
  import {
    BLANK,
    metadata,
    miscValue,
    NO_HEAD,
    ROOT,
    type Sentence,
  } from '../../../src-shared/treebank/sentence.ts';
  import { isRightToLeft } from '../../../src-shared/treebank/surface.ts';
  import { ownTag } from '../../../src-shared/treebank/tags.ts';

  let { sentence, number }: { sentence: Sentence; number: number } = $props();

  const translation = $derived(metadata(sentence, 'translation'));
  const hasGlosses = $derived(sentence.words.some(({ misc }) => miscValue(misc, 'Gloss')));
  const speaker = $derived(metadata(sentence, 'speaker'));
</script>

<li>
  <span class="help count">{number}</span>
  <div class="grow">
    <p class="words" dir={isRightToLeft(sentence) ? 'rtl' : 'ltr'}>
      {#each sentence.words as word, index (index)}
        <span class="word">
          <bdi class="form">{word.form}</bdi>
          {#if hasGlosses}<bdi>{miscValue(word.misc, 'Gloss') ?? '\u00A0'}</bdi>{/if}
          {#if ownTag(word) !== BLANK}<span class="tag">{ownTag(word)}</span>{/if}
          {#if word.head !== NO_HEAD}
            <span class="arc">
              {word.head === ROOT
                ? 'root'
                : `${word.deprel === BLANK ? '→' : word.deprel} ${word.head}`}
            </span>
          {/if}
        </span>
      {/each}
    </p>
    {#if translation || speaker}
      <p class="muted" dir="auto">
        {#if speaker}<span class="badge">{speaker}</span>{/if}
        {#if translation}‘{translation}’{/if}
      </p>
    {/if}
  </div>
</li>

<style>
  li {
    display: flex;
    gap: 12px;
    padding: 9px 12px;
    border-bottom: 1px solid var(--line);
  }

  .count {
    line-height: 20px;
  }

  .words {
    display: flex;
    flex-wrap: wrap;
    gap: 6px 14px;
    margin-bottom: 2px;
  }

  .word {
    display: flex;
    flex-direction: column;
    align-items: start;
    font-size: var(--text-small);
    line-height: 1.35;
  }

  .form {
    font-size: 14px;
    font-weight: 500;
  }

  .tag {
    color: var(--accent);
    font-size: 11px;
  }

  .arc {
    color: var(--text-muted);
    font-size: 11px;
  }
</style>
