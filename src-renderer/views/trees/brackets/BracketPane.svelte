<script lang="ts">
  import { MARKS, type Mark } from '../../../../src-shared/layout/bracket-figure.ts';
  import { bracketScene } from '../../../../src-shared/layout/bracket-scene.ts';
  import { showsDistances } from '../../../../src-shared/layout/distance-bars.ts';
  import { call } from '../../../client/api.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import Segmented from '../../../components/Segmented.svelte';
  import PaneFrame from '../sentence/PaneFrame.svelte';
  import { measureText } from '../sentence/scene-graph.ts';
  import type { Gestures } from '../sentence/SceneCanvas.svelte';
  import ToneLine from '../sentence/ToneLine.svelte';
  import { look, type TreeSession } from '../session.svelte.ts';
  import { BracketEditor } from './bracket-editor.svelte.ts';
  import NodeInspector from './NodeInspector.svelte';
  import { BRACKET_SHORTCUTS } from './shortcuts.ts';

  let { session, onexport }: { session: TreeSession; onexport(): void } = $props();

  const ARRANGEMENTS = { overlaid: 'Mirrored', stacked: 'Stacked', beside: 'Side by side' };
  const GESTURES =
    'Drag across words to select them, and group them. Drag a word or a phrase onto a neighbouring phrase to move it there.';

  // svelte-ignore state_referenced_locally
  const editor = new BracketEditor(session);
  const { figure, nodes, span, chosen } = $derived(editor);
  const inventory = new Loaded(() => call('trees.inventory', { view: session.view }));
  let frame = $state<{ focus(): void }>();

  const models = new Loaded(() => call('models.list', {}));
  const makesDistances = $derived(
    models.value?.some(({ name, makesDistances }) => makesDistances && name === session.run?.model),
  );
  $effect(() => void (look.distances = makesDistances));
  const distances = $derived(figure?.trees[0].distances);
  const hasBars = $derived(showsDistances(distances, look.distances));

  const scene = $derived(figure && bracketScene(figure, look, measureText));
  const selectedWords = $derived(
    span && editor.isRange ? nodes.slice(span.start, span.end).map(({ id }) => id) : undefined,
  );
  /** A bracket that both trees hold counts once. */
  const legend = $derived(
    (Object.keys(MARKS) as Mark[]).flatMap((mark) => {
      const marked = figure?.trees[mark === 'missing' ? 1 : 0]?.marks ?? [];
      const { length } = marked.filter((each) => each === mark);
      return length > 0 && mark !== 'plain' ? [{ ...MARKS[mark], count: length }] : [];
    }),
  );

  function textOf({ start, end }: { start: number; end: number }): string {
    return (
      figure?.sentence.words
        .slice(start, end)
        .map(({ form }) => form)
        .join(' ') ?? ''
    );
  }

  function describe(id: number): string {
    const node = nodes.at(id - 1);
    if (!node) return '';
    if (!node.isPhrase)
      return `${textOf(node)}: ${node.label} in ${node.parent?.label || 'the top'}`;
    const owner = node.isCompared ? ` in ${session.reference?.name}` : '';
    const { meaning } = MARKS[node.mark];
    return `${node.label || 'Top'}${owner}: ${textOf(node)}${meaning ? `, ${meaning}` : ''}`;
  }

  const gestures: Gestures = {
    tap: (id, { withShift }) =>
      editor.moving ? editor.moveInto(id) : editor.select(id, withShift),
    drag(id, over) {
      const isOverWord = over !== undefined && !nodes[over - 1].isPhrase;
      editor.selection = { from: id, to: isOverWord ? over : id };
      editor.moving = over && over !== id && !isOverWord ? { parent: over } : undefined;
    },
    drop: () => editor.moving && editor.moveInto(editor.moving.parent),
  };
</script>

<PaneFrame
  bind:this={frame}
  {editor}
  {scene}
  {describe}
  {gestures}
  {onexport}
  shortcuts={BRACKET_SHORTCUTS}
  gestureHelp={GESTURES}
  chosen={chosen?.id}
  alsoChosen={selectedWords}
  candidate={editor.moving?.parent}
>
  {#snippet tools()}
    <button
      class="quiet"
      title="Bars between the words: the taller, the higher the phrase that is split there (H)"
      aria-pressed={hasBars}
      onclick={() => (look.distances = !hasBars)}
    >
      Distances
    </button>
    {#if session.reference}
      <Segmented label="Arrangement" choices={ARRANGEMENTS} bind:value={look.arrangement} />
      <span class="help">
        {session.bracketProtocol === 'induction' ? 'Spans' : 'Spans and labels'} are compared
      </span>
    {/if}
  {/snippet}
  {#snippet status()}
    {#if editor.moving && span}
      <div class="row choosing" role="status">
        <span class="clip">Choose the phrase that takes <bdi><b>{textOf(span)}</b></bdi></span>
        <button class="quiet" onclick={() => editor.cancel()}>Cancel</button>
      </div>
    {:else}
      <p class="row help legend">
        {#each legend as { tone, sign, meaning, count } (meaning)}
          <span class="row"><ToneLine {tone} />{sign} {meaning} <b>{count}</b></span>
        {/each}
        {#if hasBars && distances}
          <span>
            Bars: {distances.isOwn ? 'the model’s distances' : 'distances implied by the tree'}
          </span>
        {/if}
      </p>
    {/if}
  {/snippet}
  {#snippet inspector()}
    {#if !editor.isEditable}
      <div class="hints muted">
        <p>
          {session.layer?.name} holds dependencies. Each word with all that depends on it is shown as
          a bracket.
          <button class="link" onclick={() => session.chooseLayers(session.layer?.id)}>
            Show its arcs
          </button>
        </p>
      </div>
    {:else if chosen && span}
      <NodeInspector
        {editor}
        node={chosen}
        text={textOf(span)}
        inventory={inventory.value}
        ondone={() => frame?.focus()}
      />
    {:else}
      <div class="hints muted">
        <p>{GESTURES}</p>
        <p class="help">
          <kbd>←</kbd> <kbd>→</kbd> words &ensp; <kbd>U</kbd> up &ensp; <kbd>B</kbd> group &ensp;
          <kbd>Delete</kbd> ungroup &ensp; <kbd>L</kbd> label &ensp; <kbd>M</kbd> move &ensp;
          <kbd>?</kbd> all shortcuts
        </p>
      </div>
    {/if}
  {/snippet}
</PaneFrame>

<style>
  .legend {
    flex-wrap: wrap;
    gap: 0 14px;
  }

  .legend span {
    gap: 5px;
  }

  .choosing {
    max-width: 100%;
  }
</style>
