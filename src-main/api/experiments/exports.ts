import { formatsOf, type ExperimentFormat } from '../../../src-shared/contract/experiments.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { experimentTex } from '../../../src-shared/experiments/latex.ts';
import { lectureMarkdown, lectureRecords } from '../../../src-shared/experiments/lecture-table.ts';
import { runRecords } from '../../../src-shared/experiments/tables.ts';
import { spreadsheetRows } from '../../files/spreadsheet.ts';
import { writeText } from '../../files/write.ts';
import { getExperiment } from '../../store/experiments.ts';
import type { Backend } from '../backend.ts';
import { writePlanFile } from './plan-file.ts';
import { reportExperiment } from './report.ts';

type Writer = (backend: Backend, id: number) => Iterable<string> | Promise<Iterable<string>>;

const WRITERS: Record<ExperimentFormat, Writer> = {
  csv(backend, id) {
    const report = reportExperiment(backend, id);
    return spreadsheetRows((report.plan.isTable ? lectureRecords : runRecords)(report));
  },
  md: (backend, id) => [lectureMarkdown(reportExperiment(backend, id)), '\n'],
  tex: (backend, id) => [experimentTex(reportExperiment(backend, id))],
  svg: async (backend, id) => [(await import('./figure.ts')).drawFigure(backend, id)],
  plan: ({ workspace }, id) => [writePlanFile(workspace, getExperiment(workspace, id))],
};

export async function exportExperiment(
  backend: Backend,
  experimentId: number,
  { format, path }: { format: ExperimentFormat; path: string },
): Promise<void> {
  const { name, plan } = getExperiment(backend.workspace, experimentId);
  if (!formatsOf(plan).includes(format)) throw new UserError(`${name} has no ${format} export.`);
  await writeText(path, await WRITERS[format](backend, experimentId));
}
