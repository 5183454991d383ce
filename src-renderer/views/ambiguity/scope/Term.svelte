<script lang="ts">
  import { reductionText } from '../../../../src-shared/semantics/writing.ts';
  import { counted } from '../../../../src-shared/wording.ts';
  import { call } from '../../../client/api.ts';
  import { notices } from '../../../client/notices.svelte.ts';
  import IconButton from '../../../components/IconButton.svelte';
  import { AsTyped } from '../../grammars/as-typed.svelte.ts';
  import { shelf } from '../../grammars/shelf.svelte.ts';
  import Prompt from './Prompt.svelte';
  import Steps from './Steps.svelte';

  const KEY = 'term';
  const EXAMPLES = [
    '(λf.λx.(f(x))(x+1))(λy.λz.y^z)(2)',
    '(\\x.scream(x))(Frank)',
    '(λF.∀y.F(y))(λx.f(x))',
    '(λP.∀x.(student(x) ⇒ P(x)))(λz.∃y.(course(y) ∧ take(z, y)))',
    '(λG.∃y.(language(y) ∧ G(y)))(λz.∀x.hacker(x) ⇒ speak(x, z))',
    '(\\x.exists y.love(x, y))(y)',
    '(\\x.x x)(\\x.x x)',
  ];
  const SIGNS = {
    ...{ λ: '\\', '∀': 'forall', '∃': 'exists', '∃≥2': 'exists>=2', '∧': '&', '∨': '|' },
    ...{ '¬': '~', '⇒': '->', '⇔': '<->', '≠': '!=' },
  };

  const term = $derived(shelf.drafts[KEY]?.sentence ?? EXAMPLES[0]);
  const reduction = new AsTyped(() => {
    const input = { term };
    return () => call('readings.reduce', input);
  });
  const { value, problem } = $derived(reduction);

  async function copy(text: string) {
    await navigator.clipboard.writeText(text);
    notices.tell('Copied the steps');
  }
</script>

<Prompt
  label="Term"
  placeholder="Type a term, such as (\x.scream(x))(Frank)"
  examples={EXAMPLES}
  bind:value={() => term, (sentence) => shelf.change(KEY, { sentence })}
/>
<p class="row help signs">
  {#each Object.entries(SIGNS) as [sign, typed] (sign)}<span>{sign} <kbd>{typed}</kbd></span>{/each}
</p>
{#if problem ?? value?.problem}
  <p class={['callout', { danger: term.trim() }]} role="alert">{problem ?? value?.problem}</p>
{/if}
{#if value && !problem}
  <div class="row">
    <h2 role="status">
      {#if value.result === undefined}
        How it begins
      {:else if value.steps.length === 0}
        Nothing to reduce
      {:else}
        Reduced in {counted(value.steps.length, 'step')}
      {/if}
    </h2>
    <IconButton icon="copy" label="Copy the steps" onclick={() => copy(reductionText(value))} />
  </div>
  <div class="steps"><Steps steps={value.steps} result={value.result} /></div>
{/if}

<style>
  .signs {
    flex-wrap: wrap;
    gap: 2px 16px;
  }

  .steps {
    padding-bottom: 32px;
  }
</style>
