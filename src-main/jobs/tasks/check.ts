import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import type { CheckResult } from '../../../src-shared/contract/learning.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { Random } from '../../../src-shared/random.ts';
import { withOverrides, type LayerTree } from '../../../src-shared/treebank/dependency-tree.ts';
import { contentPositions } from '../../../src-shared/treebank/punctuation.ts';
import { ROOT } from '../../../src-shared/treebank/sentence.ts';
import { tokenize } from '../../../src-shared/treebank/tokens.ts';
import { toSupervision, type Supervision } from '../../models/corrections/supervision.ts';
import { findSuspects } from '../../models/corrections/suspects.ts';
import { startTensors } from '../../models/load.ts';
import { getRevision, getTagMapping } from '../../store/corpora.ts';
import { layerPair } from '../../store/corrections.ts';
import { getTree } from '../../store/layers.ts';
import { sentencePages } from '../../store/sentences.ts';
import { replaceSuspects } from '../../store/suspects.ts';
import type { TaskContext } from '../task.ts';

export interface CheckInput extends CorpusPart {
  layerId: number;
  seed: number;
}

/** Checks a layer as the user has corrected it. An arc that they have fixed is never suspect. */
export async function check(
  { workspace, progress }: TaskContext,
  { layerId, seed, ...part }: CheckInput,
): Promise<CheckResult> {
  const { base, corrections = base } = layerPair(workspace, layerId);
  if (base.structure === 'bracket')
    throw new UserError(`${base.name} holds brackets. Only dependency trees can be checked.`);
  const revision = getRevision(workspace, part.corpusId);
  const mapping = getTagMapping(workspace, part.corpusId);
  const treebank: (Supervision & { sentenceId: number; mask: boolean[]; tree: LayerTree })[] = [];
  let broken = 0;
  for (const page of sentencePages(workspace, part)) {
    progress('Reading the trees', 0);
    for (const { id, sentence } of page) {
      const stored = getTree(workspace, corrections, id);
      if (!stored) continue;
      if (stored.problem !== null || stored.isStale) {
        broken++;
        continue;
      }
      const tokenized = tokenize(withOverrides(sentence, stored.tree), mapping);
      const example = toSupervision(tokenized, stored.tree);
      if (example)
        treebank.push({ ...example, sentenceId: id, mask: tokenized.mask, tree: stored.tree });
    }
  }

  await startTensors();
  const suspects = findSuspects(treebank, { random: new Random(seed), progress })
    .flatMap(({ sentence, ...suspect }) => {
      const { sentenceId, mask, tree } = treebank[sentence];
      const positions = [ROOT, ...contentPositions(mask)];
      const [word, suggestedHead] = [positions[suspect.word], positions[suspect.suggestedHead]];
      if (tree.confirmed?.[word - 1]) return [];
      return { ...suspect, sentenceId, word, suggestedHead, head: tree.heads[word - 1] };
    })
    .map((suspect, index) => ({ ...suspect, rank: index + 1 }));
  workspace.transaction(() => {
    if (getRevision(workspace, part.corpusId) !== revision) {
      throw new UserError('The words or tags changed during the check. Check the treebank again.');
    }
    replaceSuspects(workspace, layerPair(workspace, base.id).base.id, suspects);
  });
  return { suspects: suspects.length, sentences: treebank.length, broken };
}
