import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import type { LayerInfo, SplitScore } from '../../../src-shared/contract/corpora.ts';
import type { RunInfo } from '../../../src-shared/contract/runs.ts';
import { AttachmentScorer } from '../../../src-shared/scoring/attachment.ts';
import { treeOf } from '../../../src-shared/treebank/dependency-tree.ts';
import { partSize, type Split } from '../../../src-shared/treebank/splits.ts';
import { tokenize } from '../../../src-shared/treebank/tokens.ts';
import type { Parser } from '../../models/model.ts';
import { parseWhole } from '../../models/parse-whole.ts';
import { getCorpus, getTagMapping } from '../../store/corpora.ts';
import { createHiddenLayer, getLayer, publishLayer, putTree } from '../../store/layers.ts';
import { getRun } from '../../store/runs.ts';
import { sentencePages } from '../../store/sentences.ts';
import { loadParser } from '../stored-parser.ts';
import type { TaskContext } from '../task.ts';

/** Parses into a hidden layer, scoring as it goes. Call the result, in a transaction, to publish. */
export function parseIntoLayer(
  { workspace, jobId, progress }: TaskContext,
  run: RunInfo,
  parser: Parser,
  part: CorpusPart,
): () => LayerInfo {
  const { corpusId } = part;
  const total = partSize(getCorpus(workspace, corpusId), part.split);
  const mapping = getTagMapping(workspace, corpusId);
  const layerId = createHiddenLayer(workspace, jobId, { corpusId, kind: 'run', runId: run.id });
  const scorers = new Map<Split | null, AttachmentScorer>();
  let parsed = 0;
  for (const page of sentencePages(workspace, part)) {
    progress('Parsing', parsed / total);
    const tokenized = page.map(({ sentence }) => tokenize(sentence, mapping));
    const trees = parseWhole(parser, tokenized);
    workspace.transaction(() => {
      page.forEach(({ id }, index) => putTree(workspace, layerId, id, trees[index]));
    });
    page.forEach(({ split, sentence }, index) => {
      const scorer = scorers.get(split) ?? new AttachmentScorer();
      scorer.add(tokenized[index].mask, treeOf(sentence)?.heads, trees[index].heads);
      scorers.set(split, scorer);
    });
    parsed += page.length;
  }
  const scores = [...scorers].flatMap(([split, scorer]): SplitScore[] => {
    const score = scorer.result();
    return score ? [{ ...score, split }] : [];
  });
  return () => {
    publishLayer(workspace, layerId, { corpusId, name: run.name, scores });
    return getLayer(workspace, layerId);
  };
}

export async function parse(context: TaskContext, input: { runId: number; part: CorpusPart }) {
  const { workspace } = context;
  const run = getRun(workspace, input.runId);
  const parser = await loadParser(workspace, run);
  return workspace.transaction(parseIntoLayer(context, run, parser, input.part));
}
