import { availableParallelism } from 'node:os';
import type { BackendEvent } from '../../src-shared/api.ts';
import type { JobInfo } from '../../src-shared/contract/jobs.ts';
import { UserError } from '../../src-shared/errors.ts';
import { sum } from '../../src-shared/sums.ts';
import { createJob, endJob } from '../store/jobs.ts';
import type { Workspace } from '../store/workspace.ts';
import { errorOf, type Assignment, type WorkerMessage } from './messages.ts';
import type { TaskInput, TaskName, TaskResult } from './tasks.ts';
import type { StartWorker, WorkerProcess } from './worker-process.ts';

export interface JobSpec<Name extends TaskName> {
  task: Name;
  title: string;
  /** Gets the job's id, for rows that must carry it before the worker starts. */
  input: (jobId: number) => TaskInput<Name>;
  /** Long jobs wait for a free core. Others start at once, so training never holds up an export. */
  isLong?: boolean;
  /** The user did not ask for it, so it may be dropped, and its failure is not announced. */
  isChore?: boolean;
  /** It is part of larger work, which shows its failure and decides how many cores are taken. */
  isQuiet?: boolean;
  env?: NodeJS.ProcessEnv;
  /** Runs before anyone is told that the job failed or was cancelled. */
  onStopped?: (status: 'failed' | 'cancelled' | 'interrupted', error: string | null) => void;
}

export interface Job<Result> {
  id: number;
  result: Promise<Result>;
}

export class Cancelled extends UserError {
  constructor() {
    super('Cancelled.');
  }
}

/** A job is cut off when its worker dies or the program closes: neither its fault nor a choice. */
type Outcome = { result: unknown } | { error: Error; isCutOff?: boolean };

interface Entry {
  info: JobInfo;
  spec: JobSpec<TaskName>;
  input: unknown;
  worker?: WorkerProcess;
  helpers: WorkerProcess[];
  /** Known before the worker has exited; the job ends only after that, so no write comes late. */
  outcome?: Outcome;
  promise: PromiseWithResolvers<unknown>;
}

const dismissHelpers = ({ helpers }: Entry) => helpers.forEach((helper) => helper.kill());

/** Past this many, a job cannot store trees as fast as its helpers parse. */
const MOST_HELPERS = 3;

/** Runs each job in a process of its own. Cancelling kills it, so no task needs to cooperate. */
export class JobQueue {
  readonly #workspace: Workspace;
  readonly #startWorker: StartWorker;
  readonly #emit: (event: BackendEvent) => void;
  readonly #entries = new Map<number, Entry>();

  constructor(workspace: Workspace, startWorker: StartWorker, emit: (event: BackendEvent) => void) {
    this.#workspace = workspace;
    this.#startWorker = startWorker;
    this.#emit = emit;
  }

