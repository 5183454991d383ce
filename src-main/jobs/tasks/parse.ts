import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import type { LayerInfo } from '../../../src-shared/contract/corpora.ts';
import type { RunInfo } from '../../../src-shared/contract/runs.ts';
import { partSize } from '../../../src-shared/treebank/splits.ts';
import type { Parser } from '../../models/model.ts';
import { getCorpus } from '../../store/corpora.ts';
import { getRun } from '../../store/runs.ts';
import { sentencePages } from '../../store/sentences.ts';
import { LayerBuilder } from '../layer-builder.ts';
import { loadParser } from '../stored-parser.ts';
import type { TaskContext } from '../task.ts';
import { Taught } from '../taught.ts';

/** Parses into a hidden layer, scoring as it goes. Call the result, in a transaction, to publish. */
export function parseIntoLayer(
  context: TaskContext,
  run: RunInfo,
  parser: Parser,
  part: CorpusPart,
): () => LayerInfo {
  const { workspace, progress } = context;
  const { corpusId } = part;
  const builder = new LayerBuilder(context, { corpusId, kind: 'run', runId: run.id });
  const total = partSize(getCorpus(workspace, corpusId), part.split);
  const taught = new Taught(workspace, run);
  let parsed = 0;
  for (const page of sentencePages(workspace, part)) {
    progress('Parsing', parsed / total);
    builder.add(page, taught.parse(parser, page, builder.mapping));
    parsed += page.length;
  }
  return () => builder.publish(run.name);
}

export async function parse(context: TaskContext, input: { runId: number; part: CorpusPart }) {
  const { workspace } = context;
  const run = getRun(workspace, input.runId);
  const parser = await loadParser(workspace, run);
  return workspace.transaction(parseIntoLayer(context, run, parser, input.part));
}
