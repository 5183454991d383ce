<script lang="ts">
  import type { JobInfo } from '../../src-shared/contract/jobs.ts';
  import { call } from '../client/api.ts';
  import IconButton from './IconButton.svelte';

  let { job }: { job: JobInfo } = $props();
</script>

<div>
  <div class="row">
    <div class="grow">
      <p class="clip" title={job.title}>{job.title}</p>
      <p class="help clip">{job.stage}</p>
    </div>
    <IconButton
      icon="close"
      label="Cancel: {job.title}"
      onclick={() => call('jobs.cancel', { jobId: job.id })}
    />
  </div>
  <progress value={job.fraction} aria-label={job.title}></progress>
</div>
