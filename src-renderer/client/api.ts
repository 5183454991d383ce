import type { ApiFailure, CallName, InputOf, OutputOf } from '../../src-shared/api.ts';
import type { Started } from '../../src-shared/contract/jobs.ts';
import { UserError } from '../../src-shared/errors.ts';

export async function post<Output>(path: string, body: BodyInit): Promise<Output> {
  const response = await fetch(path, { method: 'POST', body }).catch(() => {
    throw new UserError('Coppice is not running any more, so this was not done. Start it again.');
  });
  if (response.ok) return response.json();
  const isJson = response.headers.get('Content-Type')?.includes('json');
  throw new UserError(
    isJson ? ((await response.json()) as ApiFailure).error : await response.text(),
  );
}

export function call<Name extends CallName>(
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name>> {
  return post(`/api/call/${name}`, JSON.stringify(input));
}

/** Waits for a job. It rejects if the job fails or is cancelled. */
export function finished<Result>({ jobId }: Started<Result>): Promise<Result> {
  return call('jobs.result', { jobId }) as Promise<Result>;
}

export function isCancellation(error: unknown): boolean {
  return error instanceof UserError && error.message === 'Cancelled.';
}
