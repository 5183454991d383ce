<script lang="ts">
  import { call } from '../../client/api.ts';

  import { Loaded } from '../../client/loaded.svelte.ts';
  import { route } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import Icon from '../../components/Icon.svelte';
  import Bench from './Bench.svelte';
  import { OWN_GRAMMAR, shelf } from './shelf.svelte.ts';

  const examples = new Loaded(() => call('grammars.examples', {}));
  const exampleFiles = $derived(
    Object.fromEntries((examples.value ?? []).map((file, at) => [`example-${at + 1}`, file])),
  );
  const ownFiles = $derived({ own: OWN_GRAMMAR, ...shelf.files('file') });
  const runs = $derived(
    workspace.runs.filter(({ model, status }) => model === 'pcfg' && status === 'done'),
  );
  const groups = $derived({
    Examples: exampleFiles,
    Yours: ownFiles,
    'Learned from a treebank': Object.fromEntries(
      runs.map(({ id, name }) => [`run-${id}`, { title: name }]),
    ),
  });

  const asked = $derived(route.text('grammar') ?? '');
  const key = $derived(
    Object.values(groups).some((group) => Object.hasOwn(group, asked)) ? asked : 'example-1',
  );
  const runId = $derived(runs.find(({ id }) => key === `run-${id}`)?.id);
  const learned = new Loaded(async () => {
    const ownKey = key;
    return runId ? { [ownKey]: await call('grammars.learned', { runId }) } : {};
  });
  const file = $derived({ ...exampleFiles, ...ownFiles, ...learned.value }[key]);

  async function open() {
    const opened = await shelf.open('file');
    if (opened) route.update({ grammar: opened });
  }
</script>

<div class="view">
  <header class="row">
    <h1 class="unseen">Grammars</h1>
    <select
      class="grow"
      aria-label="Choose a grammar"
      bind:value={() => key, (grammar) => route.update({ grammar })}
    >
      {#each Object.entries(groups) as [label, group] (label)}
        <optgroup {label}>
          {#each Object.entries<{ title: string }>(group) as [value, { title }] (value)}
            <option {value}>{title}</option>
          {:else}
            <option disabled>Train the Treebank PCFG to get one</option>
          {/each}
        </optgroup>
      {/each}
    </select>
    <button onclick={open}><Icon name="addFile" size={14} />Open…</button>
  </header>
  {#if file}
    {#key key}<Bench {key} {file} />{/key}
  {:else}
    <p class={['waiting', learned.error ? 'callout danger' : 'muted']}>
      {learned.error ?? examples.error ?? 'Opening…'}
    </p>
  {/if}
</div>

<style>
  .view {
    display: grid;
    grid-template:
      'menu results' auto
      'grammar results' minmax(0, 1fr) / clamp(280px, 29%, 420px) minmax(0, 1fr);
    height: 100%;
  }

  header {
    grid-area: menu;
    padding: 15px 12px 12px;
    border-inline-end: 1px solid var(--line);
    border-bottom: 1px solid var(--line);
  }

  .waiting {
    grid-area: results;
    align-self: start;
    margin: 20px;
  }
</style>
