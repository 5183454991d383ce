<script lang="ts">
  import { isRanked, KINDS, SORTS, type Listing } from '../../../../src-shared/contract/listing.ts';
  import { counted } from '../../../../src-shared/wording.ts';
  import Field from '../../../components/Field.svelte';
  import IconButton from '../../../components/IconButton.svelte';
  import type { TreeSession } from '../session.svelte.ts';

  let { session }: { session: TreeSession } = $props();

  const BOUNDS = {
    minLength: ['At least … words', ''],
    maxLength: ['At most … words', ''],
    minErrors: [
      'At least … errors',
      'Heads or brackets that differ from the compared layer’s, or else from gold’s.',
    ],
    minDisagreement: [
      'At least …% disagreement',
      'The share of words or brackets on which the two layers differ.',
    ],
    minUncertainty: [
      'At least …% uncertainty',
      'How many of its arcs the model expects to be wrong.',
    ],
  } satisfies Partial<Record<keyof Listing, string[]>>;
  const BOUND_NAMES = Object.keys(BOUNDS) as (keyof typeof BOUNDS)[];
  const NEEDS_ARCS = [
    'informative',
    'sample',
    'suspect',
    'uncertainty',
    'minUncertainty',
    'broken',
    'stale',
    'outdated',
  ];
  const NEEDS_REFERENCE = ['differing', 'agreeing', 'disagreement'];

  const { listing, order, reference } = $derived(session);
  const { sort = 'position', kind = 'all' } = $derived(listing);
  const ascending = $derived(listing.ascending ?? sort === 'position');
  const hasBounds = $derived(BOUND_NAMES.some((name) => listing[name] !== undefined));
  const applies = (name: string) => !(session.bracketProtocol && NEEDS_ARCS.includes(name));
  let showsBounds = $state(false);
</script>

{#snippet options(choices: Record<string, string>)}
  {#each Object.entries(choices).filter(([name]) => applies(name)) as [value, label] (value)}
    <option {value} disabled={!reference && NEEDS_REFERENCE.includes(value)}>{label}</option>
  {/each}
{/snippet}

<div class="controls">
  <div class="row">
    <select
      class="grow"
      aria-label="Show"
      bind:value={
        () => kind,
        (kind) =>
          session.narrow(
            isRanked(kind) ? { kind, sort: undefined, ascending: undefined } : { kind },
          )
      }
    >
      {@render options(KINDS)}
    </select>
    <select
      class="grow"
      aria-label="Sort by"
      bind:value={
        () => listing.sort ?? (isRanked(kind) ? '' : sort),
        (sort) => session.narrow({ sort: sort || undefined, ascending: undefined })
      }
    >
      {#if isRanked(kind)}<option value="">
          {kind === 'sample' ? 'As drawn' : 'By rank'}
        </option>{/if}
      {@render options(SORTS)}
    </select>
  </div>
  {#if showsBounds}
    {#each BOUND_NAMES.filter(applies) as name (name)}
      <Field label={BOUNDS[name][0]} help={BOUNDS[name][1]} inline>
        {#snippet children(control)}
          <input
            {...control}
            type="number"
            min="0"
            value={listing[name]}
            onchange={({ currentTarget: { valueAsNumber } }) =>
              session.narrow({ [name]: valueAsNumber >= 0 ? valueAsNumber : undefined })}
          />
        {/snippet}
      </Field>
    {/each}
  {/if}
  {#if (session.bracketProtocol ? listing.bracketFacet : listing.facet) && reference}
    <p class="row callout good">
      <span class="grow">{session.facetTitle}</span>
      <IconButton
        icon="close"
        label="Remove this condition"
        onclick={() => session.narrow({ facet: undefined, bracketFacet: undefined })}
      />
    </p>
  {/if}
  <div class="row count">
    <p class="grow help" role="status">
      {#if order.value}
        {#if order.value.matches !== undefined}{counted(order.value.matches, 'match', 'matches')} in{/if}
        {counted(order.value.positions.length, 'sentence')}
      {:else if order.isLoading}Listing…{/if}
    </p>
    <IconButton
      icon="refresh"
      label="Sort and filter again, after edits"
      onclick={() => session.relist()}
    />
    <IconButton
      icon={ascending ? 'ascending' : 'descending'}
      label={ascending ? 'Lowest first: reverse the order' : 'Highest first: reverse the order'}
      onclick={() => session.narrow({ ascending: !ascending })}
    />
    <IconButton
      icon="filter"
      label="Limits on length, errors and uncertainty"
      aria-pressed={showsBounds || hasBounds}
      onclick={() => (showsBounds = !showsBounds)}
    />
  </div>
</div>

<style>
  .controls {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 5px;
    padding: 8px 8px 3px 12px;
    border-bottom: 1px solid var(--line);
  }

  .row {
    gap: 6px;
  }

  .count {
    gap: 0;
  }

  .callout {
    padding: 1px 2px 1px 8px;
    font-size: var(--text-small);
  }

  input {
    width: 64px;
  }
</style>
