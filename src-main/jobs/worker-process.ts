import { fork } from 'node:child_process';
import { WORKER_SCRIPT } from '../files/package-paths.ts';

/** A running `entry/worker.ts`, however the host started it. */
export interface WorkerProcess {
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  onExit(listener: (cause: string) => void): void;
  kill(): void;
}

export type StartWorker = (env: NodeJS.ProcessEnv) => WorkerProcess;

export const forkWorker: StartWorker = (env) => {
  const child = fork(WORKER_SCRIPT, {
    env,
    execArgv: [],
    serialization: 'advanced',
    // What a library prints would spoil a result on stdout, or a one-line error on stderr.
    stdio: env.COPPICE_DEBUG ? ['ignore', 2, 2, 'ipc'] : ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return {
    // A failed send means that the worker is gone, which `onExit` reports.
    send: (message) => void child.send(message as object, () => {}),
    onMessage: (listener) => void child.on('message', listener),
    onExit(listener) {
      child.on('error', (error) => listener(error.message));
      child.on('close', (code, signal) => listener(signal ?? `exit code ${code}`));
    },
    kill: () => void child.kill('SIGKILL'),
  };
};
