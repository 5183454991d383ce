import type { RunInfo } from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
import { pruned, spansOf, type Span } from '../../src-shared/treebank/bracket-tree.ts';
import { asBrackets } from '../../src-shared/treebank/implied-brackets.ts';
import { punctuationMask } from '../../src-shared/treebank/punctuation.ts';
import { leafTagsOf } from '../../src-shared/treebank/sentence-brackets.ts';
import { quoted } from '../../src-shared/wording.ts';
import { describeModel } from '../models/registry.ts';
import { getCorpus, getTagMapping } from '../store/corpora.ts';
import { getTree, listLayers } from '../store/layers.ts';
import { findRun } from '../store/runs.ts';
import { sentencePages } from '../store/sentences.ts';
import type { Workspace } from '../store/workspace.ts';

function startingLayer(workspace: Workspace, corpusId: number, name: string) {
  const corpus = getCorpus(workspace, corpusId).name;
  const layer = listLayers(workspace, corpusId).find((each) => each.name === name);
  if (!layer) {
    throw new UserError(`${corpus} has no layer ${quoted(name)}. Parse the training corpus first.`);
  }
  const maker = findRun(workspace, 'id', layer.runId ?? 0);
  const isTaught =
    maker && (maker.corrections || describeModel(maker.model).supervision !== 'none');
  const hasTaughtVoter = layer.voters.some(({ isUnsupervised }) => !isUnsupervised);
  if (layer.kind === 'gold' || layer.kind === 'corrections' || isTaught || hasTaughtVoter) {
    throw new UserError(
      `${quoted(name)} holds gold trees or corrections, or learned from them, and an unsupervised model must see neither. Start from an induced layer.`,
    );
  }
  return layer;
}

/** The phrases of each of `corpusTokens`' sentences, in the layer that one of the run's options names. */
export function startingTrees(
  workspace: Workspace,
  { model, options, train }: RunInfo,
): (Span[] | undefined)[] | undefined {
  const { options: schema } = describeModel(model);
  const key = Object.keys(schema).find((each) => schema[each].kind === 'layer' && options[each]);
  if (key === undefined) return undefined;
  const layer = startingLayer(workspace, train.corpusId, `${options[key]}`);
  const mapping = getTagMapping(workspace, train.corpusId);
  const phrases: (Span[] | undefined)[] = [];
  for (const page of sentencePages(workspace, train)) {
    for (const { id, sentence } of page) {
      const mask = punctuationMask(sentence, mapping);
      if (mask.every(Boolean)) continue;
      const stored = getTree(workspace, layer, id);
      const tree = stored?.isStale ? undefined : asBrackets(stored?.tree, leafTagsOf(sentence));
      phrases.push(tree && spansOf(pruned(tree, mask)));
    }
  }
  if (!phrases.some(Boolean)) {
    throw new UserError(
      `${quoted(layer.name)} has no tree for any training sentence. Parse those with its model first.`,
    );
  }
  return phrases;
}
