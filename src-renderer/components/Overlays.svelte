<!-- What floats over every view: notices, and the question that `askToConfirm` puts. -->
<script lang="ts">
  import { confirmation } from '../client/confirm.svelte.ts';
  import { notices } from '../client/notices.svelte.ts';
  import Dialog from './Dialog.svelte';
  import Icon from './Icon.svelte';
  import IconButton from './IconButton.svelte';
</script>

{#if confirmation.open}
  <Dialog
    title={confirmation.open.title}
    action={confirmation.open.action}
    onsubmit={() => confirmation.open?.answer(true)}
    onclose={() => confirmation.open?.answer(false)}
  >
    <p>{confirmation.open.message}</p>
  </Dialog>
{/if}

<div class="notices" aria-live="polite">
  {#each notices.shown as notice (notice)}
    <div
      class={['row', { failure: notice.isFailure }]}
      role={notice.isFailure ? 'alert' : 'status'}
    >
      <Icon name={notice.isFailure ? 'warning' : 'check'} />
      <p class="grow">{notice.text}</p>
      <IconButton icon="close" label="Dismiss" onclick={() => notices.dismiss(notice)} />
    </div>
  {/each}
</div>

<style>
  .notices {
    position: fixed;
    /* The corner is where a form has its main button. */
    inset: auto 0 16px;
    z-index: 10;
    display: grid;
    gap: 8px;
    width: fit-content;
    max-width: 440px;
    margin-inline: auto;
  }

  .row {
    padding: 6px 6px 6px 12px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface-raised);
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
  }

  .failure {
    border-color: var(--danger);
  }
</style>
