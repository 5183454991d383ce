import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import type { LayerInfo } from '../../../src-shared/contract/corpora.ts';
import type { RunInfo } from '../../../src-shared/contract/runs.ts';
import { partSize } from '../../../src-shared/treebank/splits.ts';
import type { Parser } from '../../models/model.ts';
import { describeModel } from '../../models/registry.ts';
import { decodeSnapshot } from '../../models/snapshot.ts';
import { getCorpus } from '../../store/corpora.ts';
import { addNote, getRun } from '../../store/runs.ts';
import { sentencePages } from '../../store/sentences.ts';
import { loadBracketer, trainingSentences, type SentenceBracketer } from '../bracket-runs.ts';
import { LayerBuilder } from '../layer-builder.ts';
import { loadParser, trainedSnapshot } from '../stored-parser.ts';
import type { TaskContext } from '../task.ts';
import { Taught } from '../taught.ts';
import { indexLayer } from '../upkeep.ts';

/** A chart of brackets takes long, so progress is told more often. */
const BRACKET_BATCH = 50;

/** Parses into a hidden layer, scoring as it goes. Call the result, in a transaction, to publish. */
export function parseIntoLayer(
  context: TaskContext,
  run: RunInfo,
  parser: Parser | SentenceBracketer,
  part: CorpusPart,
): () => LayerInfo {
  const { workspace, progress } = context;
  const { corpusId } = part;
  const builder = new LayerBuilder(
    context,
    { corpusId, kind: 'run', runId: run.id },
    trainingSentences(workspace, run),
  );
  const total = partSize(getCorpus(workspace, corpusId), part.split);
  const taught = new Taught(workspace, run);
  let parsed = 0;
  for (const page of sentencePages(workspace, part)) {
    const size = 'bracket' in parser ? BRACKET_BATCH : page.length;
    for (let from = 0; from < page.length; from += size) {
      const batch = page.slice(from, from + size);
      progress('Parsing', parsed / total);
      builder.add(
        batch,
        'bracket' in parser
          ? parser.bracket(
              batch.map(({ sentence }) => sentence),
              builder.mapping,
            )
          : taught.parse(parser, batch, builder.mapping),
      );
      parsed += batch.length;
    }
  }
  const place = getCorpus(workspace, corpusId).name + (part.split ? `@${part.split}` : '');
  for (const note of ('bracket' in parser && parser.notes?.()) || [])
    addNote(workspace, run.id, `Parsing ${place}: ${note}`);
  return () => builder.publish(run.name);
}

export async function parse(context: TaskContext, input: { runId: number; part: CorpusPart }) {
  const { workspace } = context;
  const run = getRun(workspace, input.runId);
  const parser =
    describeModel(run.model).trees === 'bracket'
      ? await loadBracketer(run, decodeSnapshot(trainedSnapshot(workspace, run)))
      : await loadParser(workspace, run);
  const layer = workspace.transaction(parseIntoLayer(context, run, parser, input.part));
  indexLayer(context, layer);
  return layer;
}
