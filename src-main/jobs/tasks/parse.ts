import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import type { LayerInfo } from '../../../src-shared/contract/corpora.ts';
import type { RunInfo } from '../../../src-shared/contract/runs.ts';
import { counted } from '../../../src-shared/wording.ts';
import type { Fallbacks } from '../../models/model.ts';
import { getCorpus } from '../../store/corpora.ts';
import { addNote, getRun } from '../../store/runs.ts';
import { trainingSentences } from '../bracket-runs.ts';
import { LayerBuilder } from '../layer-builder.ts';
import { parsedBatches } from '../shared-parsing.ts';
import { parserFrom, trainedSnapshot, type AnyParser } from '../stored-parser.ts';
import type { TaskContext } from '../task.ts';
import { indexLayer } from '../upkeep.ts';

/** Parses into a hidden layer, scoring as it goes. Call the result, in a transaction, to publish. */
export function parseIntoLayer(
  context: TaskContext,
  run: RunInfo,
  parser: AnyParser,
  part: CorpusPart,
): () => LayerInfo {
  const { workspace } = context;
  const { corpusId } = part;
  const builder = new LayerBuilder(
    context,
    { corpusId, kind: 'run', runId: run.id },
    trainingSentences(workspace, run),
  );
  const tally: Fallbacks = {};
  let parsed = 0;
  for (const { batch, trees, fallbacks } of parsedBatches(context, run, parser, part)) {
    builder.add(batch, trees);
    parsed += batch.length;
    for (const [fate, count] of Object.entries(fallbacks)) tally[fate] = (tally[fate] ?? 0) + count;
  }
  const place = getCorpus(workspace, corpusId).name + (part.split ? `@${part.split}` : '');
  for (const [fate, count] of Object.entries(tally))
    addNote(
      workspace,
      run.id,
      `Parsing ${place}: ${count} of ${counted(parsed, 'sentence')} ${fate}.`,
    );
  return () => builder.publish(run.name);
}

export async function parse(context: TaskContext, input: { runId: number; part: CorpusPart }) {
  const { workspace } = context;
  const run = getRun(workspace, input.runId);
  const parser = await parserFrom(trainedSnapshot(workspace, run), run);
  const layer = workspace.transaction(parseIntoLayer(context, run, parser, input.part));
  indexLayer(context, layer);
  return layer;
}
