<!-- One grammar beside what it makes of a sentence. It parses as the user types. -->
<script lang="ts">
  import {
    MOST_PARSES,
    type ChartResult,
    type GrammarFile,
  } from '../../../src-shared/contract/grammars.ts';
  import { messageOf } from '../../../src-shared/errors.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { call } from '../../client/api.ts';
  import { askToConfirm } from '../../client/confirm.svelte.ts';
  import { saveFile } from '../../client/files.ts';
  import IconButton from '../../components/IconButton.svelte';
  import GrammarText from './GrammarText.svelte';
  import Results from './Results.svelte';
  import { shelf } from './shelf.svelte.ts';

  let { key, file }: { key: string; file: GrammarFile } = $props();

  const FIRST_PARSES = 4;
  /** A good answer replaces the old one at once. A complaint waits until the typing pauses. */
  const [PARSE_DELAY_MS, COMPLAINT_DELAY_MS] = [40, 450];

  const grammar = $derived(shelf.drafts[key]?.text ?? file.text);
  const sentence = $derived(shelf.drafts[key]?.sentence ?? file.sentences[0] ?? '');
  let count = $state(FIRST_PARSES);
  let result = $state.raw<ChartResult>();
  let problem = $state<string>();
  let isBusy = $state(true);
  let editor: GrammarText;
  const faultyLine = $derived(Number(/^line (\d+)/.exec(problem ?? '')?.[1]));

  $effect(() => {
    const input = { grammar, sentence, count };
    let isCurrent = true;
    const later = (delay: number, act: () => void) => setTimeout(() => isCurrent && act(), delay);
    isBusy = true;
    later(PARSE_DELAY_MS, () =>
      call('grammars.parse', input).then(
        (answer) => later(0, () => ([result, problem, isBusy] = [answer, undefined, false])),
        (error) => later(COMPLAINT_DELAY_MS, () => ([problem, isBusy] = [messageOf(error), false])),
      ),
    );
    return () => (isCurrent = false);
  });

  function setSentence(text: string) {
    shelf.change(key, { sentence: text });
    count = FIRST_PARSES;
  }

  async function revert() {
    const message = `“${file.title}” goes back to how it was before you edited it.`;
    if (await askToConfirm({ title: 'Discard your changes?', message, action: 'Discard' })) {
      shelf.change(key, { text: undefined });
    }
  }

  function save() {
    const name = file.title.replace(/\.(pcfg|dop|txt)(\.gz)?$/, '');
    void saveFile(`${name}.${result?.kind ?? 'pcfg'}`, grammar);
  }
</script>

<section class="grammar" aria-label="Grammar">
  <GrammarText bind:this={editor} text={grammar} onedit={(text) => shelf.change(key, { text })} />
  <footer>
    <div class="row">
      <strong class="grow">
        {result && !problem
          ? counted(result.ruleCount, result.kind === 'dop' ? 'fragment' : 'rule')
          : ''}
      </strong>
      {#if grammar !== file.text}
        <IconButton icon="revert" label="Discard your changes" onclick={revert} />
      {/if}
      <IconButton icon="download" label="Save the grammar" onclick={save} />
    </div>
    <p class="help">
      Write rules as in NLTK, with words in quotation marks; each symbol’s probabilities sum to 1.
      Or write a few trees in brackets, to parse with all their fragments (DOP).
    </p>
  </footer>
</section>

<section class="results" aria-label="Results" aria-busy={isBusy}>
  <div class="sentence">
    <input
      aria-label="Sentence"
      placeholder="Type a sentence, with spaces between its words"
      dir="auto"
      spellcheck="false"
      value={sentence}
      oninput={({ currentTarget }) => setSentence(currentTarget.value)}
    />
    <p class="row help">
      {#each file.sentences.filter((other) => other !== sentence) as other, index (index)}
        {index === 0 ? 'Try' : 'or'}
        <button class="link" onclick={() => setSentence(other)}>{other}</button>
      {/each}
      <span class="busy">Parsing…</span>
    </p>
  </div>
  <div class="stack answer">
    {#if problem}
      <p class={['callout', { danger: faultyLine || sentence.trim() }]} role="alert">
        {problem.replace(/^line/, 'Line')}
        {#if faultyLine}
          <button class="link" onclick={() => editor.showLine(faultyLine)}>Show the line</button>
        {/if}
      </p>
    {:else if result}
      <Results {result} onmore={() => (count = Math.min(MOST_PARSES, 3 * count))} />
    {/if}
  </div>
</section>

<style>
  .grammar {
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

  .results {
    grid-area: results;
    padding: 12px 20px 32px;
    overflow: auto;
  }

  input {
    width: 100%;
    padding: 5px 10px;
    font-size: 16px;
  }

  .sentence .row {
    flex-wrap: wrap;
    gap: 0 4px;
    min-height: 20px;
    margin: 4px 0 8px;
  }

  .busy {
    margin-inline-start: auto;
    visibility: hidden;
  }

  /* Only a slow answer shows as a wait. */
  [aria-busy='true'] {
    .busy {
      visibility: visible;
      transition: visibility 0s 0.6s;
    }

    .answer {
      opacity: 0.5;
      transition: opacity 0.2s 0.6s;
    }
  }
</style>
