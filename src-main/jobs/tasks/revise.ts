import type { Revised } from '../../../src-shared/contract/imports.ts';
import { wordsKey } from '../../../src-shared/scoring/same-words.ts';
import {
  treeOf,
  treeProblem,
  type LayerTree,
} from '../../../src-shared/treebank/dependency-tree.ts';
import { metadata, sentenceText, type Sentence } from '../../../src-shared/treebank/sentence.ts';
import {
  copyRemark,
  hasRemark,
  layersToCarry,
  ownTree,
  setBaseLayer,
} from '../../store/carry-over.ts';
import { getCorpus, getTagMapping, setTagMapping } from '../../store/corpora.ts';
import { createHiddenLayer, publishLayer, putTree } from '../../store/layers.ts';
import { sentencePages } from '../../store/sentences.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { TaskContext } from '../task.ts';
import { importHidden, type ImportInput } from './import.ts';

/** Each old sentence's partner, which has the same words: first by equal ids, then in order. */
function pairSentences(
  workspace: Workspace,
  oldCorpusId: number,
  newCorpusId: number,
): Map<number, number> {
  const partners = new Map<number, number>();
  const taken = new Set<number>();
  for (const keyOf of [
    (each: Sentence) => `${metadata(each, 'sent_id')}\n${wordsKey(each)}`,
    wordsKey,
  ]) {
    const free = new Map<string, number[]>();
    for (const page of sentencePages(workspace, { corpusId: newCorpusId })) {
      for (const { id, sentence } of page.filter((each) => !taken.has(each.id))) {
        const key = keyOf(sentence);
        if (!free.get(key)?.push(id)) free.set(key, [id]);
      }
    }
    for (const page of sentencePages(workspace, { corpusId: oldCorpusId })) {
      for (const { id, sentence } of page.filter((each) => !partners.has(each.id))) {
        const partner = free.get(keyOf(sentence))?.shift();
        if (partner === undefined) continue;
        partners.set(id, partner);
        taken.add(partner);
      }
    }
  }
  return partners;
}

/** Arcs that the user left as they were follow the revised gold, if that still makes a tree. */
function rebased(corrected: LayerTree, oldGold?: LayerTree, newGold?: LayerTree): LayerTree {
  if (!oldGold?.labels || !newGold?.labels || !corrected.labels) return corrected;
  const follows = corrected.heads.map(
    (head, index) =>
      !corrected.confirmed?.[index] &&
      head === oldGold.heads[index] &&
      corrected.labels?.[index] === oldGold.labels?.[index],
  );
  const pick = <Value>(own: Value[], revised: Value[]) =>
    own.map((value, index) => (follows[index] ? revised[index] : value));
  const merged = {
    ...corrected,
    heads: pick(corrected.heads, newGold.heads),
    labels: pick(corrected.labels, newGold.labels),
  };
  return treeProblem(merged.heads) ? corrected : merged;
}

/** Imports revised files as a new corpus, with the old one's corrections and remarks. */
export async function revise(
  context: TaskContext,
  input: ImportInput & { oldCorpusId: number },
): Promise<Revised> {
  const { workspace, jobId, progress } = context;
  const { oldCorpusId } = input;
  const { corpusId, goldId, publish } = await importHidden(context, input);
  progress('Finding the unchanged sentences', 1);
  const partners = pairSentences(workspace, oldCorpusId, corpusId);

  const layers = layersToCarry(workspace, oldCorpusId);
  const oldGoldId = layers.find(({ kind }) => kind === 'gold')?.id;
  const copies = layers
    .filter(({ kind }) => kind !== 'gold')
    .map((layer) => ({
      ...layer,
      copyId: createHiddenLayer(workspace, jobId, { ...layer, corpusId }),
    }));
  let carried = 0;
  const left: Revised['left'] = [];
  for (const page of sentencePages(workspace, { corpusId: oldCorpusId })) {
    progress('Carrying corrections over', 1);
    workspace.transaction(() => {
      for (const { id, position, sentence } of page) {
        const partner = partners.get(id);
        let hasWork = hasRemark(workspace, id);
        if (hasWork && partner) copyRemark(workspace, id, partner);
        for (const layer of copies) {
          const tree = ownTree(workspace, layer.id, id);
          hasWork ||= tree !== undefined && layer.kind === 'corrections';
          if (!tree || !partner) continue;
          const newGold =
            goldId && layer.baseLayerId === oldGoldId
              ? ownTree(workspace, goldId, partner)
              : undefined;
          putTree(workspace, layer.copyId, partner, rebased(tree, treeOf(sentence), newGold));
        }
        if (hasWork && partner) carried++;
        else if (hasWork) left.push({ sentence: position + 1, text: sentenceText(sentence) });
      }
    });
  }

  workspace.transaction(() => {
    publish();
    setTagMapping(workspace, corpusId, {
      ...getTagMapping(workspace, corpusId),
      ...getTagMapping(workspace, oldCorpusId),
    });
    for (const { copyId, baseLayerId, name, structure, hasPhraseLabels } of copies) {
      const base =
        baseLayerId === oldGoldId ? goldId : copies.find(({ id }) => id === baseLayerId)?.copyId;
      setBaseLayer(workspace, copyId, base ?? null);
      publishLayer(workspace, copyId, { corpusId, name, structure, hasPhraseLabels });
    }
  });
  return { corpus: getCorpus(workspace, corpusId), carried, left };
}
