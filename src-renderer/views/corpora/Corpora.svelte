<script lang="ts">
  import type { FileTicket } from '../../../src-shared/contract/files.ts';
  import { call, finished } from '../../client/api.ts';
  import { pickFiles, pickFolder } from '../../client/files.ts';
  import { route } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import EmptyState from '../../components/EmptyState.svelte';
  import Icon from '../../components/Icon.svelte';
  import Page from '../../components/Page.svelte';
  import CorpusCard from './CorpusCard.svelte';
  import CorpusPage from './CorpusPage.svelte';
  import FolderDropZone from './FolderDropZone.svelte';
  import ImportDialog, { type ImportRequest } from './ImportDialog.svelte';
  import WorkspaceDialog from './WorkspaceDialog.svelte';

  const corpus = $derived(workspace.corpus(route.number('corpus')));
  let request = $state.raw<ImportRequest>();
  let showsWorkspace = $state(false);

  function offer(files: FileTicket[], rest: Omit<ImportRequest, 'files'> = {}) {
    if (files.length > 0) request = { files, ...rest };
  }

  const choose = async (rest?: Omit<ImportRequest, 'files'>) => offer(await pickFiles(), rest);

  async function chooseFolder() {
    const { files, folder } = await pickFolder();
    offer(files, { folder });
  }

  async function trySample() {
    const { ticket } = await call('files.sample', {});
    await finished(await call('corpora.import', { tickets: [ticket] }));
  }
</script>

<FolderDropZone onfiles={(files, folder) => offer(files, { folder })}>
  {#if corpus}
    {#key corpus.id}
      <CorpusPage {corpus} onimport={(kind) => choose({ into: { kind, corpus } })} />
    {/key}
  {:else}
    <Page title="Corpora">
      {#snippet actions()}
        <button class="quiet" onclick={() => (showsWorkspace = true)}>Workspace…</button>
        {#if workspace.corpora.length > 0}
          <button onclick={chooseFolder}>Import a folder…</button>
          <button onclick={() => choose()}><Icon name="addFile" />Import files…</button>
        {/if}
      {/snippet}
      {#each workspace.corpora as each (each.id)}
        <CorpusCard corpus={each} />
      {:else}
        <EmptyState
          icon="corpora"
          title="Start with a corpus"
          text="Drop files or a UD folder here: CoNLL-U, plain or tagged text, a spreadsheet saved as CSV, FLEx, Toolbox or ELAN. The sample corpus is synthetic: a grammar generated its sentences and their trees."
        >
          <button class="primary" onclick={() => choose()}>Import files…</button>
          <button onclick={chooseFolder}>Import a folder…</button>
          <button onclick={trySample}>Try the synthetic sample</button>
        </EmptyState>
      {/each}
    </Page>
  {/if}
</FolderDropZone>

{#if request}
  {#key request}<ImportDialog {request} onclose={() => (request = undefined)} />{/key}
{/if}
{#if showsWorkspace}<WorkspaceDialog onclose={() => (showsWorkspace = false)} />{/if}
