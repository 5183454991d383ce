<script lang="ts">
  import { BACKEND_LABELS } from '../src-shared/contract/runs.ts';
  import { call } from './client/api.ts';
  import { Loaded } from './client/loaded.svelte.ts';
  import { linkTo, route } from './client/route.svelte.ts';
  import { workspace } from './client/workspace.svelte.ts';
  import DesktopCommands from './components/DesktopCommands.svelte';
  import Icon from './components/Icon.svelte';
  import JobProgress from './components/JobProgress.svelte';
  import Overlays from './components/Overlays.svelte';
  import logo from './icon.svg';
  import { prepareNewestTrees } from './views/trees/prepare.svelte.ts';
  import { preloadViews, VIEWS } from './views/index.ts';

  const current = $derived(Object.hasOwn(VIEWS, route.view) ? route.view : 'corpora');
  const backend = new Loaded(() => call('models.backend', {}));

  prepareNewestTrees();
  $effect(() => void (workspace.isLoaded && preloadViews()));

  /** A view opens where the user left it. */
  const places = $state<Record<string, string>>({});
  $effect(() => {
    places[current] = route.address;
  });
</script>

<svelte:head><title>{VIEWS[current].title} · Coppice</title></svelte:head>

<div class="window">
  <nav aria-label="Views">
    <p class="row brand"><img src={logo} alt="" width="22" height="22" />Coppice</p>
    {#each Object.entries(VIEWS) as [name, { title, icon }] (name)}
      <a class="row" href={places[name] || linkTo(name)} aria-current={name === current && 'page'}>
        <Icon name={icon} size={16} />{title}
      </a>
    {/each}
    <div class="stack status">
      {#each workspace.jobs as job (job.id)}<JobProgress {job} />{/each}
      {#if !workspace.isConnected}
        <p class="callout danger" role="alert">
          Coppice has stopped. Your work is saved; start it again to go on.
        </p>
      {:else if backend.value}
        <p class="row help" title="Neural models run on {BACKEND_LABELS[backend.value]}">
          <Icon name="processor" size={13} />
          {backend.value === 'native' ? 'Native TensorFlow' : 'WebAssembly (slow)'}
        </p>
      {/if}
    </div>
  </nav>
  <main>
    {#await VIEWS[current].load() then { default: View }}
      {#if workspace.isLoaded}<View />{/if}
    {/await}
  </main>
</div>
<DesktopCommands />
<Overlays />

<style>
  .window {
    display: grid;
    grid-template-columns: 164px minmax(0, 1fr);
    grid-template-rows: 100vh;
  }

  nav {
    display: flex;
    flex-direction: column;
    gap: 2px;
    padding: 12px 8px;
    overflow: hidden auto;
    border-inline-end: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  .brand {
    padding: 0 6px 14px;
    font-size: 15px;
    font-weight: 600;
  }

  a {
    gap: 10px;
    padding: 6px 9px;
    border-radius: var(--radius);
    color: var(--text-muted);
    font-weight: 500;
    text-decoration: none;
  }

  a:hover {
    background: var(--surface-hover);
  }

  a[aria-current='page'] {
    background: var(--accent-soft);
    color: var(--accent);
  }

  .status {
    margin: auto 0 0 6px;
    font-size: var(--text-small);
  }

  .status .row {
    gap: 5px;
  }

  main {
    position: relative;
    overflow: hidden;
  }
</style>
