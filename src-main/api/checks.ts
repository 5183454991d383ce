import type { CheckResult } from '../../src-shared/contract/learning.ts';
import { metadata, ROOT, sentenceText } from '../../src-shared/treebank/sentence.ts';
import type { Job } from '../jobs/queue.ts';
import type { CheckInput } from '../jobs/tasks/check.ts';
import { getCorpus } from '../store/corpora.ts';
import { layerPair } from '../store/corrections.ts';
import { getSentence } from '../store/sentence-lookup.ts';
import { listSuspects } from '../store/suspects.ts';
import type { Backend } from './backend.ts';
import { tensorBackend } from './runs.ts';

export async function startCheck(backend: Backend, input: CheckInput): Promise<Job<CheckResult>> {
  return backend.jobs.start({
    task: 'check',
    title: `Checking ${getCorpus(backend.workspace, input.corpusId).name}`,
    isLong: true,
    env: { COPPICE_BACKEND: await tensorBackend(backend) },
    input: () => input,
  });
}

/** The first suspects of a layer's last check, with their words. */
export function describeSuspects({ workspace }: Backend, layerId: number, limit: number) {
  const { base } = layerPair(workspace, layerId);
  return listSuspects(workspace, { layerId: base.id })
    .slice(0, limit)
    .map(({ rank, position, word, head, suggestedHead, confidence, givenConfidence }) => {
      const { sentence } = getSentence(workspace, base.corpusId, 'position', position);
      const formOf = (at: number) => (at === ROOT ? 'ROOT' : sentence.words[at - 1].form);
      return {
        ...{ rank, sentence: position + 1, id: metadata(sentence, 'sent_id') ?? null },
        ...{ word, form: formOf(word), head, headForm: formOf(head) },
        ...{ suggestedHead, suggestedForm: formOf(suggestedHead), confidence, givenConfidence },
        text: sentenceText(sentence),
      };
    });
}
