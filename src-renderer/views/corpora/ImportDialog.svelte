<!-- The one import screen: how the files will be read, and what comes of reading them so. -->
<script lang="ts" module>
  import type { CorpusInfo } from '../../../src-shared/contract/corpora.ts';
  import type { FileTicket } from '../../../src-shared/contract/files.ts';

  export interface ImportRequest {
    files: FileTicket[];
    /** The name of the folder that was dropped. */
    folder?: string;
    /** Without it, the files make a new corpus. */
    into?: { kind: 'layer' | 'revision'; corpus: CorpusInfo };
  }
</script>

<script lang="ts">
  import type { Revised } from '../../../src-shared/contract/imports.ts';
  import type { Answers } from '../../../src-shared/formats/choices.ts';
  import {
    corpusNameFor,
    inCorpusOrder,
    splitNamedBy,
    stemOf,
  } from '../../../src-shared/formats/file-names.ts';
  import { unmappedTags } from '../../../src-shared/treebank/tags.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { call, finished } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { notices } from '../../client/notices.svelte.ts';
  import { route } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import Dialog from '../../components/Dialog.svelte';
  import JobProgress from '../../components/JobProgress.svelte';
  import ReadingChoices from './ReadingChoices.svelte';
  import RevisionReport from './RevisionReport.svelte';
  import SentencePreview from './SentencePreview.svelte';

  let { request, onclose }: { request: ImportRequest; onclose(): void } = $props();

  const { into } = $derived(request);
  const files = $derived(request.files.toSorted((a, b) => inCorpusOrder(a.name, b.name)));
  const names = $derived(files.map((file) => file.name));
  const hasNamedSplits = $derived(files.length > 1 && names.some(splitNamedBy));
  const usualName = $derived(
    !into
      ? corpusNameFor(names, request.folder)
      : into.kind === 'layer'
        ? stemOf(names[0])
        : `${into.corpus.name}-revised`,
  );

  let name = $state('');
  let shown = $state(0);
  let answers = $state.raw<Answers>({});
  let splits = $state(false);
  const split = $state({ dev: 10, test: 10, seed: 1 });
  let jobId = $state<number>();
  let revised = $state.raw<Revised>();

  const preview = new Loaded(() =>
    call('imports.preview', { ticket: files[shown].ticket, answers }),
  );
  const problem = $derived(preview.error ?? preview.value?.problem);
  const job = $derived(workspace.job(jobId));

  function follow<Result>(started: { jobId: number; result?: Result }) {
    jobId = started.jobId;
    return finished<Result>(started);
  }

  async function submit() {
    const tickets = files.map(({ ticket }) => ticket);
    const given = {
      tickets,
      answers,
      name,
      folder: request.folder,
      split: splits ? split : undefined,
    };
    if (into?.kind === 'revision') {
      revised = await follow(await call('corpora.revise', { ...given, corpusId: into.corpus.id }));
    } else if (into) {
      const layer = await follow(
        await call('layers.import', { ...given, part: { corpusId: into.corpus.id } }),
      );
      notices.tell(`Added the layer ${layer.name}`);
    } else {
      const corpus = await follow(await call('corpora.import', given));
      notices.tell(`Imported ${counted(corpus.sentences, 'sentence')} as ${corpus.name}`);
      // Mapping its tags is the next step, if it needs that.
      const { tags, mapping } = await call('corpora.describe', { corpusId: corpus.id });
      if (unmappedTags(tags, mapping).length > 0) route.go('corpora', { corpus: corpus.id });
    }
  }

  function close() {
    if (job && !revised) void call('jobs.cancel', { jobId: job.id });
    if (!revised) onclose();
  }
</script>

{#if revised && into}
  <RevisionReport {revised} old={into.corpus} {onclose} />
{:else}
  <Dialog
    title={!into
      ? 'Import a corpus'
      : into.kind === 'layer'
        ? `Add another parser’s trees to ${into.corpus.name}`
        : `Import a revised version of ${into.corpus.name}`}
    width={1040}
    action="Import"
    disabled={!preview.value || problem !== undefined}
    onsubmit={submit}
    onclose={close}
  >
    <div class="panes">
      <div class="choices">
        <label for="import-name">Name</label>
        <input id="import-name" bind:value={name} placeholder={usualName} />
        <ReadingChoices questions={preview.value?.questions ?? []} bind:answers />
        {#if into?.kind !== 'layer'}
          <label for="import-splits">Splits</label>
          <select id="import-splits" bind:value={splits}>
            <option value={false}>{hasNamedSplits ? 'by the files’ names' : 'none'}</option>
            <option value={true}>drawn at random</option>
          </select>
          {#if splits}
            <label for="import-dev">Dev, in %</label>
            <input id="import-dev" type="number" min="0" max="99" required bind:value={split.dev} />
            <label for="import-test">Test, in %</label>
            <input
              id="import-test"
              type="number"
              min="0"
              max={99 - split.dev}
              required
              bind:value={split.test}
            />
            <label for="import-seed">Seed</label>
            <input id="import-seed" type="number" min="0" required bind:value={split.seed} />
          {/if}
        {/if}
        {#if into}
          <p class="help">
            {into.kind === 'layer'
              ? 'The file must hold the same words as the corpus, or as one of its splits.'
              : `This makes a new corpus, and carries your corrections and notes over to the sentences whose words are unchanged. ${into.corpus.name} stays as it is.`}
          </p>
        {/if}
      </div>
      <section aria-label="Preview" aria-busy={preview.isLoading}>
        <div class="row files">
          {#each files as file, index (file.ticket)}
            <button
              type="button"
              class="quiet"
              aria-pressed={index === shown}
              onclick={() => (shown = index)}
            >
              {file.name}
              {#if hasNamedSplits && !splits && splitNamedBy(file.name)}<span class="badge">
                  {splitNamedBy(file.name)}
                </span>{/if}
            </button>
          {/each}
        </div>
        {#if problem}<p class="callout warning" role="alert">{problem}</p>{/if}
        {#if preview.value?.sentences.length === 0}
          <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
          <pre tabindex="0">{preview.value.opening.join('\n')}</pre>
        {:else}
          <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
          <ol tabindex="0" aria-label="The first sentences">
            {#each preview.value?.sentences ?? [] as sentence, index (index)}
              <SentencePreview {sentence} number={index + 1} />
            {/each}
          </ol>
        {/if}
      </section>
    </div>
    {#snippet extra()}
      {#if job}<div class="progress"><JobProgress {job} /></div>{/if}
    {/snippet}
  </Dialog>
{/if}

<style>
  .panes {
    display: grid;
    grid-template-columns: 310px minmax(0, 1fr);
    grid-template-rows: min(500px, 100vh - 200px);
    gap: 20px;
  }

  .choices {
    display: grid;
    grid-template-columns: 112px minmax(0, 1fr);
    gap: 7px 8px;
    align-content: start;
    align-items: center;
    margin: -2px;
    padding: 2px;
    overflow: auto;
  }

  .choices p {
    grid-column: 1 / -1;
    margin-top: 6px;
  }

  section {
    display: flex;
    flex-direction: column;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 8px;
  }

  .files {
    flex: none;
    gap: 2px;
    padding: 4px;
    overflow-x: auto;
    border-bottom: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  .callout {
    margin: 10px 12px 0;
  }

  :is(ol, pre) {
    flex: 1;
    margin: 0;
    padding: 0;
    overflow: auto;
  }

  pre {
    padding: 10px 12px;
    color: var(--text-muted);
  }

  .progress {
    width: 310px;
  }
</style>
