<!-- One grammar beside what it makes of a sentence. It parses as the user types. -->
<script lang="ts">
  import { MOST_PARSES, type GrammarFile } from '../../../src-shared/contract/grammars.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { call } from '../../client/api.ts';
  import { AsTyped } from './as-typed.svelte.ts';
  import GrammarPane from './GrammarPane.svelte';
  import Results from './Results.svelte';
  import { shelf } from './shelf.svelte.ts';

  let { key, file }: { key: string; file: GrammarFile } = $props();

  const FIRST_PARSES = 4;
  const PARSE_DELAY_MS = 40;

  const grammar = $derived(shelf.drafts[key]?.text ?? file.text);
  const sentence = $derived(shelf.drafts[key]?.sentence ?? file.sentences[0] ?? '');
  let count = $state(FIRST_PARSES);
  let editor: GrammarPane;
  const answer = new AsTyped(
    () => {
      const input = { grammar, sentence, count };
      return () => call('grammars.parse', input);
    },
    { cancelsAfterMs: PARSE_DELAY_MS },
  );
  const { value: result, problem, isBusy, faultyLine } = $derived(answer);
  const status = $derived(
    result && !problem
      ? counted(result.ruleCount, result.kind === 'dop' ? 'fragment' : 'rule')
      : '',
  );

  function setSentence(text: string) {
    shelf.change(key, { sentence: text });
    count = FIRST_PARSES;
  }
</script>

<GrammarPane bind:this={editor} {key} {file} extension={result?.kind ?? 'pcfg'} {status}>
  Write rules as in NLTK, with words in quotation marks; each symbol’s probabilities sum to 1. Or
  write a few trees in brackets, to parse with all their fragments (DOP).
</GrammarPane>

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
