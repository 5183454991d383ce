import { stringify } from 'csv-stringify/sync';
import { copyFile, rename } from 'node:fs/promises';
import type { exportCalls } from '../../src-shared/contract/exports.ts';
import { WRITERS } from '../../src-shared/formats/writers.ts';
import { explainFileError } from '../files/file-error.ts';
import { writeText } from '../files/write.ts';
import type { Job } from '../jobs/queue.ts';
import type { ExportInput } from '../jobs/tasks/export.ts';
import { getCorpus } from '../store/corpora.ts';
import { getLayer } from '../store/layers.ts';
import type { Backend } from './backend.ts';
import { chooseSaveTarget } from './files.ts';
import type { Handlers } from './handler.ts';
import { started } from './jobs.ts';

/** The mark makes Excel read UTF-8, and the escape keeps a word such as `=A1` from running. */
const SPREADSHEET = { header: true, bom: true, escape_formulas: true };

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
  async 'exports.upload'(backend, { ticket }) {
    const { path, name } = backend.tickets.redeem(ticket);
    const target = await chooseSaveTarget(backend, name);
    if (!target) return null;
    // A rename cannot cross file systems, and a copy alone could leave half a file.
    const beside = `${target.path}.${ticket}.tmp`;
    try {
      await copyFile(path, beside);
      await rename(beside, target.path);
    } catch (error) {
      throw explainFileError(target.saved.name, error);
    }
    return target.saved;
  },
  async 'exports.table'(backend, { name, rows }) {
    const target = await chooseSaveTarget(backend, `${name}.csv`);
    if (!target) return null;
    await writeText(target.path, [stringify(rows, SPREADSHEET)]);
    return target.saved;
  },
};
