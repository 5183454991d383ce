import { MultiBar, Presets, type SingleBar } from 'cli-progress';
import type { BackendEvent } from '../../src-shared/api.ts';

/** One bar on stderr for each running job, where stderr is a terminal. */
export function showProgress(): (event: BackendEvent) => void {
  const format = '{bar} {percentage}%  {title}: {stage}';
  const bars = new Map<number, SingleBar>();
  let display: MultiBar | undefined;
  return (event) => {
    if (event.type !== 'job' || event.job.status === 'queued' || !process.stderr.isTTY) return;
    const { id, status, fraction, title, stage } = event.job;
    display ??= new MultiBar(
      { format, barsize: 24, clearOnComplete: true },
      Presets.shades_classic,
    );
    const bar = bars.get(id) ?? display.create(1, 0);
    bars.set(id, bar);
    bar.update(fraction, { title, stage });
    if (status === 'running') return;
    display.remove(bar);
    bars.delete(id);
    if (bars.size === 0) {
      display.stop();
      display = undefined;
    }
  };
}
