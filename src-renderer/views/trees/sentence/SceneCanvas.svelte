<!--
  Draws a scene in cytoscape, and reports what the mouse does to its words and arcs. The browser
  does the scrolling: the canvas stays the size of the view and is panned to match.
-->
<script lang="ts" module>
  export interface Gestures {
    /** `onArc` is true for the shown layer's arc of the word. No word means the background. */
    tap(word: number | undefined, how: { onArc: boolean; withShift: boolean }): void;
    /** A word, or its arc, is dragged, and now lies over `over`. */
    drag(word: number, over: number | undefined, event: MouseEvent): void;
    drop(): void;
  }
</script>

<script lang="ts">
  import cytoscape, { type Core, type EventObject } from 'cytoscape';
  import { onMount } from 'svelte';
  import type { Scene, SceneNode } from '../../../../src-shared/layout/scene.ts';
  import { theme } from '../../../client/theme.svelte.ts';
  import { elementsOf, styleOf } from './scene-graph.ts';

  interface Props {
    scene: Scene;
    /** The view returns to the sentence's start when this changes. */
    sentenceId: number;
    /** Undefined fits the scene to the view, for as long as it stays legible. */
    zoom?: number | 'whole';
    chosen?: number;
    /** The rest of a selection of several. */
    alsoChosen?: number[];
    candidate?: number;
    found?: number[];
    /** What a screen reader says of a word. */
    describe(word: number): string;
    gestures: Gestures;
  }

  let { scene, sentenceId, zoom, chosen, alsoChosen, candidate, found, describe, gestures }: Props =
    $props();

  const [SMALLEST_LEGIBLE, LARGEST_FITTED] = [0.8, 1.2];
  const DRAG_THRESHOLD = 5;
  const EDGE_SCROLL = { zone: 50, step: 14 };

  const { palette } = $derived(theme);
  let viewport: HTMLElement;
  let container: HTMLElement;
  let graph = $state.raw<Core>();
  let [width, height] = $state([0, 0]);
  let scrolled = $state.raw({ x: 0, y: 0 });
  /** From the dragged word to the pointer, in the scene's pixels. */
  let tether = $state.raw<{ from: SceneNode; x: number; y: number }>();

  const words = $derived(
    scene.nodes
      .filter(({ role }) => role === 'word')
      .filter(({ word }, index) => word === index + 1),
  );
  const phrases = $derived(
    scene.nodes.filter(({ role, word = 0 }) => role === 'twig' && word > words.length),
  );
  const scale = $derived.by(() => {
    if (typeof zoom === 'number') return zoom;
    const fitting = Math.min(
      (width - 1) / scene.width,
      (height - 1) / scene.height,
      LARGEST_FITTED,
    );
    return Math.max(fitting, zoom === 'whole' ? 0.02 : SMALLEST_LEGIBLE);
  });
  /** The words keep to one height from sentence to sentence, where there is room. */
  const corner = $derived({
    x: Math.max(0, (width - scene.width * scale) / 2),
    y: Math.max(0, Math.min(0.48 * height - words[0].y * scale, height - scene.height * scale)),
  });

  export const currentScale = () => scale;
  export const focus = () => viewport.focus({ preventScroll: true });

  /** A word is easier to hit than to see: its whole column of texts counts. */
  function wordAt({ x, y }: { x: number; y: number }): number | undefined {
    const isOver = (node: SceneNode) =>
      Math.abs(x - node.x) <= node.width / 2 + 3 && Math.abs(y - node.y) <= node.height / 2 + 8;
    return scene.nodes.find((node) => node.word && node.role !== 'label' && isOver(node))?.word;
  }

  function listen(core: Core) {
    let press: { word?: number; onArc: boolean; start: EventObject['position'] } | undefined;
    core.on('tapstart', ({ target, position }) => {
      const word: number | undefined = target === core ? undefined : target.data('word');
      const onArc = word !== undefined && target.data('layer') === 0 && !target.hasClass('twig');
      press = { word: word ?? wordAt(position), onArc, start: position };
      focus();
    });
    core.on('tapdrag', ({ position, originalEvent, target }) => {
      viewport.style.cursor = tether
        ? 'grabbing'
        : target !== core && target.data('word')
          ? 'pointer'
          : '';
      if (!press?.word) return;
      const { word, start } = press;
      if (!tether && Math.hypot(position.x - start.x, position.y - start.y) < DRAG_THRESHOLD)
        return;
      const own = scene.nodes.filter(
        (node) => node.word === word && ['word', 'twig'].includes(node.role),
      );
      const distance = (node: SceneNode) => Math.hypot(node.x - start.x, node.y - start.y);
      tether = { from: own.sort((a, b) => distance(a) - distance(b))[0], ...position };
      gestures.drag(word, wordAt(position), originalEvent);
      const { left, right } = viewport.getBoundingClientRect();
      const { clientX } = originalEvent;
      viewport.scrollLeft +=
        EDGE_SCROLL.step *
        (Number(clientX > right - EDGE_SCROLL.zone) - Number(clientX < left + EDGE_SCROLL.zone));
    });
    core.on('tapend', ({ originalEvent }) => {
      if (tether) gestures.drop();
      else if (press)
        gestures.tap(press.word, { onArc: press.onArc, withShift: originalEvent.shiftKey });
      press = tether = undefined;
    });
  }

  onMount(() => {
    const core = cytoscape({
      container,
      layout: { name: 'preset' },
      userZoomingEnabled: false,
      userPanningEnabled: false,
      boxSelectionEnabled: false,
      autoungrabify: true,
      autounselectify: true,
    });
    listen(core);
    graph = core;
    return () => core.destroy();
  });

  $effect(() => void graph?.style(styleOf(palette)));
  $effect(() => {
    const elements = elementsOf(scene, palette);
    graph?.batch(() => {
      graph?.elements().remove();
      graph?.add(elements);
    });
  });
  $effect(() => {
    void [scene, palette];
    graph?.batch(() =>
      graph?.elements().forEach((element) => {
        const word = element.data('word');
        const isWord = element.hasClass('word') || element.hasClass('twig');
        element.toggleClass(
          'chosen',
          word !== undefined &&
            (word === chosen || alsoChosen?.includes(word) === true) &&
            (isWord || element.isEdge()),
        );
        element.toggleClass('candidate', isWord && word === candidate);
        element.toggleClass('found', isWord && found?.includes(word) === true);
      }),
    );
  });
  $effect(() => void (width + height > 0 && graph?.resize()));
  $effect(
    () =>
      void graph?.viewport({
        zoom: scale,
        pan: { x: corner.x - scrolled.x, y: corner.y - scrolled.y },
      }),
  );

  const opened = $derived(sentenceId);
  const inFocus = $derived(candidate || chosen || (found?.length ? Math.min(...found) : undefined));
  let placed: number | undefined;
  $effect(() => {
    if (placed !== opened && height > 0) {
      placed = opened;
      viewport.scrollTo(
        scene.isRightToLeft ? viewport.scrollWidth : 0,
        words[0].y * scale - height / 2,
      );
    }
  });
  $effect(() => {
    void opened;
    if (inFocus && !tether)
      viewport
        .querySelector(`#word-${inFocus}`)
        ?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  });

  function onwheel(event: WheelEvent) {
    if (viewport.scrollHeight <= viewport.clientHeight) viewport.scrollLeft += event.deltaY;
  }
