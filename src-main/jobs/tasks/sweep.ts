import { setTimeout } from 'node:timers/promises';
import { sweepOnce } from '../../store/sweep.ts';
import type { TaskContext } from '../task.ts';

/** SQLite has no queue for its lock: a waiting writer gets it only in a pause. */
const PAUSE_MS = 5;

export async function sweep({ workspace, progress }: TaskContext): Promise<void> {
  while (sweepOnce(workspace)) {
    progress('Freeing space', 0);
    await setTimeout(PAUSE_MS);
  }
}
