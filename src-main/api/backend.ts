import envPaths from 'env-paths';
import { join, resolve } from 'node:path';
import type { BackendEvent } from '../../src-shared/api.ts';
import { JobQueue, type Job } from '../jobs/queue.ts';
import { forkWorker } from '../jobs/worker-process.ts';
import { endAbandonedJobs } from '../store/jobs.ts';
import { hasRubbish } from '../store/sweep.ts';
import { Workspace } from '../store/workspace.ts';
import type { Host } from './host.ts';
import { Tickets } from './tickets.ts';

const WATCH_INTERVAL_MS = 1000;

export function workspacePath(given?: string): string {
  const usual = join(envPaths('coppice', { suffix: '' }).data, 'workspace.coppice');
  return resolve(given || process.env.COPPICE_WORKSPACE || usual);
}

/** An open workspace with its jobs: what every handler and every command works on. */
export class Backend {
  readonly workspace: Workspace;
  readonly host: Host;
  readonly jobs: JobQueue;
  readonly tickets = new Tickets();
  readonly #listeners = new Set<(event: BackendEvent) => void>();
  readonly #cleanups: (() => void)[] = [];
  #sweep?: Job<void>;

  constructor(path: string, host: Host = { startWorker: forkWorker }) {
    this.workspace = new Workspace(path);
    this.host = host;
    this.jobs = new JobQueue(this.workspace, host.startWorker, (event) => this.emit(event));
    endAbandonedJobs(this.workspace);
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: (event: BackendEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(event: BackendEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  /** Deletes, in a job, the rows of whatever was removed or never finished. */
  async sweep(): Promise<void> {
    if (!this.#sweep && !hasRubbish(this.workspace)) return;
    this.#sweep ??= this.jobs.start({ task: 'sweep', title: 'Tidying up', input: () => undefined });
    // The rubbish is hidden, so a sweep that fails loses nothing, and the next one takes over.
    await this.#sweep.result.catch(() => {});
    this.#sweep = undefined;
  }

  /** For a window: notices what other processes, such as the command line, do to the workspace. */
  watch(): void {
    let seen = this.workspace.dataVersion;
    const timer = setInterval(() => {
      const before = seen;
      seen = this.workspace.dataVersion;
      if (endAbandonedJobs(this.workspace) || seen !== before) this.emit({ type: 'changed' });
      void this.sweep();
    }, WATCH_INTERVAL_MS);
    this.onClose(() => clearInterval(timer));
  }

  onClose(cleanup: () => void): void {
    this.#cleanups.push(cleanup);
  }

  async close(): Promise<void> {
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    await this.jobs.cancelAll();
    this.tickets.clear();
    this.workspace.close();
  }
}
