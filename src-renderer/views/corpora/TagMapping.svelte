<!-- A corpus's tags, and the universal tag that each stands for. A choice is saved at once. -->
<script lang="ts">
  import type { CorpusDetails } from '../../../src-shared/contract/corpora.ts';
  import { BLANK } from '../../../src-shared/treebank/sentence.ts';
  import {
    mapTag,
    suggestedMapping,
    UNIVERSAL_TAGS,
    universalTag,
    unmappedTags,
    type TagMapping,
  } from '../../../src-shared/treebank/tags.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { call } from '../../client/api.ts';

  let { corpusId, details }: { corpusId: number; details: CorpusDetails } = $props();

  const PAGE = 60;
  let shown = $state(PAGE);
  const tags = $derived(details.tags.filter(({ tag }) => tag !== BLANK));
  const total = (counts: typeof tags) => counts.reduce((sum, { count }) => sum + count, 0);
  const untagged = $derived(total(details.tags) - total(tags));
  const open = $derived(unmappedTags(tags, details.mapping));
  const suggestions = $derived(suggestedMapping(tags, details.mapping));
  const suggested = $derived(Object.keys(suggestions).length);
  const save = (change: TagMapping) => call('corpora.mapTags', { corpusId, change });
</script>

<section class="stack" aria-label="Tags">
  <div>
    <h3>Tags</h3>
    <p class="help">
      The priors speak of universal tags, so say which one each of yours stands for.
    </p>
  </div>
  {#if open.length > 0}
    <div class="callout warning row">
      <p class="grow">
        {counted(open.length, 'tag')} on {counted(total(open), 'word')}
        {open.length === 1 ? 'has' : 'have'} no universal tag yet.
      </p>
      {#if suggested > 0}
        <button onclick={() => save(suggestions)}>Accept {counted(suggested, 'suggestion')}</button>
      {/if}
    </div>
  {/if}
  {#if untagged > 0}<p class="callout">
      {counted(untagged, 'word has', 'words have')} no tag.
    </p>{/if}
  {#if tags.length > 0}
    <table>
      <thead>
        <tr><th>Tag</th><th class="number">Words</th><th>Examples</th><th>Universal tag</th></tr>
      </thead>
      <tbody>
        {#each tags.slice(0, shown) as { tag, count, examples } (tag)}
          <tr>
            <th class="clip" title={tag}>{tag}</th>
            <td class="number">{count.toLocaleString('en-US')}</td>
            <td class="clip muted examples" dir="auto">{examples.join('\u2002·\u2002')}</td>
            <td>
              <select
                aria-label="Universal tag for {tag}"
                class={{ open: !mapTag(tag, details.mapping) }}
                value={mapTag(tag, details.mapping) ?? ''}
                onchange={({ currentTarget }) => save({ [tag]: currentTarget.value })}
              >
                {#if !universalTag(tag)}
                  <option value="">
                    {Object.hasOwn(suggestions, tag) ? `${suggestions[tag]}?` : 'none'}
                  </option>
                {/if}
                {#each UNIVERSAL_TAGS as universal (universal)}<option>{universal}</option>{/each}
              </select>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
    {#if tags.length > shown}
      <button class="link" onclick={() => (shown += 4 * PAGE)}>
        Show more of the {counted(tags.length, 'tag')}
      </button>
    {/if}
  {/if}
</section>

<style>
  section {
    gap: 8px;
  }

  :is(th, td) {
    padding-block: 2px;
    white-space: nowrap;
  }

  th:first-child {
    max-width: 130px;
    padding-inline-start: 0;
  }

  tbody th {
    font-weight: 500;
  }

  .examples {
    width: 100%;
    max-width: 0;
    text-align: left;
  }

  select {
    width: 92px;
    min-height: 24px;
    border-color: transparent;
    background: var(--surface-sunken);
  }

  select.open {
    border: 1px dashed var(--warning);
    color: var(--warning);
  }
</style>
