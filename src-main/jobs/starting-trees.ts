import type { RunInfo } from '../../src-shared/contract/runs.ts';
import type { TreeLayer } from '../../src-shared/contract/trees.ts';
import { UserError } from '../../src-shared/errors.ts';
import { pruned, spansOf, type Span } from '../../src-shared/treebank/bracket-tree.ts';
import { asBrackets } from '../../src-shared/treebank/implied-brackets.ts';
import { punctuationMask } from '../../src-shared/treebank/punctuation.ts';
import { leafTagsOf } from '../../src-shared/treebank/sentence-brackets.ts';
import { quoted } from '../../src-shared/wording.ts';
import { describeModel } from '../models/registry.ts';
import { getCorpus, getTagMapping } from '../store/corpora.ts';
import { getTree, listLayers } from '../store/layers.ts';
import { sentencePages } from '../store/sentences.ts';
import type { Workspace } from '../store/workspace.ts';
import { isUnsupervised } from './supervision.ts';

/** The layer that one of the options names. One that an unsupervised model must not see is refused. */
export function startingLayer(
  workspace: Workspace,
  { model, options, train }: Pick<RunInfo, 'model' | 'options' | 'train'>,
): TreeLayer | undefined {
  const { options: schema } = describeModel(model);
  const key = Object.keys(schema).find((each) => schema[each].kind === 'layer' && options[each]);
  if (key === undefined) return undefined;
  const name = `${options[key]}`;
  const layer = listLayers(workspace, train.corpusId).find((each) => each.name === name);
  if (!layer) {
    const corpus = getCorpus(workspace, train.corpusId).name;
    throw new UserError(`${corpus} has no layer ${quoted(name)}. Parse the training corpus first.`);
  }
  if (isUnsupervised(workspace, layer)) return layer;
  throw new UserError(
    `${quoted(name)} holds gold trees or corrections, or learned from them, and an unsupervised model must see neither. Start from an induced layer.`,
  );
}

/** The phrases of each of `corpusTokens`' sentences, in the run's starting layer. */
export function startingTrees(
  workspace: Workspace,
  run: RunInfo,
): (Span[] | undefined)[] | undefined {
  const layer = startingLayer(workspace, run);
  if (!layer) return undefined;
  const { train } = run;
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
