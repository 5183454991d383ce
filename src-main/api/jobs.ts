import type { jobCalls, Started } from '../../src-shared/contract/jobs.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { Job } from '../jobs/queue.ts';
import type { Backend } from './backend.ts';
import type { Handlers } from './handler.ts';

const results = new WeakMap<Backend, Map<number, Promise<unknown>>>();

/** Hands a job to the window, which collects its result with `jobs.result`. */
export function started<Result>(backend: Backend, job: Job<Result>): Started<Result> {
  job.result.catch(() => {});
  results.set(backend, (results.get(backend) ?? new Map()).set(job.id, job.result));
  return { jobId: job.id };
}

export const jobHandlers: Handlers<typeof jobCalls> = {
  'jobs.list': ({ jobs }) => jobs.list(),
  'jobs.result': async (backend, { jobId }) => {
    const result = results.get(backend)?.get(jobId);
    if (!result) throw new UserError('That job is not known here.');
    return (await result) ?? null;
  },
  'jobs.cancel': async ({ jobs }, { jobId }) => {
    await jobs.cancel(jobId);
    return null;
  },
};
