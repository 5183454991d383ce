<!-- A rule of the user's, built from selects that read as a sentence. -->
<script lang="ts">
  import {
    describeTags,
    describeTraits,
    DISTANCE_NAMES,
    SIDE_NAMES,
    TAG_NAMES,
    TRAIT_NAMES,
  } from '../../../src-shared/priors/rule-wording.ts';
  import { ROOT_TAG, type Rule } from '../../../src-shared/priors/rules.ts';
  import IconButton from '../IconButton.svelte';
  import WeightInput from './WeightInput.svelte';

  interface Props {
    rule: Rule;
    builtIn: Rule[];
    onchange(rule: Rule): void;
    onremove(): void;
  }

  let { rule, builtIn, onchange, onremove }: Props = $props();

  type Part = 'heads' | 'dependents' | 'side' | 'distance' | 'across' | 'conditions';

  const SINGLES = Object.keys(TAG_NAMES).map((tag) => [tag]);
  const WORDS = [
    [],
    ['NOUN', 'PROPN', 'PRON'],
    ['VERB', 'AUX'],
    ...SINGLES.filter(([tag]) => tag !== 'PUNCT'),
  ];
  const CONDITIONS = Object.keys(TRAIT_NAMES).flatMap((trait) => [
    { [trait]: true },
    { [trait]: false },
  ]);

  const CHOICES: {
    [Key in Part]: [label: string, values: Rule[Key][], say: (value: Rule[Key]) => string];
  } = {
    heads: [
      'Head',
      [...WORDS, [ROOT_TAG]],
      (tags) => (tags.join() === ROOT_TAG ? 'the root' : describeTags(tags)),
    ],
    dependents: ['Dependent', WORDS, describeTags],
    side: [
      'Side',
      [undefined, 'before', 'after', 'unusual'],
      (side) => (side ? SIDE_NAMES[side] : 'on either side'),
    ],
    distance: [
      'Distance',
      [undefined, 'adjacent', 'far'],
      (distance) => (distance ? DISTANCE_NAMES[distance] : 'at any distance'),
    ],
    across: [
      'Across',
      [undefined, ...SINGLES],
      (tags) => (tags ? `across ${describeTags(tags)}` : 'across anything'),
    ],
    conditions: [
      'Condition',
      [{}, ...CONDITIONS],
      (traits) =>
        describeTraits(traits)
          .map((name) => `if ${name}`)
          .join(', ') || 'always',
    ],
  };

  /** By their wording. A rule that was written as text may have a value that is not on offer. */
  function choicesOf<Key extends Part>(part: Key) {
    const [, values, say] = CHOICES[part];
    return {
      now: say(rule[part]),
      all: new Map([...values, rule[part]].map((value) => [say(value), value])),
    };
  }

  const covers = (general: string[], tags: string[]) =>
    general.length === 0
      ? !tags.includes(ROOT_TAG)
      : tags.length > 0 && tags.every((tag) => general.includes(tag));
  /** What the built-in rules give to every arc that this rule concerns. */
  const given = $derived(
    builtIn
      .filter(
        ({ side, distance, across, conditions }) =>
          !side && !distance && !across && Object.keys(conditions).length === 0,
      )
      .filter(
        ({ heads, dependents }) => covers(heads, rule.heads) && covers(dependents, rule.dependents),
      )
      .reduce((sum, { weight }) => sum + weight, 0),
  );
</script>

{#snippet select(part: Part)}
  {const { now, all } = $derived(choicesOf(part))}
  <select
    aria-label={CHOICES[part][0]}
    class={{ unset: now === [...all.keys()][0] && part !== 'heads' && part !== 'dependents' }}
    value={now}
    onchange={({ currentTarget }) => onchange({ ...rule, [part]: all.get(currentTarget.value) })}
  >
    {#each all.keys() as wording (wording)}<option>{wording}</option>{/each}
  </select>
{/snippet}

<li>
  <div class="row">
    <div class="row grow sentence">
      {@render select('heads')}heads{@render select('dependents')}
      {@render select('side')}{@render select('distance')}{@render select('across')}
      {@render select('conditions')}
    </div>
    <WeightInput
      label="Weight"
      value={rule.weight}
      onchange={(weight) => onchange({ ...rule, weight })}
    />
    <IconButton icon="remove" label="Remove this rule" onclick={onremove} />
  </div>
  {#if given * rule.weight < 0 && Math.abs(given) >= Math.abs(rule.weight)}
    <p class="help">
      The built-in rules give such arcs {Number(given.toFixed(4))}. Outweigh that, or switch them
      off below.
    </p>
  {/if}
</li>

<style>
  li {
    padding-block: 3px;
  }

  .sentence {
    flex-wrap: wrap;
    gap: 4px;
  }

  select {
    min-height: 24px;
    field-sizing: content;
  }

  .unset {
    border-color: transparent;
    background: var(--surface-sunken);
    color: var(--text-muted);
  }

  p {
    margin-top: 3px;
    color: var(--warning);
  }
</style>
