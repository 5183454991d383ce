import type { BackendEvent } from '../../src-shared/api.ts';
import type { CorpusInfo } from '../../src-shared/contract/corpora.ts';
import type { JobInfo } from '../../src-shared/contract/jobs.ts';
import type { RunInfo } from '../../src-shared/contract/runs.ts';
import { call } from './api.ts';
import { notices } from './notices.svelte.ts';

/** What the workspace holds and what is being done to it, kept current by the event stream. */
class Workspace {
  corpora = $state.raw<CorpusInfo[]>([]);
  runs = $state.raw<RunInfo[]>([]);
  /** Those that have not ended. */
  jobs = $state.raw<JobInfo[]>([]);
  isLoaded = $state(false);
  isConnected = $state(true);
  /** Rises with every change, here or in another process. Read it in an effect to reload. */
  revision = $state(0);

  readonly #events = new EventSource('/api/events');
  #latestRefresh?: Promise<unknown>;

  constructor() {
    this.#events.onopen = () => (this.isConnected = true);
    this.#events.onerror = () => (this.isConnected = false);
    this.subscribe((event) => {
      if (event.type === 'changed') void this.refresh();
      if (event.type === 'job') this.#track(event.job);
    });
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: (event: BackendEvent) => void): () => void {
    const receive = (message: MessageEvent<string>) => listener(JSON.parse(message.data));
    this.#events.addEventListener('message', receive);
    return () => this.#events.removeEventListener('message', receive);
  }

  /** Changes arrive by themselves. Await this only to use what a call has just made. */
  async refresh(): Promise<void> {
    const lists = Promise.all([
      call('corpora.list', {}),
      call('runs.list', {}),
      call('jobs.list', {}),
    ]);
    this.#latestRefresh = lists;
    const answers = await lists;
    if (this.#latestRefresh !== lists) return void (await this.#latestRefresh);
    [this.corpora, this.runs, this.jobs] = answers;
    this.isLoaded = true;
    this.revision++;
  }

  corpus(corpusId: number | undefined): CorpusInfo | undefined {
    return this.corpora.find(({ id }) => id === corpusId);
  }

  job(jobId: number | null | undefined): JobInfo | undefined {
    return this.jobs.find(({ id }) => id === jobId);
  }

  #track(job: JobInfo): void {
    const others = this.jobs.filter(({ id }) => id !== job.id);
    const isOpen = job.status === 'queued' || job.status === 'running';
    this.jobs = isOpen ? [...others, job].sort((first, second) => first.id - second.id) : others;
    if (job.error) notices.fail(job.error);
  }
}

export const workspace = new Workspace();

/**
 * Loads the page again once another workspace is open, since every id that it remembers belongs to
 * the old one. If that succeeds it never resolves, so that nothing more is begun on this page.
 */
export async function moveToWorkspace(opening: Promise<unknown>): Promise<never> {
  await opening;
  location.hash = '';
  location.reload();
  return new Promise(() => {});
}
