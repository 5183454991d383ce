<!-- One reading's derivation, as a tree or a table, and the reduction at the chosen node. -->
<script lang="ts" module>
  /** For as long as the window is open. */
  let preferred = $state<'tree' | 'table'>();
</script>

<script lang="ts">
  import { tick } from 'svelte';
  import type { DerivationNode } from '../../../../src-shared/contract/readings.ts';
  import {
    layOutDerivation,
    LINE_HEIGHT,
  } from '../../../../src-shared/semantics/derivation-layout.ts';
  import { entryText, nodesOf, nodeTitle } from '../../../../src-shared/semantics/derivation.ts';
  import IconButton from '../../../components/IconButton.svelte';
  import Segmented from '../../../components/Segmented.svelte';
  import { measureText } from '../../trees/sentence/scene-graph.ts';
  import Steps from './Steps.svelte';

  let { top, reading }: { top: DerivationNode; reading: number } = $props();

  const SMALLEST_LEGIBLE = 0.72;
  /** A tree that would take more scrolling than this starts as a table. */
  const MOST_OVERFLOW = 1.35;
  const name = $props.id();
  const nodes = $derived(nodesOf(top));
  const layout = $derived(layOutDerivation(top, measureText));
  let room = $state(0);
  const zoom = $derived(Math.max(SMALLEST_LEGIBLE, Math.min(1, room / layout.width)));
  const fits = $derived(layout.width * zoom <= room * MOST_OVERFLOW);
  const shape = $derived(preferred ?? (fits ? 'tree' : 'table'));
  /** Another derivation starts again at its top. */
  let chosen = $derived<number | undefined>((void top, undefined));
  const { node } = $derived(nodes[chosen ?? 0]);

  async function choose(at: number, input: HTMLElement) {
    chosen = at;
    await tick();
    input.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  const account = $derived(
    {
      rule: node.detail,
      store: `The quantifier goes into store under ${node.detail}, and a placeholder stands in for it.`,
      retrieve: `The quantifier under ${node.detail} leaves the store, and binds its variable.`,
    }[node.operation],
  );
</script>

{#snippet choice(at: number)}
  {const { node: own } = $derived(nodes[at])}
  <input
    type="radio"
    class="covering"
    {name}
    checked={at === (chosen ?? 0)}
    onclick={({ currentTarget }) => choose(at, currentTarget)}
    aria-label="{nodeTitle(own)}: {own.words}"
  />
{/snippet}

<div class="row heading" bind:clientWidth={room}>
  <h2>Derivation of reading {reading}</h2>
  <p class="help grow clip">
    Logical forms and <span class="store">⟨stores⟩</span>. Choose a node for its reduction.
  </p>
  <Segmented
    label="Show the derivation as"
    choices={{ tree: 'Tree', table: 'Table' }}
    bind:value={() => shape, (value) => (preferred = value)}
  />
</div>
<div class="derivation" role="radiogroup" aria-label="Derivation">
  {#if room > 0 && shape === 'tree'}
    <div
      class="tree"
      style:zoom
      style:width="{layout.width}px"
      style:height="{layout.height}px"
      style:line-height="{LINE_HEIGHT}px"
    >
      <svg width={layout.width} height={layout.height} aria-hidden="true">
        <path d={layout.branches.map((points) => `M${points.join('L')}`).join('')} />
      </svg>
      {#each layout.boxes as { title, formula, store, x, y, width, height }, at (at)}
        <label
          class={['choice', nodes[at].node.operation]}
          style:left="{x}px"
          style:top="{y}px"
          style:width="{width}px"
          style:height="{height}px"
        >
          {@render choice(at)}
          <b>{title}</b>
          {#each formula as line, row (row)}<span>{line}</span>{/each}
          {#each store as line, row (row)}<span class="store">{line}</span>{/each}
        </label>
      {/each}
      {#each layout.words as { text, x, y }, at (at)}
        <i style:left="{x}px" style:top="{y}px">{text}</i>
      {/each}
    </div>
  {:else if room > 0}
    <table>
      <thead><tr><th>Phrase</th><th>Logical form and store</th></tr></thead>
      <tbody>
        {#each nodes as { node: own, depth }, at (at)}
          <tr class="choice">
            <th
              scope="row"
              class="clip"
              style:padding-inline-start="{8 + 9 * Math.min(depth, 16)}px"
            >
              {@render choice(at)}
              <b>{nodeTitle(own)}</b>
              <i>{own.words}</i>
            </th>
            <td>
              <p>{own.formula}</p>
              {#each own.store as entry (entry.variable)}<p class="store">
                  {entryText(entry)}
                </p>{/each}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</div>
<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<section
  class={{ pinned: chosen !== undefined }}
  aria-label="Reduction at the chosen node"
  tabindex="0"
>
  <div class="row">
    <h3 class="grow">{nodeTitle(node)} <i>{node.words}</i></h3>
    {#if chosen !== undefined}<IconButton
        icon="close"
        label="Put the reduction away"
        onclick={() => (chosen = undefined)}
      />{/if}
  </div>
  <p class="help">{account}</p>
  <Steps steps={node.steps} result={node.formula} />
</section>

<style>
  .heading {
    margin-top: 6px;
  }

  .derivation {
    overflow-x: auto;
  }

  .tree {
    position: relative;
    margin: 2px auto;
    font-family: system-ui, 'Segoe UI', 'Noto Sans', sans-serif;
    text-align: center;
    white-space: nowrap;

    > :not(svg) {
      position: absolute;
      translate: -50%;
    }

    > i {
      font-size: 16px;
      line-height: 24px;
    }
  }

  path {
    fill: none;
    stroke: var(--text-muted);
    stroke-linejoin: round;
  }

  label {
    display: flex;
    flex-direction: column;
    justify-content: center;
    border-radius: var(--radius);
    box-shadow: inset 0 0 0 1px var(--line);

    &:not(:hover, :has(:checked)) {
      background: var(--surface-sunken);
    }

    &:not(.rule) {
      box-shadow: inset 0 0 0 1px var(--stored);
    }

    &:has(:checked) {
      box-shadow: inset 0 0 0 1.5px var(--accent);
    }
  }

  input {
    scroll-margin-bottom: 28vh;
  }

  b {
    color: var(--accent);
    font-size: var(--text-small);
    font-weight: 600;
  }

  .heading,
  .derivation {
    --stored: light-dark(#1563a3, #6db8f5);
  }

  :is(span, p).store {
    color: var(--stored);
  }

  table {
    width: 100%;
    table-layout: fixed;
  }

  thead th:first-child {
    width: 38%;
  }

  tbody th {
    vertical-align: top;
  }

  section {
    padding: 8px 0 16px;
    border-top: 1px solid var(--line);
    background: var(--surface);
  }

  /* It stays in sight while the user goes through the nodes. */
  .pinned {
    position: sticky;
    bottom: 0;
    max-height: 26vh;
    overflow: auto;
  }

  h3 i {
    font-weight: normal;
  }
</style>
