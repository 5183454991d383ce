import { copyFile } from 'node:fs/promises';
import type {
  exportCalls,
  ExportRequest,
  ExportSummary,
} from '../../src-shared/contract/exports.ts';
import { UserError } from '../../src-shared/errors.ts';
import { WRITERS } from '../../src-shared/formats/writers.ts';
import { counted } from '../../src-shared/wording.ts';
import { spreadsheetRows } from '../files/spreadsheet.ts';
import { writeText, writeWhole } from '../files/write.ts';
import type { Job } from '../jobs/queue.ts';
import { exportSize, exportText, type ExportInput } from '../jobs/tasks/export.ts';
import { getCorpus } from '../store/corpora.ts';
import { getLayer } from '../store/layers.ts';
import type { Backend } from './backend.ts';
import { chooseSaveTarget } from './files.ts';
import type { Handlers } from './handler.ts';
import { started } from './jobs.ts';

/** Text for the clipboard is made in the main process, which must not be held up. */
const MOST_COPIED_SENTENCES = 500;

export function startExport({ jobs }: Backend, input: ExportInput): Job<ExportSummary> {
  return jobs.start({ task: 'export', title: 'Exporting', input: () => input });
}

function stemOf({ workspace }: Backend, { view, positions }: ExportRequest): string {
  const layer = view.layerId && getLayer(workspace, view.layerId).name;
  const extent = positions && (positions.length === 1 ? positions[0] + 1 : 'selection');
  return [getCorpus(workspace, view.corpusId).name, view.split, layer, extent]
    .filter(Boolean)
    .join('-');
}

export const exportHandlers: Handlers<typeof exportCalls> = {
  async 'exports.file'(backend, request) {
    const name = `${stemOf(backend, request)}${WRITERS[request.format].extensions[0]}`;
    const target = await chooseSaveTarget(backend, name);
    if (!target) return null;
    const job = startExport(backend, { ...request, path: target.path });
    return started(backend, {
      id: job.id,
      result: job.result.then((summary) => ({ ...target.saved, ...summary })),
    });
  },
  async 'exports.text'(backend, request) {
    if (exportSize(backend.workspace, request) > MOST_COPIED_SENTENCES) {
      const limit = counted(MOST_COPIED_SENTENCES, 'sentence');
      throw new UserError(
        `The clipboard and PNG take at most ${limit}. Choose fewer, or save another format.`,
      );
    }
    let text = '';
    for await (const piece of exportText(backend.workspace, request)) text += piece;
    return { stem: stemOf(backend, request), text };
  },
  async 'exports.upload'(backend, { ticket }) {
    const { path, name } = backend.tickets.redeem(ticket);
    const target = await chooseSaveTarget(backend, name);
    if (!target) return null;
    await writeWhole(target.path, (temporary) => copyFile(path, temporary));
    return target.saved;
  },
  async 'exports.table'(backend, { name, rows }) {
    const target = await chooseSaveTarget(backend, `${name}.csv`);
    if (!target) return null;
    await writeText(target.path, spreadsheetRows(rows));
    return target.saved;
  },
};
