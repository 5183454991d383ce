import { call, id } from './call.ts';

export interface Progress {
  /** What is being done now, in the user's words. */
  stage: string;
  /** Of the whole job, from 0 to 1. */
  fraction: number;
}

export interface JobInfo extends Progress {
  id: number;
  title: string;
  status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
  error?: string;
}

/** Long work answers at once with this. `jobs.result` then waits for its end. */
export interface Started<Result> {
  jobId: number;
  /** Never set: it only carries the type. */
  result?: Result;
}

export const jobCalls = {
  /** The jobs of this backend that have not ended. */
  'jobs.list': call<JobInfo[]>()({}),
  'jobs.result': call<unknown>()({ jobId: id }),
  'jobs.cancel': call<null>()({ jobId: id }),
};
