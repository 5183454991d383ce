import type { BackendEvent } from '../../src-shared/api.ts';
import type { Workspace } from '../store/workspace.ts';

/** What a task has inside its worker. It may be killed at any moment. */
export interface TaskContext {
  /** Hidden rows carry it until they are published. */
  jobId: number;
  workspace: Workspace;
  /** Call it often: it is throttled. */
  progress(stage: string, fraction: number): void;
  emit(event: BackendEvent): void;
  /** Runs this task too, under the same job, on each core that is free. It may never run, or be killed. */
  askForHelp(task: 'helpParse', input: unknown): void;
}
