<script lang="ts">
  import { WORKSPACE_EXTENSION } from '../../../src-shared/contract/workspaces.ts';
  import { messageOf } from '../../../src-shared/errors.ts';
  import { call } from '../../client/api.ts';
  import { deliverWhenDone, pickFiles } from '../../client/files.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { moveToWorkspace } from '../../client/workspace.svelte.ts';
  import Dialog from '../../components/Dialog.svelte';
  import Field from '../../components/Field.svelte';
  import Icon from '../../components/Icon.svelte';
  import ListSection from './ListSection.svelte';

  let { onclose }: { onclose(): void } = $props();

  const info = new Loaded(() => call('workspace.info', {}));
  let name = $state('');
  let failure = $state('');
  const nameOf = (path: string) => path.split(/[\\/]/).at(-1)?.replace(WORKSPACE_EXTENSION, '');
  const fail = (error: unknown) => (failure = messageOf(error));

  async function openFile() {
    const [file] = await pickFiles({ multiple: false });
    if (file) await moveToWorkspace(call('workspace.openFile', { ticket: file.ticket }));
  }
</script>

<Dialog
  title="Workspace"
  width={560}
  action="Create"
  disabled={name.trim() === ''}
  onsubmit={() => moveToWorkspace(call('workspace.create', { name }))}
  {onclose}
>
  <p class="help">
    A workspace is one file with all your corpora, runs and corrections. Every change is saved in it
    at once.
  </p>
  {#if info.value}
    <div class="card row">
      <div class="grow">
        <h3>{nameOf(info.value.path)}</h3>
        <p class="help clip" title={info.value.path}>{info.value.path}</p>
      </div>
      <button
        type="button"
        onclick={() => call('workspace.backUp', {}).then(deliverWhenDone).catch(fail)}
      >
        <Icon name="download" />Back up…
      </button>
    </div>
    <ListSection
      title="Other workspaces"
      action="Open a file…"
      onclick={() => openFile().catch(fail)}
    >
      {#each info.value.others as path (path)}
        <li>
          <button
            type="button"
            class="link"
            onclick={() => moveToWorkspace(call('workspace.open', { path })).catch(fail)}
          >
            {nameOf(path)}
          </button>
          <span class="grow help clip" title={path}>{path}</span>
        </li>
      {:else}
        <li class="muted">None yet. A backup opens like any workspace.</li>
      {/each}
    </ListSection>
  {/if}
  {#if failure}<p class="callout danger" role="alert">{failure}</p>{/if}
  <Field label="New workspace" help="It is made beside the open one.">
    {#snippet children(control)}<input
        {...control}
        bind:value={name}
        placeholder="Name"
      />{/snippet}
  </Field>
</Dialog>
