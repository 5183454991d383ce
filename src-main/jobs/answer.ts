import { Worker } from 'node:worker_threads';
import { Workspace } from '../store/workspace.ts';
import { failureOf, type Ending, type Question } from './messages.ts';
import { SERVICES } from './services.ts';

/** A runaway query never yields, so only another thread can notice that the parent has died. */
const WATCHDOG = `setInterval(() => {
  try { process.kill(${process.ppid}, 0); } catch { process.kill(${process.pid}, 'SIGKILL'); }
}, 1000);`;

let started: Promise<object> | undefined;

/** The worker's side of a Resident. */
export async function answer({ service, method, input, workspacePath }: Question): Promise<Ending> {
  try {
    if (!started) {
      started = SERVICES[service](new Workspace(workspacePath));
      new Worker(WATCHDOG, { eval: true }).unref();
    }
    const methods = (await started) as Record<string, (input: unknown) => unknown>;
    return { type: 'done', result: await methods[method](input) };
  } catch (error) {
    return failureOf(error);
  }
}
