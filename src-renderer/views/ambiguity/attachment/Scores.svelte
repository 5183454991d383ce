<script lang="ts">
  import { caseCountText } from '../../../../src-shared/attachment/wording.ts';
  import type { AttachmentReport } from '../../../../src-shared/contract/attachment.ts';

  interface Props {
    report: AttachmentReport;
    wrongIn?: string;
    onerrors(key?: string): void;
  }

  let { report, wrongIn, onerrors }: Props = $props();
</script>

{#each report.notes as note (note)}<p class="callout warning">{note}</p>{/each}
<section aria-label="Scores">
  <table>
    <thead>
      <tr>
        <th>Method</th>
        <th class="number">Accuracy</th>
        <th class="scale">with its 95% interval</th>
        <th class="number">Errors</th>
      </tr>
    </thead>
    <tbody>
      {#each report.scores as { key, title, help, layerId, accuracy, interval, correct, scored } (key)}
        <tr>
          <th scope="row" class="clip" title={help}>
            <strong>{title}</strong>
            <span class="help">{layerId ? 'Layer' : help}</span>
          </th>
          <td class="number"><strong>{accuracy?.toFixed(1) ?? '–'}</strong></td>
          <td>
            {#if interval}
              {const [low, high] = $derived(interval)}
              {const range = $derived(`${low.toFixed(1)} to ${high.toFixed(1)}`)}
              <div class={['bar', { layer: layerId }]} role="img" aria-label={range} title={range}>
                <span class="value" style:width="{accuracy}%"></span>
                <span class="interval" style:left="{low}%" style:width="{high - low}%"></span>
              </div>
            {/if}
          </td>
          <td class="number">
            {#if scored > 0}
              <button
                class="link"
                title="List the errors of {title}"
                aria-pressed={key === wrongIn}
                onclick={() => onerrors(key === wrongIn ? undefined : key)}
              >
                {(scored - correct).toLocaleString('en-US')} of {scored.toLocaleString('en-US')}
              </button>
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
  <p class="help">
    Learned from {caseCountText(report.train)}, with words pooled by {report.pooling}. Tested on
    {caseCountText(report.test)}. Only verb and noun answers are scored.
  </p>
</section>

<style>
  table {
    width: 100%;
    margin-bottom: 6px;
  }

  th,
  td {
    padding: 3px 6px;
    white-space: nowrap;
  }

  tbody th {
    width: 100%;
    max-width: 0;
  }

  strong {
    font-weight: 600;
  }

  th strong {
    display: inline-block;
    min-width: 112px;
    margin-inline-end: 4px;
  }

  .bar {
    position: relative;
    height: 8px;
    border-radius: 2px;
    background: var(--surface-hover);
  }

  .bar span {
    position: absolute;
    inset-block: 0;
  }

  .value {
    border-radius: 2px;
    background: color-mix(in srgb, var(--accent) 55%, var(--surface));
  }

  .layer .value {
    background: var(--line-strong);
  }

  .interval {
    border-inline: 1px solid var(--text);
    background: linear-gradient(var(--text) 0 0) center / 100% 1px no-repeat;
  }

  button[aria-pressed='true'] {
    background: var(--accent-soft);
    font-weight: 600;
  }
</style>
