<script lang="ts">
  import {
    percentage,
    type InducedCategories,
    type InducedCategory,
    type Tally,
  } from '../../../src-shared/contract/insight.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { linkTo } from '../../client/route.svelte.ts';

  interface Props {
    runId: number;
    source: InducedCategories['source'];
    category: InducedCategory;
    all: InducedCategory[];
    onchoose(name: string): void;
  }

  const PAGE = 50;

  let { runId, source, category, all, onchoose }: Props = $props();

  let filter = $state.raw<{ example?: string; gold?: string }>({});
  let limit = $state(PAGE);
  const occurrences = new Loaded(() =>
    call('insight.occurrences', { runId, category: category.name, limit, ...filter }),
  );
  const isPhrase = $derived(category.kind === 'phrase');
  const exampleOf = (child: string) => all.find(({ name }) => name === child)?.examples[0]?.text;

  function toggle(key: keyof typeof filter, text: string) {
    [filter, limit] = [filter[key] === text ? {} : { [key]: text }, PAGE];
  }
</script>

{#snippet tallies(title: string, key: keyof typeof filter, items: Tally[])}
  {#if items.length > 0}
    <div role="group" aria-label={title}>
      <h4 class="clip" {title}>{title}</h4>
      {#each items as { text, count } (text)}
        <button
          class="row entry"
          style:--share={count / category.count}
          aria-pressed={filter[key] === text}
          title={text}
          onclick={() => toggle(key, text)}
        >
          <bdi class="grow clip">{text}</bdi>
          <span class="help">{key === 'gold' ? percentage(count / category.count) : count}</span>
        </button>
      {/each}
    </div>
  {/if}
{/snippet}

<div class="details" role="group" aria-label="Category {category.name}">
  <p>
    <strong>{category.name}</strong>
    <span class="muted">
      {counted(category.count, category.kind)}
      {#if category.atTop >= 0.005}· tops {percentage(category.atTop)} of sentences{/if}
    </span>
  </p>
  <div class="lists">
    <div class={{ wide: isPhrase }} role="group" aria-label="Likeliest rules">
      <h4 class="clip">Likeliest rules</h4>
      {#each category.rules as { children, probability }, index (index)}
        <p class="row entry" style:--share={probability}>
          <span class="muted">→</span>
          {#each children as child, side (side)}
            {#if isPhrase}
              <span class="child clip" title={exampleOf(child)}>
                <button class="link" onclick={() => onchoose(child)}>{child}</button>
                <bdi class="help">{exampleOf(child)}</bdi>
              </span>
            {:else}
              <bdi class="child clip">{child}</bdi>
            {/if}
          {/each}
          <span class="help">{percentage(probability)}</span>
        </p>
      {/each}
    </div>
    {@render tallies(`Commonest ${category.kind}s`, 'example', category.examples)}
    {@render tallies(isPhrase ? 'In gold' : 'Tags', 'gold', category.gold)}
  </div>
  {#if occurrences.error}
    <p class="callout danger">{occurrences.error}</p>
  {:else if source && occurrences.value?.total}
    {const { total, shown } = $derived(occurrences.value)}
    {const only = $derived(filter.example ?? filter.gold)}
    <h4>
      {counted(total, 'place')}
      {#if only}<span class="badge"><bdi>{only}</bdi></span>{/if}
      <span class="help">Each opens its tree.</span>
    </h4>
    <ul aria-label="Sentences">
      {#each shown as { position, before, text, after }, index (index)}
        {const place = $derived({ corpus: source.corpusId, layer: source.layerId })}
        <li>
          <a dir="auto" href={linkTo('trees', { ...place, sentence: position + 1 })}>
            {before} <mark>{text}</mark>
            {after}
          </a>
        </li>
      {/each}
      {#if shown.length < total}
        <li><button class="link" onclick={() => (limit += PAGE)}>Show more</button></li>
      {/if}
    </ul>
  {/if}
</div>

<style>
  .details {
    display: flex;
    flex-direction: column;
    gap: 8px;
    padding: 10px 14px 4px;
  }

  strong {
    margin-inline-end: 6px;
    font-size: 15px;
  }

  h4 {
    margin: 0 0 2px;
    font-weight: 600;
  }

  h4 .help {
    margin-inline-start: 6px;
    font-weight: 400;
  }

  .lists {
    display: flex;
    gap: 16px;
  }

  .lists > div {
    flex: 1;
    min-width: 0;
  }

  .lists > .wide {
    flex: 1.7;
  }

  .entry {
    gap: 6px;
    width: 100%;
    height: 23px;
    min-height: 0;
    margin-top: 1px;
    padding: 0 6px;
    border: none;
    border-radius: 3px;
    background: linear-gradient(to right, var(--accent-soft) calc(100% * var(--share)), #0000 0);
    box-shadow: none;
    font-weight: inherit;
    text-align: start;
  }

  .entry[aria-pressed='true'] {
    box-shadow: inset 0 0 0 1.5px var(--accent);
  }

  .entry > .help {
    min-width: 28px;
    text-align: end;
  }

  .child {
    flex: 1;
  }

  ul {
    margin: -6px -6px 0;
    padding: 0;
    overflow: auto;
    list-style: none;
  }

  li > * {
    display: block;
    padding: 3px 6px;
    border-radius: 3px;
  }

  li a {
    color: var(--text-muted);
    text-decoration: none;
  }

  li a:hover {
    background: var(--surface-hover);
  }

  mark {
    border-radius: 2px;
    background: var(--highlight);
    color: var(--text);
  }
</style>
