<script lang="ts">
  import type { RunInfo } from '../../../src-shared/contract/runs.ts';

  let { run }: { run: RunInfo } = $props();

  const TONES = {
    queued: '',
    running: 'good',
    done: '',
    failed: 'danger',
    cancelled: 'warning',
    interrupted: 'warning',
  };
</script>

<span class="badge {TONES[run.status]}">{run.status}</span>
{#if run.corrections}<span class="badge good">semi-supervised</span>{/if}
