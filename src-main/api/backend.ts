import type { BackendEvent } from '../../src-shared/api.ts';
import { UserError } from '../../src-shared/errors.ts';
import { JobQueue } from '../jobs/queue.ts';
import { forkWorker } from '../jobs/worker-process.ts';
import { endAbandonedJobs } from '../store/jobs.ts';
import { layersToRescore } from '../store/scores.ts';
import { hasRubbish } from '../store/sweep.ts';
import { Workspace } from '../store/workspace.ts';
import type { Host } from './host.ts';
import { Tickets } from './tickets.ts';

const WATCH_INTERVAL_MS = 1000;
const SWEEP_RETRY_MS = 600_000;

export const NODE_HOST: Host = { startWorker: forkWorker };

/** An open workspace with its jobs: what every handler and every command works on. */
export class Backend {
  readonly workspace: Workspace;
  readonly host: Host;
  readonly jobs: JobQueue;
  readonly tickets = new Tickets();
  readonly #listeners = new Set<(event: BackendEvent) => void>();
  readonly #cleanups: (() => void)[] = [];
  #sweep?: Promise<void>;
  #nextSweep = 0;

  constructor(path: string, host = NODE_HOST) {
    this.workspace = new Workspace(path);
    this.host = host;
    this.jobs = new JobQueue(this.workspace, host.startWorker, (event) => this.emit(event));
    this.#endAbandonedJobs();
  }

  /** On a full disk this fails, and the workspace must still open for reading. */
  #endAbandonedJobs(): boolean {
    try {
      return endAbandonedJobs(this.workspace);
    } catch (error) {
      if (error instanceof UserError) return false;
      throw error;
    }
  }

  /** Returns the function that unsubscribes, which says whether there was anything to undo. */
  subscribe(listener: (event: BackendEvent) => void): () => boolean {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(event: BackendEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  /** Deletes, in a job, the rows of whatever was removed or never finished, and renews outdated scores. */
  async sweep(): Promise<void> {
    const isNeeded = () => hasRubbish(this.workspace) || layersToRescore(this.workspace).length > 0;
    if (!this.#sweep && (Date.now() < this.#nextSweep || !isNeeded())) return;
    const run = async () =>
      this.jobs.start({ task: 'sweep', title: 'Tidying up', isChore: true, input: () => undefined })
        .result;
    // The rubbish is hidden, so a sweep that fails loses nothing, and a later one takes over.
    await (this.#sweep ??= run().catch(() => void (this.#nextSweep = Date.now() + SWEEP_RETRY_MS)));
    this.#sweep = undefined;
  }

  /** For a window: notices what other processes, such as the command line, do to the workspace. */
  watch(): void {
    let seen = this.workspace.dataVersion;
    const timer = setInterval(() => {
      const before = seen;
      seen = this.workspace.dataVersion;
      if (this.#endAbandonedJobs() || seen !== before) this.emit({ type: 'changed' });
      void this.sweep();
    }, WATCH_INTERVAL_MS);
    this.onClose(() => clearInterval(timer));
  }

  onClose(cleanup: () => void): void {
    this.#cleanups.push(cleanup);
  }

  async close(): Promise<void> {
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    await this.jobs.interruptAll();
    this.tickets.clear();
    this.workspace.close();
  }
}
