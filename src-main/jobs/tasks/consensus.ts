import { consensusArcs } from '../../../src-shared/consensus/arcs.ts';
import { consensusBrackets } from '../../../src-shared/consensus/brackets.ts';
import type { Outcome } from '../../../src-shared/consensus/votes.ts';
import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import type { Consensus, Voter } from '../../../src-shared/contract/corpora.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { Random } from '../../../src-shared/random.ts';
import {
  bracketLayerTree,
  type LayerTree,
  type Structure,
} from '../../../src-shared/treebank/dependency-tree.ts';
import { asBrackets } from '../../../src-shared/treebank/implied-brackets.ts';
import { punctuationMask } from '../../../src-shared/treebank/punctuation.ts';
import { leafTagsOf } from '../../../src-shared/treebank/sentence-brackets.ts';
import { NO_HEAD } from '../../../src-shared/treebank/sentence.ts';
import { partSize } from '../../../src-shared/treebank/splits.ts';
import { getCorpus } from '../../store/corpora.ts';
import { getLayer, getTree, setVoters } from '../../store/layers.ts';
import { sentencePages, type StoredSentence } from '../../store/sentences.ts';
import { LayerBuilder } from '../layer-builder.ts';
import type { TaskContext } from '../task.ts';
import { indexLayer, sentencesLearned } from '../upkeep.ts';

export interface ConsensusInput {
  part: CorpusPart;
  voters: Voter[];
  name: string;
  structure: Structure;
  isLabelled: boolean;
  experimentId?: number;
}

/** Makes a layer of the trees with the most votes. */
export async function consensus(context: TaskContext, input: ConsensusInput): Promise<Consensus> {
  const { workspace, progress } = context;
  const { part, voters } = input;
  const layers = voters.map(({ layerId }) => getLayer(workspace, layerId));
  const builder = new LayerBuilder(
    context,
    { corpusId: part.corpusId, kind: 'consensus', runId: null },
    sentencesLearned(workspace, { runId: null, voters }),
  );
  const counts = { sentences: 0, tied: 0, short: 0, alone: 0 };

  /** A tree that is broken, partial or older than its words does not vote. */
  const ballotsOn = ({ id }: StoredSentence) =>
    layers.flatMap((layer, index): LayerTree[] => {
      const stored = getTree(workspace, layer, id);
      if (!stored || stored.isStale || stored.problem) return [];
      const { tree } = stored;
      if (!tree.brackets && tree.heads.includes(NO_HEAD)) return [];
      // As with a sentence that a run was taught, a score here would measure nothing.
      return [voters[index].isGold ? { ...tree, isTaught: true } : tree];
    });

  function count({ sentence, position }: StoredSentence, trees: LayerTree[]): Outcome<LayerTree> {
    // A sentence has the same lot whichever part of the corpus is voted on.
    const random = new Random(position);
    if (input.structure === 'dependency') return consensusArcs(trees, random);
    const leaves = { tags: leafTagsOf(sentence), mask: punctuationMask(sentence, builder.mapping) };
    const brackets = trees.flatMap((tree) => asBrackets(tree, leaves.tags) ?? []);
    const { tree, isTied } = consensusBrackets(brackets, leaves, random, input.isLabelled);
    return { tree: bracketLayerTree(tree, sentence.words.length), isTied };
  }

  const total = partSize(getCorpus(workspace, part.corpusId), part.split);
  let read = 0;
  for (const page of sentencePages(workspace, part)) {
    const trees = page.map((stored): LayerTree | undefined => {
      progress('Counting votes', read++ / total);
      const ballots = ballotsOn(stored);
      if (ballots.length === 0) return undefined;
      const { tree, isTied } = count(stored, ballots);
      counts.sentences++;
      counts.tied += Number(isTied);
      counts.short += Number(ballots.length < voters.length);
      counts.alone += Number(ballots.length === 1);
      return ballots.some(({ isTaught }) => isTaught) ? { ...tree, isTaught: true } : tree;
    });
    builder.add(page, trees);
  }
  if (counts.alone === counts.sentences) {
    throw new UserError(
      'No sentence has a tree in two of these layers, so nothing can be voted on.',
    );
  }
  const layer = workspace.transaction(() => {
    const { id } = builder.publish(input.name);
    setVoters(workspace, id, voters, input.experimentId);
    return getLayer(workspace, id);
  });
  indexLayer(context, layer);
  return { layer, ...counts };
}
