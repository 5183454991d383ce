<script lang="ts">
  import type { CorpusInfo } from '../../../src-shared/contract/corpora.ts';
  import type { FileTicket } from '../../../src-shared/contract/files.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { call, finished } from '../../client/api.ts';
  import { askToConfirm } from '../../client/confirm.svelte.ts';
  import { pickFiles } from '../../client/files.ts';
  import { linkTo } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import DropZone from '../../components/DropZone.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Icon from '../../components/Icon.svelte';
  import IconButton from '../../components/IconButton.svelte';
  import Page from '../../components/Page.svelte';

  async function importFiles(files: FileTicket[]) {
    if (files.length === 0) return;
    await finished(await call('corpora.import', { tickets: files.map(({ ticket }) => ticket) }));
  }

  const choose = async () => importFiles(await pickFiles());
  const trySample = async () => importFiles([await call('files.sample', {})]);

  async function remove({ id, name }: CorpusInfo) {
    const message = 'Its trees and your corrections go with it. The files it came from stay.';
    if (await askToConfirm({ title: `Remove ${name}?`, message, action: 'Remove' })) {
      await call('corpora.remove', { corpusId: id, force: true });
    }
  }
</script>

<DropZone label="Drop to import" onfiles={importFiles}>
  <Page title="Corpora">
    {#snippet actions()}
      {#if workspace.corpora.length > 0}
        <button onclick={choose}><Icon name="addFile" />Import files…</button>
      {/if}
    {/snippet}
    {#each workspace.corpora as corpus (corpus.id)}
      <section class="card row" aria-label={corpus.name}>
        <div class="grow">
          <h2 class="clip">{corpus.name}</h2>
          <p class="muted">
            {counted(corpus.sentences, 'sentence')} · {counted(corpus.words, 'word')}
          </p>
        </div>
        <a class="button" href={linkTo('trees', { corpus: corpus.id })}>Open</a>
        <a class="button primary" href={linkTo('train', { corpus: corpus.id })}>Induce trees</a>
        <IconButton icon="remove" label="Remove {corpus.name}" onclick={() => remove(corpus)} />
      </section>
    {:else}
      <EmptyState
        icon="corpora"
        title="Start with a corpus"
        text="Drop CoNLL-U files here, or choose them. The sample corpus is synthetic: a grammar generated its sentences and their trees."
      >
        <button class="primary" onclick={choose}>Import files…</button>
        <button onclick={trySample}>Try the synthetic sample</button>
      </EmptyState>
    {/each}
  </Page>
</DropZone>
