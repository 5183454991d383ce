<!-- Chooses what to learn from and what to test on. -->
<script lang="ts">
  import { linkTo, route } from '../../../client/route.svelte.ts';
  import EmptyState from '../../../components/EmptyState.svelte';
  import Icon from '../../../components/Icon.svelte';
  import { choicesOf, choose, chosen, openFiles, type Side } from './sources.svelte.ts';
  import Study from './Study.svelte';

  const SIDES: Record<Side, string> = { train: 'Learn from', test: 'Test on' };

  const choices = $derived(choicesOf());
  const picks = $derived({ train: chosen(choices, 'train'), test: chosen(choices, 'test') });
  const layers = $derived(picks.test?.corpus?.layers.filter((it) => !it.isOfExperiment) ?? []);
  const layerId = $derived(layers.find(({ id }) => id === route.number('answers'))?.id);
  /** As text, so that an equal pair starts nothing anew. */
  const sources = $derived.by(() => {
    const { train, test } = picks;
    return JSON.stringify({
      train: { ...train?.source, layerId: train?.corpus === test?.corpus ? layerId : undefined },
      test: { ...test?.source, layerId },
    });
  });
</script>

{#if choices.length === 0}
  <EmptyState
    icon="ambiguity"
    title="Who has the binoculars?"
    text="In “Nadia saw the cop with the binoculars”, the phrase may belong to the verb or to the noun. Five methods decide such cases, which are found in any tagged corpus."
  >
    <a class="button primary" href={linkTo('corpora')}>Import a corpus</a>
    <button onclick={openFiles}>Open files of cases…</button>
  </EmptyState>
{:else}
  <div class="screen">
    <div class="row sources">
      {#each Object.keys(SIDES) as Side[] as side (side)}
        <label for="source-{side}">{SIDES[side]}</label>
        <select
          id="source-{side}"
          bind:value={() => picks[side]?.key, (key) => choose({ [side]: key })}
        >
          {#each choices as { key, label } (key)}<option value={key}>{label}</option>{/each}
        </select>
      {/each}
      {#if layers.some(({ kind }) => kind !== 'gold')}
        <label for="source-answers">Answers</label>
        <select
          id="source-answers"
          bind:value={() => layerId ?? 0, (id) => route.update({ answers: id || undefined })}
        >
          <option value={0}>
            {layers.some(({ kind }) => kind === 'gold') ? 'gold, as corrected' : 'none'}
          </option>
          {#each layers as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
      {/if}
      <button title="One case a line, as in: 1 eat pizza with fork V" onclick={openFiles}>
        <Icon name="addFile" size={14} />Open files of cases…
      </button>
    </div>
    {#key sources}<Study sources={JSON.parse(sources)} />{/key}
  </div>
{/if}

<style>
  .screen {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  }

  .sources {
    padding: 9px 20px;
    border-bottom: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  label {
    font-weight: 500;
    white-space: nowrap;
  }

  select {
    min-width: 0;
    max-width: 280px;
    margin-inline-end: 8px;
  }

  button {
    margin-inline-start: auto;
  }
</style>
