import { Workspace } from '../store/workspace.ts';
import { failureOf, type Assignment, type WorkerMessage } from './messages.ts';
import type { TaskContext } from './task.ts';
import { TASKS } from './tasks.ts';

const PROGRESS_INTERVAL_MS = 100;

/** The worker's side of a job. The queue ends the process once it has the last message. */
export async function runTask(assignment: Assignment, send: (message: WorkerMessage) => void) {
  const parent = process.ppid;
  let lastStage = '';
  let lastTime = 0;
  try {
    const workspace = new Workspace(assignment.workspacePath);
    const context: TaskContext = {
      jobId: assignment.jobId,
      workspace,
      emit: (event) => send({ type: 'event', event }),
      askForHelp: (task, input) => send({ type: 'help', task, input }),
      progress(stage, fraction) {
        const now = performance.now();
        if (stage === lastStage && now - lastTime < PROGRESS_INTERVAL_MS) return;
        // Training never yields to the event loop, so it would not hear of its parent's death.
        if (process.ppid !== parent) process.exit(1);
        [lastStage, lastTime] = [stage, now];
        send({ type: 'progress', progress: { stage, fraction } });
      },
    };
    const task = await TASKS[assignment.task]();
    const result = await task(context, assignment.input as never);
    workspace.close();
    send({ type: 'done', result });
  } catch (error) {
    send(failureOf(error));
  }
}
