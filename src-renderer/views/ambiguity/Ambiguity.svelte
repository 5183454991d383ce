<script lang="ts">
  import { route } from '../../client/route.svelte.ts';
  import Segmented from '../../components/Segmented.svelte';
  import Attachment from './attachment/Attachment.svelte';
  import './choices.css';
  import Scope from './scope/Scope.svelte';

  const SCREENS = { attachment: 'Prepositional attachment', scope: 'Quantifier scope' };
  const screen = $derived(route.text('screen') === 'scope' ? 'scope' : 'attachment');
</script>

<div class="view">
  <header class="row">
    <h1>Ambiguity</h1>
    <Segmented
      label="Kind of ambiguity"
      choices={SCREENS}
      bind:value={() => screen, (chosen) => route.update({ screen: chosen })}
    />
    <p class="help clip">
      {screen === 'scope'
        ? 'When every reading makes sense, represent them all.'
        : 'When one reading makes sense, choose it.'}
    </p>
  </header>
  {#if screen === 'scope'}<Scope />{:else}<Attachment />{/if}
</div>

<style>
  .view {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }

  header {
    gap: 16px;
    padding: 11px 20px;
    border-bottom: 1px solid var(--line);
  }
</style>
