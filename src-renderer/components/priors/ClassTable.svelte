<!-- Word classes and the tags into which they merge. With `onname`, the user can change a tag. -->
<script lang="ts">
  import type { ClassInfo } from '../../../src-shared/contract/priors.ts';
  import { TAG_NAMES } from '../../../src-shared/priors/rule-wording.ts';

  let { classes, onname }: { classes: ClassInfo[]; onname?(info: ClassInfo, tag: string): void } =
    $props();

  const TAGS = Object.keys(TAG_NAMES).filter((tag) => tag !== 'PUNCT');
  const tagOf = ({ named, guess }: ClassInfo) => named?.tag ?? guess;
  const nameOf = (tag: string) => TAG_NAMES[tag] ?? tag;
  const uses = (some: ClassInfo[]) => some.reduce((sum, { occurrences }) => sum + occurrences, 0);
  const percent = (some: ClassInfo[], digits: number) =>
    `${((100 * uses(some)) / uses(classes)).toFixed(digits)}%`;
  const guessOf = ({ guess, isSpread }: ClassInfo) => `${nameOf(guess)}${isSpread ? '' : '?'}`;

  const merged = $derived(Map.groupBy(classes, tagOf));
  let chosen = $state('');
  const shown = $derived(
    (merged.get(chosen) ?? classes).toSorted((a, b) => b.occurrences - a.occurrences),
  );
</script>

<div class="row merged" role="group" aria-label="Merged classes">
  {#each [...merged].sort(([, a], [, b]) => uses(b) - uses(a)) as [tag, members] (tag)}
    <button
      type="button"
      class="quiet"
      aria-pressed={chosen === tag}
      onclick={() => (chosen = chosen === tag ? '' : tag)}
    >
      <b>{nameOf(tag)}</b>{percent(members, 0)}
    </button>
  {/each}
</div>
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="scroll" role="region" aria-label="Word classes" tabindex="0">
  <table>
    <thead>
      <tr>
        <th>Commonest words</th><th>Kind</th><th class="number">Words</th>
        <th class="number">Of the text</th><th>Tag</th>
      </tr>
    </thead>
    <tbody>
      {#each shown as info (info.examples[0])}
        <tr>
          <th class="clip" dir="auto" title={info.examples.join(', ')}>
            {info.examples.join('\u2002·\u2002')}
          </th>
          <td class="muted">{info.isFunction ? 'function' : 'content'}</td>
          <td class="number muted">{info.words.toLocaleString('en-US')}</td>
          <td class="number muted">{percent([info], 1)}</td>
          <td class={{ named: info.named }}>
            {#if onname}
              <select
                aria-label="Tag of the class of {info.examples[0]}"
                value={info.named?.tag ?? ''}
                onchange={({ currentTarget }) => onname(info, currentTarget.value)}
              >
                <option value="">{guessOf(info)}{info.isSpread ? ' (from tags)' : ''}</option>
                {#each TAGS as tag (tag)}<option value={tag}>{nameOf(tag)}</option>{/each}
              </select>
            {:else}
              {info.named ? nameOf(info.named.tag) : guessOf(info)}
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .merged {
    flex-wrap: wrap;
    gap: 0;
    margin-inline-start: -5px;
    font-size: var(--text-small);
  }

  .merged button {
    gap: 3px;
    padding-inline: 5px;
    min-height: 24px;
  }

  b {
    color: var(--text);
    font-weight: 500;
  }

  .scroll {
    height: clamp(160px, 100vh - 290px, 600px);
    overflow: auto;
    scroll-padding-top: 28px;
  }

  table {
    width: 100%;
  }

  :is(th, td) {
    height: 29px;
    padding-block: 2px;
    white-space: nowrap;
  }

  thead th {
    position: sticky;
    top: 0;
    background: var(--surface);
  }

  th:first-child {
    width: 100%;
    max-width: 0;
    padding-inline-start: 0;
    text-align: left;
  }

  select {
    width: 150px;
    min-height: 24px;
    border-color: transparent;
    background: var(--surface-sunken);
    color: inherit;
  }

  .named {
    color: var(--accent);
  }

  .named select {
    background: var(--accent-soft);
  }
</style>
