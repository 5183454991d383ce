<script lang="ts">
  import type { ExperimentInfo } from '../../../src-shared/contract/experiments.ts';

  let { experiment }: { experiment: ExperimentInfo } = $props();

  const TONES = { running: 'good', stopped: 'warning', finished: '' };
</script>

<span class="badge {TONES[experiment.status]}">
  {experiment.queue ? 'on Slurm' : experiment.status}
</span>
{#if experiment.failed > 0}<span class="badge danger">{experiment.failed} failed</span>{/if}
