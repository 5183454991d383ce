<!-- The readings of a sentence, as the user types it. -->
<script lang="ts">
  import type { GrammarFile } from '../../../../src-shared/contract/grammars.ts';
  import { readingsTitle } from '../../../../src-shared/semantics/writing.ts';
  import { call } from '../../../client/api.ts';
  import { saveFile } from '../../../client/files.ts';
  import Icon from '../../../components/Icon.svelte';
  import { AsTyped } from '../../grammars/as-typed.svelte.ts';
  import { shelf } from '../../grammars/shelf.svelte.ts';
  import Derivation from './Derivation.svelte';
  import Prompt from './Prompt.svelte';

  interface Props {
    key: string;
    file: GrammarFile;
    onshowline(line: number): void;
  }

  let { key, file, onshowline }: Props = $props();

  const FIRST_READINGS = 48;
  const FORMATS = [
    { format: 'text', label: 'Text', extension: 'txt' },
    { format: 'latex', label: 'LaTeX', extension: 'tex' },
  ] as const;
  const name = $props.id();
  const grammar = $derived(shelf.drafts[key]?.text ?? file.text);
  const sentence = $derived(shelf.drafts[key]?.sentence ?? file.sentences[0] ?? '');
  // Another sentence starts again at its first reading.
  let index = $derived((void sentence, 0));
  let count = $derived((void sentence, FIRST_READINGS));

  const answer = new AsTyped(
    () => {
      const input = { grammar, sentence, index };
      return async () => ({ input, ...(await call('readings.find', input)) });
    },
    { isComplaint: (value) => 'problem' in value },
  );
  const { value, problem, faultyLine } = $derived(answer);

  /** The line goes under the last of its category. */
  function add({ category, line }: { category: string; line: string }) {
    const lines = grammar.split('\n');
    const last = lines.findLastIndex((other) => other.trim().split(/\s*[-→⟶]/)[0] === category);
    shelf.change(key, { text: lines.toSpliced(last + 1, 0, line).join('\n') });
  }

  async function save(format: 'text' | 'latex', extension: string) {
    if (!value) return;
    const text = await call('readings.write', { ...value.input, format });
    await saveFile(`readings.${extension}`, text);
  }
</script>

<Prompt
  label="Sentence"
  placeholder="Type a sentence, such as: Every student takes a course."
  examples={file.sentences}
  bind:value={() => sentence, (text) => shelf.change(key, { sentence: text })}
/>
<div class="stack answer" aria-busy={answer.isBusy}>
  {#if problem}
    <p class={['callout', { danger: faultyLine || sentence.trim() }]} role="alert">
      {problem.replace(/^line/, 'Line')}
      {#if faultyLine}
        <button class="link" onclick={() => onshowline(faultyLine)}>Show the line</button>
      {/if}
    </p>
  {:else if value && 'problem' in value}
    <p class="callout warning" role="alert">{value.problem} One line adds it.</p>
    {#each value.additions as addition (addition.line)}
      <div class="row">
        <button disabled={answer.isBusy} onclick={() => add(addition)}>
          <Icon name="add" size={14} />Add as {addition.category}
        </button>
        <code>{addition.line}</code>
      </div>
    {/each}
  {:else if value}
    <div class="row">
      <h2 class="grow" role="status">{readingsTitle(value)}</h2>
      {#each FORMATS as { format, label, extension } (format)}
        <button
          class="quiet"
          title="Save every reading, and the chosen one’s derivation"
          onclick={() => save(format, extension)}
        >
          <Icon name="download" size={14} />{label}
        </button>
      {/each}
    </div>
    <div class="readings" role="radiogroup" aria-label="Readings">
      {#each value.readings.slice(0, count) as { formula, scope, parse }, at (at)}
        <label class="choice">
          <input
            type="radio"
            class="covering"
            {name}
            checked={at === (index < value.readings.length ? index : 0)}
            onchange={() => (index = at)}
          />
          <span class="muted">{at + 1}</span>
          <span class="formula" dir="ltr">{formula}</span>
          <span class="help">
            {scope}
            {#if value.parses > 1}<span class="badge">parse {parse}</span>{/if}
          </span>
        </label>
      {/each}
      {#if count < value.readings.length}
        <button class="link" onclick={() => (count *= 3)}>Show more</button>
      {/if}
    </div>
    <Derivation top={value.derivation} reading={value.index + 1} />
  {/if}
</div>

<style>
  .answer {
    gap: 8px;
  }

  [aria-busy='true'] {
    opacity: 0.5;
    transition: opacity 0.2s 0.6s;
  }

  .readings {
    max-height: 32vh;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: 8px;
  }

  label {
    display: flex;
    flex-wrap: wrap;
    gap: 0 16px;
    align-items: baseline;
    justify-content: space-between;
    padding: 5px 12px 5px 38px;

    &:has(:checked) {
      box-shadow: inset 3px 0 var(--accent);
    }

    & + label {
      border-top: 1px solid var(--line);
    }
  }

  label > .muted {
    position: absolute;
    inset: 7px auto auto 12px;
  }

  /* Above the button, so that it can be selected and copied. */
  .formula {
    position: relative;
    font-size: 15px;
    cursor: pointer;
  }

  .readings .link {
    margin: 6px 36px;
  }
</style>
