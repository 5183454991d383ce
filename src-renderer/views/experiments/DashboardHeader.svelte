<script lang="ts">
  import {
    formatsOf,
    type ExperimentFormat,
    type ExperimentReport,
  } from '../../../src-shared/contract/experiments.ts';
  import { HYPOTHESES } from '../../../src-shared/experiments/hypotheses.ts';
  import { formatDuration } from '../../../src-shared/experiments/time-estimate.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { sum } from '../../../src-shared/sums.ts';
  import { call } from '../../client/api.ts';
  import { askToConfirm } from '../../client/confirm.svelte.ts';
  import { deliver } from '../../client/files.ts';
  import { linkTo, route } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import Icon from '../../components/Icon.svelte';
  import IconButton from '../../components/IconButton.svelte';
  import type { Compose } from './draft.ts';
  import ExperimentStatus from './ExperimentStatus.svelte';

  let { report, compose }: { report: ExperimentReport; compose: Compose } = $props();

  const EXPORTS: Record<ExperimentFormat, [label: string, title: string]> = {
    csv: ['CSV', 'One row for each run'],
    svg: ['SVG', 'The tables and plots as one figure'],
    md: ['Markdown', 'The table and its protocol, as text'],
    tex: ['LaTeX', 'The tables, as a document'],
    plan: ['Experiment file', 'A file that reruns it, here or in another workspace'],
  };

  const { plan } = $derived(report);
  const which = $derived({ experimentId: report.id });
  const facts = $derived(
    [
      !('model' in plan.vary) && plan.model,
      report.corpora
        .map(({ train, parse }) => (train === parse ? train : `${train} → ${parse}`))
        .join(', '),
      plan.isTable
        ? counted(plan.seeds, 'seed')
        : `${counted(report.cells.length, 'cell')} × ${counted(plan.seeds, 'seed')}`,
    ].filter(Boolean),
  );
  const ended = $derived(report.done + report.failed);
  const underWay = $derived(
    sum(
      report.cells.flatMap(({ runs }) =>
        runs.map((run) => workspace.job(run.jobId)?.fraction ?? 0),
      ),
    ),
  );

  const save = async (format: ExperimentFormat) =>
    deliver(await call('experiments.export', { ...which, format }));

  async function remove() {
    const message =
      'Its runs and their trees go, unless another experiment shares them.' +
      ' Sentences that you have corrected stay.';
    if (await askToConfirm({ title: `Remove ${report.name}?`, message, action: 'Remove' })) {
      await call('experiments.remove', which);
      route.go('experiments');
    }
  }
</script>

<header class="stack">
  <div class="row">
    <h1 class="clip">
      <a href={linkTo('experiments')}>Experiments</a><span aria-hidden="true">/</span>{report.name}
    </h1>
    <ExperimentStatus experiment={report} />
    <span class="grow"></span>
    <span class="row exports" role="group" aria-label="Export">
      <Icon name="download" size={14} />
      {#each formatsOf(plan) as format (format)}
        {const [label, title] = EXPORTS[format]}
        <button class="quiet" {title} onclick={() => save(format)}>{label}</button>
      {/each}
    </span>
    <IconButton icon="copy" label="Change it into a new experiment" onclick={() => compose(plan)} />
    <IconButton icon="remove" label="Remove {report.name}" onclick={remove} />
    {#if report.status === 'running'}
      {#if report.queue && report.failed > 0 && !report.outdated}
        <button onclick={() => call('experiments.continue', which)}>Resubmit failed runs</button>
      {/if}
      <button onclick={() => call('experiments.cancel', which)}>Cancel</button>
    {:else if report.outdated}
      <button onclick={() => compose(plan)}>Run it anew…</button>
    {:else if report.done < report.runs}
      <button
        class={{ primary: report.status === 'stopped' }}
        onclick={() => call('experiments.continue', which)}
      >
        {#if report.status === 'stopped'}{report.isOnSlurm ? 'Continue on Slurm' : 'Continue'}
        {:else}{report.isOnSlurm ? 'Resubmit' : 'Retry'} failed runs{/if}
      </button>
    {:else if report.consensus.some(({ status }) => status !== 'done')}
      <button class="primary" onclick={() => call('experiments.continue', which)}>
        Count the votes
      </button>
    {/if}
  </div>
  {#if plan.hypothesis}
    <p><strong>Hypothesis {plan.hypothesis}.</strong> {HYPOTHESES[plan.hypothesis].claim}</p>
  {/if}
  <p class="row facts">
    <span class="muted">{facts.join(' · ')}</span>
    {#each Object.entries(plan.set) as [key, value] (key)}
      <span class="badge clip">{key} = {value}</span>
    {/each}
  </p>
  {#if report.status !== 'finished'}
    <div class="progress">
      <p class="row">
        <span class="grow">{ended} of {counted(report.runs, 'run')}</span>
        <span class="muted">
          {#if report.queue}On Slurm: {report.queue}
          {:else if !report.isOnSlurm}About {formatDuration(report.secondsLeft)} left{/if}
        </span>
      </p>
      <progress value={(ended + underWay) / report.runs} aria-label="Progress of {report.name}"
      ></progress>
    </div>
  {/if}
  {#if report.outdated}<p class="callout warning">{report.outdated}</p>{/if}
</header>

<style>
  header {
    gap: 4px;
  }

  h1 :is(a, span) {
    margin-inline-end: 7px;
    color: var(--text-muted);
    font-weight: normal;
    text-decoration: none;
  }

  h1 a:hover {
    color: var(--accent);
  }

  .exports {
    gap: 0;
    padding-inline-end: 6px;
    border-inline-end: 1px solid var(--line);
    color: var(--text-muted);
  }

  strong {
    font-weight: 600;
  }

  .facts {
    flex-wrap: wrap;
    gap: 4px;
  }

  .facts .muted {
    margin-inline-end: 6px;
  }

  .facts .badge {
    max-width: 260px;
  }

  .progress,
  .callout {
    margin-top: 8px;
  }
</style>
