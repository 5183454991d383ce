// Cases of prepositional attachment, from the workspace and from files.
import type { Case, Material, Source } from '../../src-shared/attachment/cases.ts';
import { Extraction } from '../../src-shared/attachment/extraction.ts';
import { placementIn } from '../../src-shared/attachment/placement.ts';
import { readCases } from '../../src-shared/attachment/ppattach.ts';
import type { CorpusPart } from '../../src-shared/contract/call.ts';
import type { TreeLayer } from '../../src-shared/contract/trees.ts';
import { explainFileError } from '../files/file-error.ts';
import { readText, type InputFile } from '../files/read.ts';
import { getCorpus, getTagMapping } from '../store/corpora.ts';
import { correctedLayerId } from '../store/layer-sentences.ts';
import { getLayer, getTree, listLayers } from '../store/layers.ts';
import { sentencePages } from '../store/sentences.ts';
import type { Workspace } from '../store/workspace.ts';

export interface CorpusMaterial extends Material {
  name: string;
  /** One for each case. */
  sentenceIds: number[];
}

export async function readCaseFile(file: InputFile): Promise<Source> {
  try {
    return await readCases(readText(file), file.name);
  } catch (error) {
    throw explainFileError(file.name, error);
  }
}

export function corpusMaterial(workspace: Workspace, part: CorpusPart): CorpusMaterial {
  const { corpusId, split } = part;
  const name = `${getCorpus(workspace, corpusId).name}${split ? `@${split}` : ''}`;
  const mapping = getTagMapping(workspace, corpusId);
  const extraction = new Extraction();
  const sentenceIds: number[] = [];
  for (const page of sentencePages(workspace, part)) {
    for (const { id, position, sentence } of page) {
      sentenceIds.push(...extraction.add(sentence, position, mapping).map(() => id));
    }
  }
  return { name, sentenceIds, ...extraction.finish(name) };
}

/** The layer that gives the answers: the one named, or else gold with its corrections. */
export function answerLayer(workspace: Workspace, corpusId: number, layerId?: number) {
  const id = layerId ?? correctedLayerId(workspace, corpusId);
  return id === undefined ? undefined : getLayer(workspace, id);
}

/** A tree that is out of date, or that its model had been told, decides nothing. */
export function placementsIn(
  workspace: Workspace,
  { cases, sentenceIds }: CorpusMaterial,
  layer?: TreeLayer,
): Source['answers'] {
  return cases.map(({ place }: Case, at) => {
    const stored = layer && getTree(workspace, layer, sentenceIds[at]);
    return stored?.isStale || stored?.tree.isTaught ? undefined : placementIn(stored?.tree, place);
  });
}

/** The layers to score beside the methods. */
export function rivalLayers(
  workspace: Workspace,
  answers: TreeLayer | undefined,
  corpusId: number,
) {
  return listLayers(workspace, corpusId).filter(
    ({ id, isOfExperiment }) => !isOfExperiment && id !== answers?.id,
  );
}
