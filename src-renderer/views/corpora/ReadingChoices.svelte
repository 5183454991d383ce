<!-- The questions that a file's reader asks, each with the answer that holds now. -->
<script lang="ts">
  import { NONE, type Answers, type Question } from '../../../src-shared/formats/choices.ts';
  import { ENCODINGS } from '../../../src-shared/formats/encodings.ts';

  let { questions, answers = $bindable() }: { questions: Question[]; answers: Answers } = $props();

  const encoding: Question = $derived({
    key: 'encoding',
    label: 'Encoding',
    options: Object.entries(ENCODINGS),
    value: answers.encoding ?? 'utf-8',
  });
  const all = $derived(questions.toSpliced(1, 0, encoding));
  /** Columns that few tables have wait until they are asked for. */
  let showsAll = $state(false);
  const isRare = ({ key, value }: Question) =>
    value === NONE && /^column\.(?!sentence|upos|head|deprel|gloss)/.test(key);

  function answer(key: string, value: string) {
    // What was said about columns and tiers belongs to the old format or separator.
    const kept = Object.entries(answers).filter(
      ([other]) =>
        other === 'encoding' || (key !== 'from' && (key !== 'separator' || other === 'from')),
    );
    answers = { ...Object.fromEntries(kept), [key]: value };
  }
</script>

{#each all.filter((question) => showsAll || !isRare(question)) as { key, label, options, value } (key)}
  <label for="choice-{key}">{label}</label>
  <select
    id="choice-{key}"
    value={value ?? ''}
    aria-invalid={value === undefined}
    onchange={({ currentTarget }) => answer(key, currentTarget.value)}
  >
    {#if value === undefined}<option value="" disabled>Choose…</option>{/if}
    {#each options as [option, text] (option)}<option value={option}>{text}</option>{/each}
  </select>
{/each}
{#if !showsAll && all.some(isRare)}
  <button type="button" class="link" onclick={() => (showsAll = true)}>More columns</button>
{/if}

<style>
  button {
    grid-column: 2;
    justify-self: start;
  }
</style>
