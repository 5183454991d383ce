import { basename } from 'node:path';
import type { corpusCalls, CorpusInfo } from '../../src-shared/contract/corpora.ts';
import { UserError } from '../../src-shared/errors.ts';
import { quoted } from '../../src-shared/wording.ts';
import type { InputFile } from '../files/read.ts';
import type { Job } from '../jobs/queue.ts';
import { findCorpus, getCorpus, hideCorpus, listCorpora } from '../store/corpora.ts';
import { getLayer, hideLayer } from '../store/layers.ts';
import type { Backend } from './backend.ts';
import type { Handlers } from './handler.ts';
import { started } from './jobs.ts';

function nameAfter(files: InputFile[]): string {
  const stem = basename(files[0].name).replace(/(\.[a-z]+)?(\.gz)?$/i, '');
  const shared = files.length > 1 ? stem.replace(/[-_.]?(ud[-_.])?(train|dev|test)$/i, '') : stem;
  return shared || 'corpus';
}

export function startImport(backend: Backend, files: InputFile[], name?: string): Job<CorpusInfo> {
  const chosen = name?.trim();
  if (chosen && findCorpus(backend.workspace, 'name', chosen)) {
    throw new UserError(`There is already a corpus ${quoted(chosen)}. Choose another name.`);
  }
  const input = { files, name: chosen || nameAfter(files) };
  return backend.jobs.start({
    task: 'import',
    title: `Importing ${input.name}`,
    input: () => input,
  });
}

export const corpusHandlers: Handlers<typeof corpusCalls> = {
  'corpora.list': ({ workspace }) => listCorpora(workspace),
  'corpora.import': (backend, { tickets, name }) => {
    const files = tickets.map((ticket) => backend.tickets.redeem(ticket));
    return started(backend, startImport(backend, files, name));
  },
  'corpora.remove': (backend, { corpusId }) => {
    hideCorpus(backend.workspace, getCorpus(backend.workspace, corpusId).id);
    backend.emit({ type: 'changed' });
    return null;
  },
  'layers.remove': (backend, { layerId }) => {
    if (getLayer(backend.workspace, layerId).kind === 'gold') {
      throw new UserError('Gold trees are part of their corpus, and go only with it.');
    }
    hideLayer(backend.workspace, layerId);
    backend.emit({ type: 'changed' });
    return null;
  },
};
