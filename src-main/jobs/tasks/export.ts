import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import { WRITERS, type OutputFormat } from '../../../src-shared/formats/writers.ts';
import { writeText } from '../../files/write.ts';
import { getCorpus } from '../../store/corpora.ts';
import { layerSentences } from '../../store/layer-sentences.ts';
import { partSize } from '../../../src-shared/treebank/splits.ts';
import type { TaskContext } from '../task.ts';

export interface ExportInput {
  part: CorpusPart;
  layerId?: number;
  format: OutputFormat;
  path: string;
}

export async function exportLayer(
  { workspace, progress }: TaskContext,
  { part, layerId, format, path }: ExportInput,
): Promise<void> {
  const total = partSize(getCorpus(workspace, part.corpusId), part.split);
  function* reporting() {
    let written = 0;
    for (const sentence of layerSentences(workspace, part, layerId)) {
      progress('Writing', written++ / total);
      yield sentence;
    }
  }
  await writeText(path, WRITERS[format].write(reporting()));
}
