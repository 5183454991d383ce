import type { insightCalls } from '../../src-shared/contract/insight.ts';
import { getRun } from '../store/runs.ts';
import type { Backend } from './backend.ts';
import type { Handlers } from './handler.ts';
import { resident } from './residents.ts';
import { modelEnvironment } from './runs.ts';

export async function surveyorFor(backend: Backend, runId: number) {
  const { model } = getRun(backend.workspace, runId);
  return resident(backend, 'surveyor', await modelEnvironment(backend, model));
}

export async function advisorFor(backend: Backend, runId: number) {
  const { model } = getRun(backend.workspace, runId);
  return resident(backend, 'advisor', await modelEnvironment(backend, model));
}

export const insightHandlers: Handlers<typeof insightCalls> = {
  'insight.heads': async (backend, input) =>
    (await advisorFor(backend, input.runId)).ask('heads', input),
  'insight.samples': async (backend, input) =>
    (await advisorFor(backend, input.runId)).ask('samples', input),
  'insight.preferences': (backend, input) =>
    resident(backend, 'surveyor').ask('preferences', input),
  'insight.categories': async (backend, input) =>
    (await surveyorFor(backend, input.runId)).ask('categories', input),
  'insight.occurrences': async (backend, input) =>
    (await surveyorFor(backend, input.runId)).ask('occurrences', input),
};
