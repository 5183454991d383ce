<!-- A modal dialog, open for as long as it is mounted. Enter submits it and Escape closes it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { messageOf } from '../../src-shared/errors.ts';
  import { isCancellation } from '../client/api.ts';
  import IconButton from './IconButton.svelte';

  interface Props {
    title: string;
    width?: number;
    onclose(): void;
    /** The main button's verb. Without one, the dialog only informs. */
    action?: string;
    disabled?: boolean;
    /** The dialog closes once this succeeds. If it fails, the dialog stays and says why. */
    onsubmit?(): unknown;
    children: Snippet;
    /** Further buttons, at the start of the footer. */
    extra?: Snippet;
  }

  let {
    title,
    width = 460,
    onclose,
    action,
    disabled,
    onsubmit,
    children,
    extra,
  }: Props = $props();

  let dialog: HTMLDialogElement;
  let isBusy = $state(false);
  let failure = $state('');

  $effect(() => dialog.showModal());

  async function submit(event: Event) {
    event.preventDefault();
    [isBusy, failure] = [true, ''];
    try {
      await onsubmit?.();
      dialog?.close();
    } catch (error) {
      if (!isCancellation(error)) failure = messageOf(error);
    }
    isBusy = false;
  }
</script>

<dialog bind:this={dialog} aria-label={title} style:width="{width}px" onclose={() => onclose()}>
  <form class="stack" onsubmit={submit}>
    <h2>{title}</h2>
    {@render children()}
    {#if failure}<p class="callout danger" role="alert">{failure}</p>{/if}
    {#if action}
      <div class="row footer">
        {@render extra?.()}
        <span class="grow"></span>
        <button type="button" onclick={() => dialog.close()}>Cancel</button>
        <button class="primary" disabled={disabled || isBusy}>{action}</button>
      </div>
    {/if}
    <span class="close">
      <IconButton icon="close" label="Close" onclick={() => dialog.close()} />
    </span>
  </form>
</dialog>

<style>
  dialog {
    max-width: calc(100vw - 48px);
    padding: 18px 20px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: inherit;
  }

  dialog::backdrop {
    background: #0b0f0d59;
  }

  h2 {
    padding-inline-end: 28px;
  }

  .footer {
    margin-top: 6px;
  }

  .close {
    position: absolute;
    inset: 14px 14px auto auto;
  }
</style>
