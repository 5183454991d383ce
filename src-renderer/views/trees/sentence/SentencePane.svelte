<script lang="ts">
  import { dependencyScene } from '../../../../src-shared/layout/dependency-scene.ts';
  import { ARRANGEMENTS, figureOf, STYLES } from '../../../../src-shared/layout/figure.ts';
  import { ROOT } from '../../../../src-shared/treebank/sentence.ts';
  import { call } from '../../../client/api.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import Icon from '../../../components/Icon.svelte';
  import IconButton from '../../../components/IconButton.svelte';
  import Segmented from '../../../components/Segmented.svelte';
  import TextDialog from '../../corpora/TextDialog.svelte';
  import Guide from '../learning/Guide.svelte';
  import { loadHighlights } from '../list/highlights.ts';
  import { look, type TreeSession } from '../session.svelte.ts';
  import { Editor } from './editor.svelte.ts';
  import Legend from './Legend.svelte';
  import { measureText } from './scene-graph.ts';
  import SceneCanvas, { type Gestures } from './SceneCanvas.svelte';
  import SentenceHeader from './SentenceHeader.svelte';
  import { runShortcut, type Pane } from './shortcuts.ts';
  import ShortcutsDialog from './ShortcutsDialog.svelte';
  import WordInspector from './WordInspector.svelte';

  let { session, onexport }: { session: TreeSession; onexport(): void } = $props();

  const ZOOM_STEP = 1.2;

  // svelte-ignore state_referenced_locally
  const editor = new Editor(session);
  const { viewed, overview, view } = $derived(session);
  const highlights = new Loaded(() => loadHighlights(session, [session.position]));
  // This also starts the reader, which is then warm for the first search.
  const inventory = new Loaded(() => call('trees.inventory', { view }));
  let canvas = $state<SceneCanvas>();
  let rootTarget = $state<HTMLElement>();
  let zoom = $state<number | 'whole'>();
  let dialog = $state<'shortcuts' | 'words'>();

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

  const pane: Pane = {
    focus: (id) => document.getElementById(id)?.focus(),
    open: (name) => (name === 'export' ? onexport() : (dialog = name)),
    zoom(how) {
      const scale = (canvas?.currentScale() ?? 1) * (how === 'in' ? ZOOM_STEP : 1 / ZOOM_STEP);
      zoom =
        how !== 'whole'
          ? Math.max(0.1, Math.min(scale, 3))
          : zoom === 'whole'
            ? undefined
            : 'whole';
    },
  };

  function onNoteKey(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (event.key === 'Escape') event.currentTarget.value = viewed?.remark.note ?? '';
    if (!event.isComposing && ['Enter', 'Escape'].includes(event.key)) canvas?.focus();
  }
</script>

<svelte:window onkeydown={(event) => runShortcut(event, editor, pane)} />

<section aria-label="Sentence">
  <div class="row toolbar">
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
    <span class="grow"></span>
    <IconButton
      icon="undo"
      label="Undo{overview.undo ? `: ${overview.undo}` : ''}"
      keys="Ctrl+Z"
      disabled={!overview.undo}
      onclick={() => editor.step('undo')}
    />
    <IconButton
      icon="redo"
      label="Redo{overview.redo ? `: ${overview.redo}` : ''}"
      keys="Ctrl+Shift+Z"
      disabled={!overview.redo}
      onclick={() => editor.step('redo')}
    />
    <IconButton
      icon="revert"
      label="Drop this sentence’s corrections"
      disabled={!viewed?.shown?.isCorrected}
      onclick={() => editor.revert()}
    />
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
  </div>

  {#if viewed && figure && scene}
    <Guide {editor} {viewed} />
    <SentenceHeader {session} {viewed} />
    <div class="stage">
      <SceneCanvas
        bind:this={canvas}
        {scene}
        {zoom}
        {describe}
        {gestures}
        sentenceId={viewed.id}
        chosen={editor.word}
        candidate={editor.choosing ? editor.choosing.head : suggestedHead}
        found={highlights.value?.[viewed.position]}
      />
    </div>
    <div class="row under">
      <div class="grow">
        {#if editor.choosing && editor.word}
          <div class="row choosing" role="status">
            <span>
              Choose the head of <bdi><b>{viewed.sentence.words[editor.word - 1]?.form}</b></bdi>,
              or
            </span>
            <button
              bind:this={rootTarget}
              class={{ primary: editor.choosing.head === ROOT }}
              onclick={() => editor.makeRoot()}
            >
              Make it the root
            </button>
          </div>
        {:else}<Legend {figure} />{/if}
      </div>
      <IconButton icon="zoomOut" label="Zoom out" keys="-" onclick={() => pane.zoom('out')} />
      <IconButton icon="zoomIn" label="Zoom in" keys="+" onclick={() => pane.zoom('in')} />
      <IconButton
        icon="fit"
        label="Fit the whole tree"
        keys="0"
        aria-pressed={zoom === 'whole'}
        onclick={() => pane.zoom('whole')}
      />
      <IconButton
        icon="keyboard"
        label="Shortcuts"
        keys="?"
        onclick={() => pane.open('shortcuts')}
      />
    </div>

    <div class="inspector">
      {#if editor.word && editor.word <= editor.length}
        <WordInspector
          {editor}
          {viewed}
          word={editor.word}
          inventory={inventory.value}
          ondone={() => canvas?.focus()}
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
    </div>
    <div class="row remark">
      <button
        class="quiet"
        title="Flag this sentence (G)"
        aria-pressed={viewed.remark.flagged}
        onclick={() => editor.remark({ flagged: !viewed.remark.flagged })}
      >
        <Icon name="flag" />{viewed.remark.flagged ? 'Flagged' : 'Flag'}
      </button>
      {#key viewed.id}
        <input
          id="note"
          class="grow"
          dir="auto"
          aria-label="Note"
          placeholder="Write a note on this sentence"
          autocomplete="off"
          value={viewed.remark.note}
          onchange={(event) => editor.remark({ note: event.currentTarget.value.trim() })}
          onkeydown={onNoteKey}
        />
      {/key}
    </div>
  {/if}
</section>

{#if dialog === 'shortcuts'}<ShortcutsDialog onclose={() => (dialog = undefined)} />{/if}
{#if dialog === 'words'}<TextDialog
    corpusId={view.corpusId}
    position={session.position}
    word={editor.word}
    onclose={() => (dialog = undefined)}
  />{/if}

<style>
  section {
    display: flex;
    flex-direction: column;
  }

  .toolbar {
    flex-wrap: wrap;
    gap: 6px;
    padding: 8px 12px;
    border-bottom: 1px solid var(--line);
  }

  .stage {
    position: relative;
    flex: 1;
    min-height: 120px;
  }

  .choosing {
    width: fit-content;
    padding-inline-start: 10px;
    border-radius: var(--radius);
    background: var(--accent-soft);
    white-space: nowrap;
  }

  .under {
    gap: 0;
    padding: 0 8px 2px 16px;
  }

  .inspector {
    display: flex;
    flex: none;
    flex-direction: column;
    justify-content: space-between;
    height: 134px;
    padding: 9px 16px 7px;
    border-top: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  .hints {
    display: grid;
    gap: 8px;
    margin: auto;
    text-align: center;
  }

  .remark {
    padding: 4px 12px 4px 10px;
    border-top: 1px solid var(--line);
  }

  .remark input {
    border-color: transparent;
    background: none;
  }
</style>