</script>

<div
  class="viewport"
  role="listbox"
  aria-label="Words of the tree"
  aria-orientation="horizontal"
  aria-activedescendant={candidate || chosen ? `word-${candidate || chosen}` : undefined}
  tabindex="0"
  bind:this={viewport}
  bind:clientWidth={width}
  bind:clientHeight={height}
  onscroll={({ currentTarget: { scrollLeft, scrollTop } }) =>
    (scrolled = { x: scrollLeft, y: scrollTop })}
  {onwheel}
>
  <div class="extent" style:width="{scene.width * scale}px" style:height="{scene.height * scale}px">
    <div
      class="canvas"
      aria-hidden="true"
      style:width="{width}px"
      style:height="{height}px"
      bind:this={container}
    ></div>
    <div class="overlay" style:transform="translate({corner.x}px, {corner.y}px) scale({scale})">
      {#each [...words, ...phrases] as { word = 0, x, y, width, height } (word)}
        <div
          id="word-{word}"
          role="option"
          aria-label={describe(word)}
          aria-selected={word === chosen}
          style="left: {x - width / 2}px; top: {y -
            height / 2}px; width: {width}px; height: {height}px"
        ></div>
      {/each}
      {#if tether}
        {const { from, x, y } = $derived(tether)}
        <svg aria-hidden="true">
          <path
            d="M{from.x} {from.y - from.height / 2}Q{(from.x + x) / 2} {Math.min(from.y, y) -
              70} {x} {y}"
          />
          <circle cx={x} cy={y} r="3.500" />
        </svg>
      {/if}
    </div>
  </div>
</div>

<style>
  .viewport {
    position: absolute;
    inset: 0;
    overflow: auto;
    outline: none;
    scroll-padding: 60px 120px;
  }

  .viewport:focus-visible {
    box-shadow: inset 0 0 0 1px var(--accent);
  }

  .extent {
    position: relative;
    min-width: 100%;
    min-height: 100%;
    overflow: clip;
  }

  .canvas {
    position: sticky;
    inset: 0 auto auto 0;
  }

  .overlay {
    position: absolute;
    inset: 0 auto auto 0;
    transform-origin: 0 0;
    pointer-events: none;
  }

  .overlay > * {
    position: absolute;
    overflow: visible;
  }

  path {
    fill: none;
    stroke: var(--accent);
    stroke-dasharray: 5 3;
    stroke-width: 1.8;
  }

  circle {
    fill: var(--accent);
  }
</style>
