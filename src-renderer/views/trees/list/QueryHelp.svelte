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
  const ACROSS_LAYERS = [
    'An object in gold, but attached elsewhere in the run',
    'pattern { V -[obj]-> O in gold } without { V -> O in run }',
  ];
  const hasBoth = $derived(session.gold && session.layers.some(({ kind }) => kind === 'run'));
</script>

<Dialog title="How to search" width={640} {onclose}>
  <p class="muted">
    Type words, or a request in Grew’s syntax. A clause speaks of the shown layer, unless <code>
      in
    </code> and a layer’s name follow it. Enter searches, and Shift+Enter starts a new line.
  </p>
  <div>
    {#each hasBoth ? [...EXAMPLES, ACROSS_LAYERS] : EXAMPLES as [meaning, query] (query)}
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
