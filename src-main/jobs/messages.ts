import type { BackendEvent } from '../../src-shared/api.ts';
import type { Progress } from '../../src-shared/contract/jobs.ts';
import type { TaskName } from './tasks.ts';

/** The one message that a worker gets. */
export interface Assignment {
  task: TaskName;
  input: unknown;
  jobId: number;
  workspacePath: string;
}

export type WorkerMessage =
  | { type: 'progress'; progress: Progress }
  | { type: 'event'; event: BackendEvent }
  | { type: 'done'; result: unknown }
  /** A stack marks a fault of ours; a user's mistake has none. */
  | { type: 'failed'; message: string; stack?: string };
