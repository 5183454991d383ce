<script lang="ts">
  import type { ExperimentPlan } from '../../../src-shared/contract/experiments.ts';
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { route } from '../../client/route.svelte.ts';
  import Dashboard from './Dashboard.svelte';
  import type { Draft } from './draft.ts';
  import ExperimentRun from './ExperimentRun.svelte';
  import Overview from './Overview.svelte';
  import PlanForm from './PlanForm.svelte';
  import TableForm from './TableForm.svelte';

  const models = new Loaded(() => call('models.list', {}));
  const experimentId = $derived(route.number('id'));
  const runId = $derived(route.number('run'));
  let draft = $state.raw<Draft>({ plan: {} });

  function compose(plan: Partial<ExperimentPlan>, more: Omit<Draft, 'plan'> = {}) {
    draft = { plan, ...more };
    route.go('experiments', { new: 1 });
  }
</script>

{#if models.value}
  {#if route.text('new') && draft.plan.isTable}
    <TableForm models={models.value} {draft} />
  {:else if route.text('new')}
    <PlanForm models={models.value} {draft} />
  {:else if experimentId && runId}
    {#key runId}<ExperimentRun models={models.value} {runId} {compose} />{/key}
  {:else if experimentId}
    {#key experimentId}<Dashboard {experimentId} {compose} />{/key}
  {:else}
    <Overview models={models.value} {compose} />
  {/if}
{/if}
