import type { CorpusPart } from '../../src-shared/contract/call.ts';
import type { ClassInfo, priorCalls, PriorsInfo } from '../../src-shared/contract/priors.ts';
import { resolveOptions, type OptionValues } from '../../src-shared/options.ts';
import type { Job } from '../jobs/queue.ts';
import { PRIOR_OPTIONS } from '../models/priors/description.ts';
import { getCorpus } from '../store/corpora.ts';
import type { Backend } from './backend.ts';
import type { Handlers } from './handler.ts';
import { started } from './jobs.ts';

export function startFindingClasses(
  { workspace, jobs }: Backend,
  { corpusId, split }: CorpusPart,
  given: OptionValues,
): Job<ClassInfo[]> {
  // The same sentences as training takes, or the classes would differ.
  const part = {
    corpusId,
    split: split ?? (getCorpus(workspace, corpusId).splits.train ? ('train' as const) : undefined),
  };
  const options = resolveOptions(PRIOR_OPTIONS, given);
  return jobs.start({
    task: 'findClasses',
    title: 'Finding word classes',
    isChore: true,
    input: () => ({ part, options }),
  });
}

export function startReadingPriors({ jobs }: Backend, runId: number): Job<PriorsInfo> {
  return jobs.start({
    task: 'priorsOfRun',
    title: 'Reading the priors',
    isChore: true,
    input: () => ({ runId }),
  });
}

export const priorHandlers: Handlers<typeof priorCalls> = {
  'priors.classes': (backend, { part, options }) =>
    started(backend, startFindingClasses(backend, part, options)),
  'priors.ofRun': (backend, { runId }) => started(backend, startReadingPriors(backend, runId)),
};
