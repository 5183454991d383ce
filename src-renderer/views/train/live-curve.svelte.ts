import type { CurvePoint } from '../../../src-shared/contract/runs.ts';
import { call } from '../../client/api.ts';
import { Loaded } from '../../client/loaded.svelte.ts';
import { workspace } from '../../client/workspace.svelte.ts';

const REDRAW_MS = 250;

/** A run's curve, growing while the run lasts. Call it as a component starts. */
export function liveCurve(runId: () => number): Loaded<CurvePoint[]> {
  // Points can come faster than they are worth drawing, so an event only asks for a reload.
  let reloads = $state(0);
  let timer: number | undefined;
  $effect(() =>
    workspace.subscribe((event) => {
      if (event.type !== 'curve' || event.runId !== runId()) return;
      timer ??= window.setTimeout(() => ([timer, reloads] = [undefined, reloads + 1]), REDRAW_MS);
    }),
  );
  return new Loaded(() => (void reloads, call('runs.curve', { runId: runId() })));
}
