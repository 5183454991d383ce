<!-- A grammar with meanings beside the readings that it gives, or a term beside its reduction. -->
<script lang="ts" module>
  /** For as long as the window is open. */
  let isGrammarShown = $state(true);
</script>

<script lang="ts">
  import { tick } from 'svelte';
  import { call } from '../../../client/api.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import { route } from '../../../client/route.svelte.ts';
  import Icon from '../../../components/Icon.svelte';
  import IconButton from '../../../components/IconButton.svelte';
  import Segmented from '../../../components/Segmented.svelte';
  import GrammarPane from '../../grammars/GrammarPane.svelte';
  import { shelf } from '../../grammars/shelf.svelte.ts';
  import Sentence from './Sentence.svelte';
  import Term from './Term.svelte';

  const [KIND, ENGLISH] = ['meanings', 'english'];

  const english = new Loaded(() => call('readings.grammar', {}));
  const files = $derived({
    ...(english.value && { [ENGLISH]: english.value }),
    ...shelf.files(KIND),
  });
  const asked = $derived(route.text('grammar') ?? '');
  const key = $derived(Object.hasOwn(files, asked) ? asked : ENGLISH);
  const file = $derived(Object.entries(files).find(([name]) => name === key)?.[1]);
  const input = $derived(route.text('input') === 'term' ? 'term' : 'sentence');
  const hasPane = $derived(isGrammarShown && input === 'sentence');
  let pane = $state<GrammarPane>();

  async function open() {
    const opened = await shelf.open(KIND);
    if (opened) route.update({ grammar: opened });
  }

  async function showLine(line: number) {
    isGrammarShown = true;
    await tick();
    pane?.showLine(line);
  }
</script>

<div class={['screen', { wide: !hasPane }]}>
  {#if hasPane && file}
    <div class="row menu">
      <select
        class="grow"
        aria-label="Choose a grammar"
        bind:value={() => key, (grammar) => route.update({ grammar })}
      >
        {#each Object.entries(files) as [value, { title }] (value)}
          <option {value}>{title}</option>
        {/each}
      </select>
      <button onclick={open}><Icon name="addFile" size={14} />Open…</button>
    </div>
    {#key key}
      <GrammarPane bind:this={pane} {key} {file} extension="sem" status="Rules and words">
        After a colon comes the meaning, in terms of the children. The workspace keeps your changes.
        A word takes one line:<br /><code>N -> 'cat' : \x.cat(x)</code>
      </GrammarPane>
    {/key}
  {/if}
  <section class="stack results" aria-label="Results">
    <div class="row">
      <Segmented
        label="Start from"
        choices={{ sentence: 'Sentence', term: 'Lambda term' }}
        bind:value={() => input, (chosen) => route.update({ input: chosen })}
      />
      {#if input === 'sentence'}
        <IconButton
          icon="pane"
          label="Show the grammar"
          aria-pressed={isGrammarShown}
          onclick={() => (isGrammarShown = !isGrammarShown)}
        />
      {/if}
    </div>
    {#if input === 'term'}
      <Term />
    {:else if file}
      {#key key}<Sentence {key} {file} onshowline={showLine} />{/key}
    {:else if english.error}
      <p class="callout danger">{english.error}</p>
    {/if}
  </section>
</div>

<style>
  .screen {
    display: grid;
    grid-template:
      'menu results' auto
      'grammar results' minmax(0, 1fr) / clamp(260px, 31%, 460px) minmax(0, 1fr);
  }

  .wide {
    grid-template-columns: 0 minmax(0, 1fr);
  }

  .menu {
    grid-area: menu;
    padding: 10px 12px;
    border-inline-end: 1px solid var(--line);
    border-bottom: 1px solid var(--line);
  }

  .results {
    grid-area: results;
    gap: 10px;
    padding: 10px 20px 0;
    overflow: auto;

    > :global(*) {
      flex: none;
    }
  }
</style>
