import type { CorpusPart } from '../../src-shared/contract/call.ts';
import { withTree } from '../../src-shared/treebank/dependency-tree.ts';
import type { Sentence } from '../../src-shared/treebank/sentence.ts';
import { getLayer, getTree } from './layers.ts';
import { sentencePages } from './sentences.ts';
import type { Workspace } from './workspace.ts';

/** A part of a corpus with one layer's trees in it or, without a layer, as it was imported. */
export function* layerSentences(
  workspace: Workspace,
  part: CorpusPart,
  layerId?: number,
): Generator<Sentence> {
  const asImported = layerId === undefined || getLayer(workspace, layerId).kind === 'gold';
  for (const page of sentencePages(workspace, part)) {
    for (const { id, sentence } of page) {
      yield asImported ? sentence : withTree(sentence, getTree(workspace, layerId, id));
    }
  }
}
