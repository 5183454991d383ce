import { setTimeout } from 'node:timers/promises';
import { sweepOnce } from '../../store/sweep.ts';
import type { TaskContext } from '../task.ts';
import { rescore } from '../upkeep.ts';

/** SQLite has no queue for its lock: a waiting writer gets it only in a pause. */
const PAUSE_MS = 5;

export async function sweep(context: TaskContext): Promise<void> {
  const { workspace, progress } = context;
  while (sweepOnce(workspace)) {
    progress('Freeing space', 0);
    await setTimeout(PAUSE_MS);
  }
  rescore(context);
}
