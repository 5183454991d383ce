<script lang="ts">
  import Dialog from '../../../components/Dialog.svelte';
  import type { TreeSession } from '../session.svelte.ts';

  interface Props {
    session: TreeSession;
    onchoose(query: string): void;
    onclose(): void;
  }

  let { session, onchoose, onclose }: Props = $props();

  const EXAMPLES = [
    ['Words in a row, in any letter case', 'the *ing'],
    ['A word by its features', 'pattern { X [upos=VERB|AUX, Tense=Past] }'],
    ['An arc from a head to its dependent', 'pattern { N [upos=NOUN]; A [upos=ADJ]; N -> A }'],
    [
      'Order: just before, and anywhere before',
      'pattern { D [upos=DET]; A [upos=ADJ]; N [upos=NOUN]; D < A; A << N }',
    ],
    ['Anywhere below', 'pattern { V [upos=VERB]; P [upos=PRON]; V ->> P }'],
    ['What must not be there', 'pattern { V [upos=VERB] } without { V -> N; N [upos=NOUN] }'],
    ['Crossing arcs', 'pattern { e: A -> B; f: C -> D; e >< f; A << C }'],
  ];
  const PHRASE_EXAMPLES = [
    EXAMPLES[0],
    ['A phrase by its label, with any function tags', 'NP|WHNP'],
    ['A phrase just above another, and anywhere above', 'VP < NP << PP'],
    ['Brackets say more of the lower phrase', 'VP < (PP < (IN < with))'],
    ['Just below, and anywhere below', 'PP > NP >> SBAR'],
    ['A sister, and the very next sister', 'NP $ VP $+ PP'],
    ['The first, the last and the only child', 'NP <, DT <- NNS'],
    ['What must not be there', 'S !< NP-SBJ'],
    ['A regular expression, and any node', '__ < /VB[DN]/'],
  ];
  const hasBrackets = $derived(session.layer?.structure === 'bracket');
  const ACROSS_LAYERS = [
    'An object in gold, but attached elsewhere in the run',
    'pattern { V -[obj]-> O in gold } without { V -> O in run }',
  ];
  const hasBoth = $derived(session.gold && session.layers.some(({ kind }) => kind === 'run'));
</script>

<Dialog title="How to search" width={640} {onclose}>
  <p class="muted">
    {#if hasBrackets}Type words, or a pattern of labels in Tregex’s syntax. It finds the pattern’s
      first node.{:else}Type words, or a request in Grew’s syntax. A clause speaks of the shown
      layer, unless <code> in </code> and a layer’s name follow it.{/if} Enter searches, and Shift+Enter
    starts a new line.
  </p>
  <div>
    {#each hasBrackets ? PHRASE_EXAMPLES : hasBoth ? [...EXAMPLES, ACROSS_LAYERS] : EXAMPLES as [meaning, query] (query)}
      <button type="button" class="quiet" onclick={() => (onchoose(query), onclose())}>
        {meaning}<code>{query}</code>
      </button>
    {/each}
  </div>
</Dialog>

<style>
  button.quiet {
    display: grid;
    gap: 0;
    justify-content: start;
    width: 100%;
    padding: 5px 8px;
    text-align: start;
  }

  button code {
    color: var(--text);
  }
</style>
