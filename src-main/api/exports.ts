import type { exportCalls } from '../../src-shared/contract/exports.ts';
import { WRITERS } from '../../src-shared/formats/writers.ts';
import type { Job } from '../jobs/queue.ts';
import type { ExportInput } from '../jobs/tasks/export.ts';
import { getCorpus } from '../store/corpora.ts';
import { getLayer } from '../store/layers.ts';
import type { Backend } from './backend.ts';
import { chooseSaveTarget } from './files.ts';
import type { Handlers } from './handler.ts';
import { started } from './jobs.ts';

export function startExport({ jobs }: Backend, input: ExportInput): Job<void> {
  return jobs.start({ task: 'export', title: 'Exporting', input: () => input });
}

export const exportHandlers: Handlers<typeof exportCalls> = {
  'exports.layer': async (backend, { part, layerId, format }) => {
    const corpus = getCorpus(backend.workspace, part.corpusId);
    const layer = layerId === undefined ? undefined : getLayer(backend.workspace, layerId);
    const stem = [corpus.name, part.split, layer?.name].filter(Boolean).join('-');
    const target = await chooseSaveTarget(backend, `${stem}${WRITERS[format].extensions[0]}`);
    if (!target) return null;
    const job = startExport(backend, { part, layerId, format, path: target.path });
    return started(backend, { id: job.id, result: job.result.then(() => target.saved) });
  },
};
