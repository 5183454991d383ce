<!-- The frame round a sentence's tree: history, text, canvas, zoom and remark. -->
<script lang="ts" generics="Subject extends SentenceEditor">
  import type { ComponentProps, Snippet } from 'svelte';
  import type { Scene } from '../../../../src-shared/layout/scene.ts';
  import { Loaded } from '../../../client/loaded.svelte.ts';
  import Icon from '../../../components/Icon.svelte';
  import IconButton from '../../../components/IconButton.svelte';
  import TextDialog from '../../corpora/TextDialog.svelte';
  import { loadHighlights } from '../list/highlights.ts';
  import SceneCanvas from './SceneCanvas.svelte';
  import type { SentenceEditor } from './sentence-editor.ts';
  import SentenceHeader from './SentenceHeader.svelte';
  import { claimKey, type Pane, type Shortcuts } from './shortcuts.ts';
  import ShortcutsDialog from './ShortcutsDialog.svelte';

  interface Props extends Pick<
    ComponentProps<typeof SceneCanvas>,
    'describe' | 'gestures' | 'chosen' | 'alsoChosen' | 'candidate'
  > {
    editor: Subject;
    shortcuts: Shortcuts<Subject>;
    /** What the mouse does, in words. */
    gestureHelp: string;
    scene?: Scene;
    onexport(): void;
    /** At the start of the toolbar, and at its end. */
    tools: Snippet;
    actions?: Snippet<[Pane]>;
    /** Above the sentence's text. */
    banner?: Snippet;
    /** The line below the canvas. */
    status: Snippet;
    inspector: Snippet;
  }

  let {
    editor,
    shortcuts,
    gestureHelp,
    scene,
    onexport,
    tools,
    actions,
    banner,
    status,
    inspector,
    ...drawing
  }: Props = $props();

  const ZOOM_STEP = 1.2;

  const { session } = $derived(editor);
  const { viewed, overview, view } = $derived(session);
  const highlights = new Loaded(() => loadHighlights(session, [session.position]));
  let canvas = $state<SceneCanvas>();
  let zoom = $state<number | 'whole'>();
  let dialog = $state<'shortcuts' | 'words'>();

  export const focus = () => canvas?.focus();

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

  /** Keys pressed before the sentence that they are meant for has loaded. */
  const typedAhead: (() => unknown)[] = [];

  function onkeydown(event: KeyboardEvent) {
    const pressed = claimKey(event, shortcuts);
    if (!pressed) return;
    const run = () => pressed.run(editor, pane, pressed.key);
    if (typedAhead.length > 0 || (session.isTurning && !pressed.turns)) typedAhead.push(run);
    else run();
  }

  function catchUp() {
    while (!session.isTurning && typedAhead.length > 0) typedAhead.shift()?.();
  }

  // Shortcuts change state, which is no work for an effect.
  $effect(() => void (session.isTurning || queueMicrotask(catchUp)));

  function onNoteKey(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (event.key === 'Escape') event.currentTarget.value = viewed?.remark.note ?? '';
    if (!event.isComposing && ['Enter', 'Escape'].includes(event.key)) canvas?.focus();
  }
</script>

<svelte:window {onkeydown} />

<section aria-label="Sentence">
  <div class="row toolbar">
    {@render tools()}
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
    {@render actions?.(pane)}
  </div>

  {#if viewed && scene}
    {@render banner?.()}
    <SentenceHeader {session} {viewed} />
    <div class="stage">
      <SceneCanvas
        bind:this={canvas}
        {...drawing}
        {scene}
        {zoom}
        sentenceId={viewed.id}
        found={highlights.value?.[viewed.position]}
      />
    </div>
    <div class="row under">
      <div class="grow">{@render status()}</div>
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
    <div class={['inspector', { low: session.bracketProtocol }]}>{@render inspector()}</div>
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

{#if dialog === 'shortcuts'}<ShortcutsDialog
    groups={shortcuts}
    gestures={gestureHelp}
    onclose={() => (dialog = undefined)}
  />{/if}
{#if dialog === 'words'}<TextDialog
    corpusId={view.corpusId}
    position={session.position}
    word={drawing.chosen}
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

  .under :global(.choosing) {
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

  .low {
    justify-content: center;
    height: 66px;
  }

  .inspector :global(.hints) {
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
