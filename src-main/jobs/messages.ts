import type { BackendEvent } from '../../src-shared/api.ts';
import type { Progress } from '../../src-shared/contract/jobs.ts';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import type { ServiceName } from './services.ts';
import type { TaskName } from './tasks.ts';

/** The one message that a job's worker gets. */
export interface Assignment {
  task: TaskName;
  input: unknown;
  jobId: number;
  workspacePath: string;
}

/** One of the many messages that a resident worker gets. It answers each with an Ending. */
export interface Question {
  service: ServiceName;
  method: string;
  input: unknown;
  workspacePath: string;
}

export type Ending =
  | { type: 'done'; result: unknown }
  /** A stack marks a fault of ours; a user's mistake has none. */
  | { type: 'failed'; message: string; stack?: string };

export type WorkerMessage =
  | { type: 'progress'; progress: Progress }
  | { type: 'event'; event: BackendEvent }
  | ({ type: 'help' } & Pick<Assignment, 'task' | 'input'>)
  | Ending;

export function failureOf(error: unknown): Ending {
  const isFault = error instanceof Error && !(error instanceof UserError);
  return { type: 'failed', message: messageOf(error), stack: isFault ? error.stack : undefined };
}

/** The inverse of `failureOf`. */
export function errorOf({ message, stack }: Ending & { type: 'failed' }): Error {
  return stack ? Object.assign(new Error(message), { stack }) : new UserError(message);
}
