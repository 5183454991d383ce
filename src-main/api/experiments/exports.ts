import type { ExperimentFormat } from '../../../src-shared/contract/experiments.ts';
import { writeText } from '../../files/write.ts';
import { getExperiment } from '../../store/experiments.ts';
import type { Backend } from '../backend.ts';
import { writePlanFile } from './plan-file.ts';

type Writer = (backend: Backend, id: number) => Iterable<string> | Promise<Iterable<string>>;

const WRITERS: Record<ExperimentFormat, Writer> = {
  plan: ({ workspace }, id) => [writePlanFile(workspace, getExperiment(workspace, id))],
};

export async function exportExperiment(
  backend: Backend,
  experimentId: number,
  { format, path }: { format: ExperimentFormat; path: string },
): Promise<void> {
  await writeText(path, await WRITERS[format](backend, experimentId));
}
