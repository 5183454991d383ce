<!-- A text box that offers completions above itself. Enter or leaving it commits; Escape does not. -->
<script lang="ts">
  interface Props {
    id: string;
    value: string;
    /** The likeliest first. */
    choices?: string[];
    oncommit(value: string): void;
    /** After Enter or Escape. */
    ondone(): void;
  }

  let { id, value, choices = [], oncommit, ondone }: Props = $props();

  const MOST_OFFERED = 8;

  /** Undefined until the user types, so that a change from outside shows. */
  let typed = $state<string>();
  let active = $state(0);

  const offered = $derived.by(() => {
    if (!typed?.trim() || choices.length === 0) return [];
    const wanted = typed.trim().toLowerCase();
    const rank = (choice: string) =>
      [choice === wanted, choice.startsWith(wanted), choice.includes(wanted)].indexOf(true);
    const ranked = choices
      .map((choice) => ({ choice, rank: rank(choice.toLowerCase()) }))
      .filter(({ rank }) => rank >= 0);
    const best = ranked
      .sort((first, second) => first.rank - second.rank)
      .map(({ choice }) => choice);
    return [...new Set([...best.slice(0, MOST_OFFERED), typed.trim()])];
  });

  function commit(text = typed) {
    typed = undefined;
    if (text !== undefined && text !== value) oncommit(text);
  }

  function onkeydown(event: KeyboardEvent) {
    const { key, isComposing } = event;
    if (isComposing) return;
    if (key === 'Enter' || key === 'Tab') commit(offered[active]);
    if (key === 'Escape') typed = undefined;
    if (key === 'Enter' || key === 'Escape') ondone();
    if ((key === 'ArrowUp' || key === 'ArrowDown') && offered.length > 0) {
      event.preventDefault();
      active = (active + (key === 'ArrowUp' ? -1 : 1) + offered.length) % offered.length;
    }
  }
</script>

<div>
  <input
    {id}
    role="combobox"
    dir="auto"
    autocomplete="off"
    spellcheck="false"
    aria-autocomplete="list"
    aria-expanded={offered.length > 0}
    aria-controls="{id}-choices"
    aria-activedescendant={offered.length > 0 ? `${id}-${active}` : undefined}
    bind:value={() => typed ?? value, (text) => ([typed, active] = [text, 0])}
    onfocus={(event) => event.currentTarget.select()}
    onblur={() => commit()}
    {onkeydown}
  />
  <ul id="{id}-choices" role="listbox" aria-label="Completions" hidden={offered.length === 0}>
    {#each offered as choice, index (choice)}
      <li
        id="{id}-{index}"
        role="option"
        aria-selected={index === active}
        onmousedown={(event) => (event.preventDefault(), commit(choice), ondone())}
      >
        {choice}
        {#if !choices.includes(choice)}<span class="help">new</span>{/if}
      </li>
    {/each}
  </ul>
</div>

<style>
  div {
    position: relative;
  }

  input {
    width: 100%;
  }

  ul {
    position: absolute;
    bottom: calc(100% + 4px);
    z-index: 5;
    min-width: 100%;
    margin: 0;
    padding: 4px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface-raised);
    box-shadow: var(--shadow);
    list-style: none;
    white-space: nowrap;
  }

  li {
    padding: 2px 6px;
    border-radius: 4px;
    cursor: default;
  }

  li:hover,
  li[aria-selected='true'] {
    background: var(--accent-soft);
  }
</style>
