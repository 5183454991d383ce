<script lang="ts">
  import { dependencyScene } from '../../../../src-shared/layout/dependency-scene.ts';
  import { ARRANGEMENTS, figureOf, STYLES } from '../../../../src-shared/layout/figure.ts';
  import { ROOT } from '../../../../src-shared/treebank/sentence.ts';
  import { call } from '../../../client/api.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import Icon from '../../../components/Icon.svelte';
  import IconButton from '../../../components/IconButton.svelte';
  import Segmented from '../../../components/Segmented.svelte';
  import Guide from '../learning/Guide.svelte';
  import { look, type TreeSession } from '../session.svelte.ts';
  import { Editor } from './editor.svelte.ts';
  import Legend from './Legend.svelte';
  import PaneFrame from './PaneFrame.svelte';
  import { measureText } from './scene-graph.ts';
  import type { Gestures } from './SceneCanvas.svelte';
  import { SHORTCUTS } from './shortcuts.ts';
  import WordInspector from './WordInspector.svelte';

  let { session, onexport }: { session: TreeSession; onexport(): void } = $props();

  // svelte-ignore state_referenced_locally
  const editor = new Editor(session);
  const { viewed, view } = $derived(session);
  // This also starts the reader, which is then warm for the first search.
  const inventory = new Loaded(() => call('trees.inventory', { view }));
  let frame = $state<{ focus(): void }>();
  let rootTarget = $state<HTMLElement>();

  const layerName = $derived(session.layer?.name ?? '');
  const referenceName = $derived(session.reference?.name);
  const figure = $derived.by(() => {
    if (!viewed) return undefined;
    const reference =
      referenceName === undefined ? undefined : { ...viewed.reference, name: referenceName };
    const made = figureOf(
      viewed.sentence,
      viewed.mask,
      { ...viewed.shown, name: layerName },
      reference,
    );
    if (!look.confidences)
      for (const arc of made.layers.flatMap(({ arcs }) => arcs)) arc.confidence = null;
    return made;
  });
  const scene = $derived(figure && dependencyScene(figure, look, measureText));

  const suggestedHead = $derived(
    editor.suspect?.word === editor.word ? editor.suspect?.suggestedHead : undefined,
  );

  function describe(word: number): string {
    const formOf = (position: number) => figure?.sentence.words[position - 1]?.form;
    const arc = figure?.layers[0].arcs.find((each) => each.word === word);
    const attachment = !arc
      ? 'no head'
      : arc.head === ROOT
        ? 'root'
        : `${arc.label || 'dependent'} of ${formOf(arc.head)}`;
    const verdict = arc && !['plain', 'quiet'].includes(arc.tone) ? `, ${arc.tone}` : '';
    return `${formOf(word)}: ${attachment}${verdict}`;
  }

  const gestures: Gestures = {
    tap(word, { onArc, withShift }) {
      if (word && !onArc && (editor.choosing || (withShift && editor.word)))
        return editor.attach(word);
      editor.word = word;
      editor.choosing = onArc ? {} : undefined;
    },
    drag(word, over, { clientX, clientY }) {
      const isOverRoot =
        rootTarget && document.elementsFromPoint(clientX, clientY).includes(rootTarget);
      editor.word = word;
      editor.choosing = { head: isOverRoot ? ROOT : over === word ? undefined : over };
    },
    drop: () => editor.attach(editor.choosing?.head),
  };
</script>

<PaneFrame
  bind:this={frame}
  {editor}
  {scene}
  {describe}
  {gestures}
  {onexport}
  shortcuts={SHORTCUTS}
  gestureHelp="Drag a word, or its arc, onto its new head. Or click the arc and then the head."
  chosen={editor.word}
  candidate={editor.choosing ? editor.choosing.head : suggestedHead}
>
  {#snippet tools()}
    <Segmented label="Drawing" choices={STYLES} bind:value={look.style} />
    {#if session.reference}
      <Segmented label="Arrangement" choices={ARRANGEMENTS} bind:value={look.arrangement} />
    {/if}
    <IconButton
      icon="percent"
      label="Show the model’s confidence"
      aria-pressed={look.confidences}
      onclick={() => (look.confidences = !look.confidences)}
    />
  {/snippet}
  {#snippet actions(pane)}
    <IconButton
      icon="split"
      label="Split or join words and sentences"
      keys="S"
      onclick={() => pane.open('words')}
    />
    <button
      disabled={!session.adviser}
      title="Keep the fixed arcs, and let {session.adviser?.name ??
        'a model'} choose the others (U)"
      onclick={() => editor.reparse()}
    >
      <Icon name="refresh" size={13} />Reparse
    </button>
    <button
      title="Fix every arc of this tree (A)"
      disabled={!viewed?.shown}
      onclick={() => editor.edit({ kind: 'accept' })}
    >
      <Icon name="check" />Accept
    </button>
  {/snippet}
  {#snippet banner()}{#if viewed}<Guide {editor} {viewed} />{/if}{/snippet}
  {#snippet status()}
    {#if editor.choosing && editor.word}
      <div class="row choosing" role="status">
        <span>
          Choose the head of <bdi><b>{viewed?.sentence.words[editor.word - 1]?.form}</b></bdi>, or
        </span>
        <button
          bind:this={rootTarget}
          class={{ primary: editor.choosing.head === ROOT }}
          onclick={() => editor.makeRoot()}
        >
          Make it the root
        </button>
      </div>
    {:else if figure}<Legend {figure} />{/if}
  {/snippet}
  {#snippet inspector()}
    {#if viewed && editor.word && editor.word <= editor.length}
      <WordInspector
        {editor}
        {viewed}
        word={editor.word}
        inventory={inventory.value}
        ondone={() => frame?.focus()}
      />
    {:else}
      <div class="hints muted">
        <p>
          Drag a word, or its arc, onto its new head. Click a word for its fields and its likely
          heads.
        </p>
        <p class="help">
          <kbd>↑</kbd> <kbd>↓</kbd> sentences &ensp; <kbd>←</kbd> <kbd>→</kbd> words &ensp;
          <kbd>H</kbd>
          head &ensp;
          <kbd>L</kbd> label &ensp; <kbd>A</kbd> accept &ensp; <kbd>?</kbd> all shortcuts
        </p>
      </div>
    {/if}
  {/snippet}
</PaneFrame>