  start<Name extends TaskName>(spec: JobSpec<Name>): Job<TaskResult<Name>> {
    const { id, input } = this.#workspace.transaction(() => {
      const id = createJob(this.#workspace);
      return { id, input: spec.input(id) };
    });
    const info: JobInfo = {
      id,
      title: spec.title,
      status: 'queued',
      stage: 'Waiting',
      fraction: 0,
    };
    const entry: Entry = { info, spec, input, helpers: [], promise: Promise.withResolvers() };
    // A failure is also an event, so nobody has to wait for the result.
    entry.promise.promise.catch(() => {});
    this.#entries.set(id, entry);
    this.#update(entry, {});
    this.#launchWaiting();
    return { id, result: entry.promise.promise as Promise<TaskResult<Name>> };
  }

  list(): JobInfo[] {
    return [...this.#entries.values()].map((entry) => entry.info);
  }

  isChore(jobId: number): boolean {
    return this.#entries.get(jobId)?.spec.isChore ?? false;
  }

  /** Resolves once the job's process is gone. */
  async cancel(jobId: number, isCutOff = false): Promise<void> {
    const entry = this.#entries.get(jobId);
    if (!entry) return;
    this.#conclude(entry, { error: new Cancelled(), isCutOff });
    await entry.promise.promise.catch(() => {});
  }

  async interruptAll(): Promise<void> {
    // Newest first, or the end of a running job would launch a waiting one.
    await Promise.all([...this.#entries.keys()].reverse().map((jobId) => this.cancel(jobId, true)));
  }

  #update(entry: Entry, change: Partial<JobInfo>): void {
    entry.info = { ...entry.info, ...change };
    this.#emit({ type: 'job', job: entry.info });
  }

  #launchWaiting(): void {
    const entries = [...this.#entries.values()];
    let busyCores = entries.filter((entry) => entry.worker && entry.spec.isLong).length;
    for (const entry of entries.filter(({ worker }) => !worker)) {
      if (!entry.spec.isLong || busyCores++ < availableParallelism()) this.#launch(entry);
    }
  }

  #assign(entry: Entry, { task, input }: Pick<Assignment, 'task' | 'input'>): WorkerProcess {
    const worker = this.#startWorker({ ...process.env, ...entry.spec.env });
    const workspacePath = this.#workspace.path;
    worker.send({ task, input, jobId: entry.info.id, workspacePath } satisfies Assignment);
    return worker;
  }

  #launchHelpers(entry: Entry, work: Pick<Assignment, 'task' | 'input'>): void {
    if (entry.spec.isQuiet || entry.outcome) return;
    const others = [...this.#entries.values()].filter((other) => other !== entry);
    const busy = sum(others.map(({ spec, helpers }) => Number(spec.isLong ?? 0) + helpers.length));
    const count = Math.min(availableParallelism() - 1 - busy, MOST_HELPERS);
    while (entry.helpers.length < count) {
      const helper = this.#assign(entry, work);
      entry.helpers.push(helper);
      helper.onMessage(
        (message) => (message as WorkerMessage).type === 'progress' || helper.kill(),
      );
      helper.onExit(() => (entry.helpers = entry.helpers.filter((other) => other !== helper)));
    }
  }

  #launch(entry: Entry): void {
    // Helpers have only the cores that no job wants.
    if (entry.spec.isLong) this.#entries.forEach(dismissHelpers);
    const worker = this.#assign(entry, { task: entry.spec.task, input: entry.input });
    entry.worker = worker;
    worker.onMessage((message) => this.#receive(entry, message as WorkerMessage));
    worker.onExit((cause) => {
      const error = new UserError(
        `${entry.info.title} stopped because its worker process died (${cause}), perhaps for lack` +
          ' of memory. The workspace is intact; try again.',
      );
      this.#end(entry, entry.outcome ?? { error, isCutOff: true });
    });
    this.#update(entry, { status: 'running', stage: 'Starting' });
  }

  #receive(entry: Entry, message: WorkerMessage): void {
    if (message.type === 'progress') this.#update(entry, message.progress);
    else if (message.type === 'event') this.#emit(message.event);
    else if (message.type === 'help') this.#launchHelpers(entry, message);
    else if (message.type === 'done') this.#conclude(entry, { result: message.result });
    else this.#conclude(entry, { error: errorOf(message) });
  }

  #conclude(entry: Entry, outcome: Outcome): void {
    entry.outcome ??= outcome;
    if (entry.worker) entry.worker.kill();
    else this.#end(entry, outcome);
  }

  #end(entry: Entry, outcome: Outcome): void {
    if (!this.#entries.delete(entry.info.id)) return;
    dismissHelpers(entry);
    const error = 'error' in outcome ? outcome.error : undefined;
    const stopped = error instanceof Cancelled ? 'cancelled' : 'failed';
    const message = stopped === 'failed' ? error?.message : undefined;
    try {
      if (error)
        entry.spec.onStopped?.(
          'isCutOff' in outcome && outcome.isCutOff ? 'interrupted' : stopped,
          message ?? null,
        );
      endJob(this.#workspace, entry.info.id);
    } catch (failure) {
      // On a full disk, say. The row is ended once this process is gone.
      if (!(failure instanceof UserError)) throw failure;
    }
    this.#update(
      entry,
      error
        ? { status: stopped, error: entry.spec.isChore || entry.spec.isQuiet ? undefined : message }
        : { status: 'done', fraction: 1 },
    );
    this.#emit({ type: 'changed' });
    if ('result' in outcome) entry.promise.resolve(outcome.result);
    else entry.promise.reject(error);
    this.#launchWaiting();
  }
}
