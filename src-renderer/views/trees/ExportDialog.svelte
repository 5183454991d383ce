<script lang="ts">
  import type { ExportRequest } from '../../../src-shared/contract/exports.ts';
  import type { OutputFormat } from '../../../src-shared/formats/writers.ts';
  import { partSize } from '../../../src-shared/treebank/splits.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { call, finished } from '../../client/api.ts';
  import { deliver, saveFile } from '../../client/files.ts';
  import { notices } from '../../client/notices.svelte.ts';
  import { pngOf } from '../../client/png.ts';
  import Dialog from '../../components/Dialog.svelte';
  import Field from '../../components/Field.svelte';
  import Icon from '../../components/Icon.svelte';
  import { look, type TreeSession } from './session.svelte.ts';

  let { session, onclose }: { session: TreeSession; onclose(): void } = $props();

  const FORMATS: Record<OutputFormat | 'png', [label: string, help: string]> = {
    conllu: [
      'CoNLL-U',
      'For other treebank tools. Corrected gold differs only in the cells that you edited.',
    ],
    brackets: [
      'Brackets (Penn Treebank)',
      'One tree a line. Dependencies give the brackets that they imply.',
    ],
    csv: ['CSV', 'One word a row, for a spreadsheet.'],
    tsv: ['TSV', 'One word a row, with tabs between the cells.'],
    jsonl: ['JSON Lines', 'One sentence a line, for scripts.'],
    svg: ['SVG', 'A figure that stays sharp at any size.'],
    png: ['PNG', 'A figure for slides and word processors.'],
    forest: [
      'LaTeX (forest)',
      'A whole document for XeLaTeX, with a page for each tree of brackets.',
    ],
    tex: [
      'LaTeX (tikz-dependency)',
      'A whole document for XeLaTeX, with a page of arcs for each sentence.',
    ],
  };

  const { corpus, view, layer, reference, corrections, position, positions } = $derived(session);
  const holdsBrackets = $derived(layer?.structure === 'bracket');
  // Brackets go to TeX through forest alone.
  const offered = $derived(
    Object.entries(FORMATS).filter(([name]) => name !== 'tex' || !session.bracketProtocol),
  );
  let format = $derived<keyof typeof FORMATS>(holdsBrackets ? 'brackets' : 'conllu');
  const isFigure = $derived(['svg', 'png', 'tex', 'forest'].includes(format));
  let extent = $derived<'sentence' | 'list' | 'all'>(isFigure ? 'sentence' : 'all');
  let compares = $state(true);
  let corrects = $state(true);
  // Off at first: notes are written for oneself, and files are passed on.
  let remarks = $state(false);

  const request: ExportRequest = $derived({
    view: { ...view, referenceId: isFigure && compares ? view.referenceId : undefined },
    format: format === 'png' ? 'svg' : format,
    positions: { sentence: [position], list: positions, all: undefined }[extent],
    uncorrected: !corrects,
    remarks,
    look: { style: look.style, arrangement: look.arrangement, distances: look.distances },
  });

  async function save() {
    if (format === 'png') {
      const { stem, text } = await call('exports.text', request);
      return saveFile(`${stem}.png`, await pngOf(text));
    }
    const job = await call('exports.file', request);
    const saved = job && (await finished(job));
    deliver(saved);
    if (saved?.outdatedDeps && !isFigure) {
      const where = counted(saved.outdatedDeps, 'sentence');
      notices.fail(
        `In ${where}, DEPS was kept but describes the old arcs. The list shows them under “Outdated DEPS”.`,
      );
    }
  }

  async function copy() {
    const { text } = await call('exports.text', request);
    if (format === 'png')
      await navigator.clipboard.write([new ClipboardItem({ 'image/png': await pngOf(text) })]);
    else await navigator.clipboard.writeText(text.replace(/^\ufeff/, ''));
    notices.tell(`Copied as ${FORMATS[format][0]}`);
    onclose();
  }
</script>

<Dialog title="Export {layer?.name ?? corpus.name}" action="Save" onsubmit={save} {onclose}>
  <Field label="Format" help={FORMATS[format][1]}>
    {#snippet children(control)}
      <select {...control} bind:value={format}>
        {#each offered as [name, [label]] (name)}<option value={name}>
            {label}
          </option>{/each}
      </select>
    {/snippet}
  </Field>
  <Field label="Sentences">
    {#snippet children(control)}
      <select {...control} bind:value={extent}>
        <option value="sentence">Sentence {position + 1}</option>
        <option value="list" disabled={positions.length === 0}>
          The {counted(positions.length, 'listed sentence')}, in the list’s order
        </option>
        <option value="all">
          All {counted(partSize(corpus, view.split), 'sentence')} of {view.split ?? corpus.name}
        </option>
      </select>
    {/snippet}
  </Field>
  {#if corrections?.baseLayerId}
    <label class="row"><input type="checkbox" bind:checked={corrects} />With my corrections</label>
  {/if}
  {#if !isFigure && format !== 'brackets'}
    <label class="row">
      <input type="checkbox" bind:checked={remarks} />With my flags and notes
    </label>
  {/if}
  {#if isFigure && reference}
    <label class="row">
      <input type="checkbox" bind:checked={compares} />With {reference.name}, and the differences
      marked
    </label>
  {/if}
  {#snippet extra()}
    <button type="button" onclick={copy}><Icon name="copy" />Copy</button>
  {/snippet}
</Dialog>
