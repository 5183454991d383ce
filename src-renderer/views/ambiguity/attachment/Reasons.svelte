<!-- One case, typed or listed, with each method's decision and its grounds. -->
<script lang="ts">
  import { SLOT_NAMES } from '../../../../src-shared/attachment/cases.ts';
  import { METHODS } from '../../../../src-shared/attachment/method.ts';
  import type { AttachmentReport, ListedCase } from '../../../../src-shared/contract/attachment.ts';
  import { call } from '../../../client/api.ts';
  import { linkTo } from '../../../client/route.svelte.ts';
  import { workspace } from '../../../client/workspace.svelte.ts';
  import { AsTyped } from '../../grammars/as-typed.svelte.ts';
  import Decision from './Decision.svelte';
  import type { Sources } from './sources.svelte.ts';

  interface Props {
    sources: Sources;
    report: AttachmentReport;
    listed?: ListedCase;
    typed: string;
  }

  let { sources, report, listed, typed = $bindable() }: Props = $props();

  const SPACE = ' ';
  const reasons = new AsTyped(() => {
    void workspace.revision;
    const origin = typed.trim() ? undefined : listed;
    const which = origin?.index ?? typed;
    return async () =>
      which === ''
        ? undefined
        : { origin, ...(await call('attachment.explain', { ...sources, which })) };
  });
  const origin = $derived(reasons.value?.origin);
  const layers = $derived(
    report.scores.filter(({ layerId, key }) => layerId && origin?.decisions[key]),
  );

  function treeLink({ position }: ListedCase, layer = report.answerLayerId) {
    const { test } = sources;
    const reference = layer === report.answerLayerId ? 'none' : report.answerLayerId;
    const corpus = 'corpusId' in test ? test.corpusId : undefined;
    return linkTo('trees', { corpus, layer, reference, sentence: position + 1 });
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<section class="stack" aria-label="Why" aria-busy={reasons.isBusy} tabindex="0">
  <input
    type="search"
    aria-label="Your own case"
    placeholder="Try your own: saw the cop with binoculars"
    dir="auto"
    spellcheck="false"
    maxlength="5000"
    bind:value={typed}
  />
  {#if reasons.problem}
    <p class="callout" role="alert">{reasons.problem}</p>
  {:else if reasons.value}
    {const { forms, keys, verdicts } = $derived(reasons.value)}
    {#if origin?.place}
      {const { heads, forms: all } = $derived(origin.place)}
      <p class="sentence" dir="auto">
        {#each all as form, at (at)}
          <span class={{ marked: heads.includes(at) }}>{form}</span>{SPACE}
        {/each}
        <a href={treeLink(origin)}>Open sentence {origin.position + 1}</a>
      </p>
    {/if}
    <dl class="row">
      {#each SLOT_NAMES as slot, at (slot)}
        <div>
          <dt class="help">{slot}</dt>
          <dd>{forms[at]}</dd>
          {#if keys[at] !== forms[at].toLowerCase()}
            <dd class="help" title="What it is counted as">as {keys[at]}</dd>
          {/if}
        </div>
      {/each}
      {#if origin?.answer}
        <div class="answer">
          <dt class="help">answer</dt>
          <dd><Decision placement={origin.answer} /></dd>
        </div>
      {/if}
    </dl>
    {#each verdicts as { method, site, summary, table } (method)}
      <article aria-label={METHODS[method].title}>
        <h3 class="row" title={METHODS[method].help}>
          <span class="grow">{METHODS[method].title}</span>
          <Decision placement={site} answer={origin?.answer} />
        </h3>
        {#if method !== 'noun'}<p class="muted">{summary}</p>{/if}
        {#if table}
          <table>
            <thead>
              <tr>
                {#each table[0] as title, at (at)}<th class={{ number: at }}>{title}</th>{/each}
              </tr>
            </thead>
            <tbody>
              {#each table.slice(1) as row, line (line)}
                <tr>
                  {#each row as cell, at (at)}<td class={{ number: at }}>{cell}</td>{/each}
                </tr>
              {/each}
            </tbody>
          </table>
        {/if}
      </article>
    {/each}
    {#each layers as { key, title, layerId } (key)}
      {#if origin}
        <article aria-label={title}>
          <h3 class="row">
            <span class="grow clip"><a href={treeLink(origin, layerId)}>{title}</a></span>
            <Decision placement={origin.decisions[key]} answer={origin.answer} />
          </h3>
        </article>
      {/if}
    {/each}
  {/if}
</section>

<style>
  section {
    gap: 10px;
    padding: 12px 20px 24px;
    overflow: auto;
    border-inline-start: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  input {
    flex: none;
    padding: 4px 10px;
    font-size: 14px;
  }

  .sentence {
    font-size: 14px;
  }

  .sentence a {
    font-size: var(--text-small);
    white-space: nowrap;
  }

  .marked {
    border-radius: 3px;
    background: var(--highlight);
  }

  dl {
    flex-wrap: wrap;
    gap: 4px 18px;
    align-items: start;
  }

  dd:not(.help) {
    font-size: 15px;
    font-weight: 600;
  }

  .answer {
    margin-inline-start: auto;
    text-align: end;
  }

  article {
    padding-top: 8px;
    border-top: 1px solid var(--line);
  }

  table {
    width: 100%;
    margin-top: 4px;
    font-size: var(--text-small);
  }

  th,
  td {
    padding: 1px 0;
    border: 0;
  }

  .number {
    padding-inline-start: 10px;
    vertical-align: top;
    white-space: nowrap;
  }
</style>
